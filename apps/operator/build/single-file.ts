import { chmodSync, globSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { brotliCompressSync, constants } from "node:zlib";
import { launch } from "./launcher.ts";

/**
 * Folds a split bundle into one file. V8 parses the whole of a plain bundle at each start, the AWS
 * SDK included; here a chunk is an inert string until something imports it.
 */
export function foldChunks(folder: string, entry: string, output: string): void {
  const params = { [constants.BROTLI_PARAM_QUALITY]: 5 };
  const pack = (name: string) =>
    brotliCompressSync(readFileSync(join(folder, name)), { params }).toString("base64");
  const names = globSync("*.js", { cwd: folder }).sort();
  const chunks = Object.fromEntries(names.map((name) => [name, pack(name)]));
  const call = `(${launch.toString()})(${JSON.stringify(entry)}, ${JSON.stringify(chunks)});`;
  const draft = join(folder, "folded");
  writeFileSync(draft, `#!/usr/bin/env node\n${call}\n`);
  chmodSync(draft, 0o755);
  renameSync(draft, output);
  rmSync(folder, { recursive: true });
}
