import { globSync, readFileSync, writeFileSync } from "node:fs";

function noticeOf(folder: string): string {
  const manifest = readFileSync(`${folder}/package.json`, "utf8");
  const { name, version, license } = JSON.parse(manifest) as Record<string, string>;
  const files = globSync(`${folder}/{LICEN[SC]E,NOTICE,licen[sc]e}*`).sort();
  const texts = files.map((file) => readFileSync(file, "utf8").trim());
  return [`===== ${name} ${version} (${license})`, ...texts].join("\n\n");
}

/** Collects the licences of the packages that esbuild's metafile names, as they ask of a copy. */
export function writeLicences(metafile: string, output: string): void {
  const { inputs } = JSON.parse(readFileSync(metafile, "utf8")) as { inputs: object };
  const folders = Object.keys(inputs).flatMap(
    (path) => /^.*node_modules\/(?:@[^/]+\/)?[^/]+/.exec(path) ?? [],
  );
  writeFileSync(output, `${[...new Set(folders)].map(noticeOf).sort().join("\n\n")}\n`);
}
