// Uses the packages as someone outside the repository would: packed, and installed in empty folders.
import { cpSync, globSync, mkdtempSync, readdirSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, dirname, join } from "node:path";
import { test } from "@keelson/testing/vitest";
import { afterAll, beforeAll, expect } from "vitest";
import { expectTheMainJob } from "./packed/operating.ts";
import { followTheDocs } from "./packed/projects.ts";
import { cannotRun, ROOT, run, shell } from "./tools.ts";

const folder = mkdtempSync(join(tmpdir(), "keelson-packed-"));
const libraries = globSync("*/package.json", { cwd: join(ROOT, "packages") }).map(dirname);
const projects = { npm: "", pnpm: "" };
let tarballs: string[];

beforeAll(async () => {
  const pack = [join(ROOT, "tooling/release/pack.ts"), join(folder, "keelson-packages")];
  tarballs = (await run(process.execPath, pack)).stdout.trim().split("\n");
  projects.npm = await followTheDocs(folder, "npm");
  projects.pnpm = await followTheDocs(folder, "pnpm");
  const names = libraries.map((name) => `@keelson/${name}`).join(" ");
  await shell(`pnpm add ${names} vitest`, projects.pnpm);
  for (const project of Object.values(projects)) {
    for (const name of libraries)
      cpSync(join(ROOT, "packages", name, "examples"), join(project, name), { recursive: true });
  }
}, 400_000);
afterAll(() => rmSync(folder, { recursive: true, force: true }));

test("publint and attw find nothing wrong", async () => {
  expect(tarballs).toHaveLength(libraries.length + 1);
  for (const tarball of tarballs) {
    await run("publint", ["--strict", tarball]);
    if (/^keelson-\d/.test(basename(tarball))) continue; // a command, with nothing to import
    await shell('attw --profile esm-only --no-definitely-typed "$FILE"', folder, { FILE: tarball });
  }
});

test("apply and reconcile-policy bring in no client and no AWS SDK", async () => {
  const project = await followTheDocs(folder, "npm-some");
  const installed = readdirSync(join(project, "node_modules")).filter((name) => name[0] !== ".");
  expect(installed).toEqual(["@keelson", "yaml", "zod"]);
});

test("the examples and the tutorial type-check against the packed declarations", async () => {
  const strict = "--noEmit --strict --module nodenext --target esnext --types node";
  const unbuilt = "--allowImportingTsExtensions --skipLibCheck";
  const errors = await shell(
    `tsc ${strict} ${unbuilt} */readme.ts runtime/tutorial/*.ts`,
    projects.npm,
  );
  expect(errors).toBe("");
});

const PRINTS = {
  apply: "replicas: 5 -> 2",
  client: "DELETED goodbye",
  cloudconfig: "tccpn",
  reconciler: "kind: Deployment",
  "reconcile-policy": "true false",
  runtime: "HELLO",
  types: "databases.example.com 1",
};

test.for(["npm", "pnpm"] as const)(
  "each README's example runs under %s",
  async (tool, { cluster }) => {
    const variables = { KUBECONFIG: cluster.kubeconfig, FORCE_COLOR: "0" };
    const inputs = ["-crd", "-registration", ""]
      .map((part) => `node_modules/keelson/examples/webapp${part}.yaml`)
      .join(" ");
    // That of `testing` is a vitest file, and the tutorial's test stands in for it below.
    for (const name of libraries.filter((library) => library !== "testing")) {
      const printed = await shell(`node ${name}/readme.ts ${inputs}`, projects[tool], variables);
      expect(printed, name).toContain(PRINTS[name] ?? "");
    }
    const crd = await shell("node runtime/tutorial/main.ts crd", projects[tool]);
    expect(JSON.parse(crd).spec.names.kind).toBe("Website");
  },
);

test("the tutorial's test passes", async () => {
  const report = await shell("npx vitest run", join(projects.npm, "runtime/tutorial"), {
    NO_COLOR: "1",
  });
  expect(report).toMatch(/Tests +1 passed/);
});

test(
  "two sharded replicas do the main job with the installed ServiceAccount's rights alone",
  { timeout: 420_000 },
  async ({ skip }) => {
    await run("unshare", ["-rm", "true"]).catch((error) =>
      cannotRun({ skip }, `no user namespaces: ${error}`),
    );
    await expectTheMainJob([projects.npm, projects.pnpm]);
  },
);
