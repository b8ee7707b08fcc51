// Usage: pack.ts DIR. Writes a tarball of each built package, for installing without a registry.
import { execFileSync } from "node:child_process";
import { mkdirSync, writeFileSync } from "node:fs";
import { basename, join, resolve } from "node:path";
import { stringify } from "yaml";

const [given] = process.argv.slice(2);
if (!given) throw new Error("name a folder for the tarballs");
const folder = resolve(given);
mkdirSync(folder, { recursive: true });

const published = ["--filter=./packages/*", "--filter=keelson"];
// The build is current, so `prepack` need not repeat it.
const pack = ["pack", "--json", "--config.ignore-scripts=true", "--pack-destination", folder];
const options = { cwd: join(import.meta.dirname, "../.."), encoding: "utf8" } as const;
const report = execFileSync("pnpm", [...published, ...pack], options);
const tarballs = (JSON.parse(report) as { name: string; filename: string }[]).map(
  ({ name, filename }) => [name, join(folder, basename(filename))] as const,
);

// pnpm looks for a tarball's own dependencies in the registry unless it is told otherwise.
const overrides = Object.fromEntries(tarballs.map(([name, path]) => [name, `file:${path}`]));
writeFileSync(join(folder, "pnpm-overrides.yaml"), stringify({ overrides }, { lineWidth: 0 }));
for (const [, path] of tarballs) console.log(path);
