// Holds each package to its layer. knip makes sure that source imports only declared dependencies.
import { globSync, readFileSync } from "node:fs";
import { dirname, join, resolve } from "node:path";

const belowRuntime = ["types", "apply", "reconcile-policy", "client"];
const runtimeAndBelow = ["runtime", ...belowRuntime];

const mayImport: Record<string, string[]> = {
  types: [],
  apply: ["types"],
  "reconcile-policy": ["types"],
  client: ["types"],
  runtime: belowRuntime,
  reconciler: runtimeAndBelow,
  revisions: runtimeAndBelow,
  rollout: ["revisions", ...runtimeAndBelow],
  placement: ["revisions", ...runtimeAndBelow],
  member: runtimeAndBelow,
  cloudconfig: runtimeAndBelow,
  testing: ["client", "types"],
};

const packages = join(import.meta.dirname, "../../packages");

function* violations(name: string): Generator<string, void, void> {
  const allowed = mayImport[name];
  if (!allowed) return yield `packages/${name} has no layer in tooling/checks/imports.ts`;
  const folder = join(packages, name);
  for (const file of globSync("src/**/*.ts", { cwd: folder })) {
    const source = readFileSync(join(folder, file), "utf8");
    for (const [, specifier = ""] of source.matchAll(/(?:from |import\(?\s*)"([^"]+)"/g)) {
      const target = /^@keelson\/([^/]+)/.exec(specifier)?.[1];
      const leavesPackage =
        specifier.startsWith(".") &&
        !resolve(folder, dirname(file), specifier).startsWith(`${folder}/`);
      if (leavesPackage || (target && target !== name && !allowed.includes(target))) {
        yield `packages/${name}/${file} may not import ${specifier}`;
      }
    }
  }
}

for (const violation of globSync("*/package.json", { cwd: packages })
  .map(dirname)
  .flatMap((name) => [...violations(name)])) {
  console.error(violation);
  process.exitCode = 1;
}
