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
  const chunks = [...new Set([entry, ...globSync("*.js", { cwd: folder }).sort()])].map((name) => [
    name,
    brotliCompressSync(readFileSync(join(folder, name)), { params }).toString("base64"),
  ]);
  const draft = join(folder, "folded");
  writeFileSync(draft, `#!/usr/bin/env node\n(${launch.toString()})(${JSON.stringify(chunks)});\n`);
  chmodSync(draft, 0o755);
  renameSync(draft, output);
  rmSync(folder, { recursive: true });
}
