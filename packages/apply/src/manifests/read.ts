import { createReadStream } from "node:fs";
import { readdir, stat } from "node:fs/promises";
import { join } from "node:path";
import { getSystemErrorMap } from "node:util";
import { compareBytewise, messageOf, readAtMost } from "@keelson/types";
import { parseManifests, type ParseOptions, type SourcedManifest } from "./parse.ts";
import { ManifestError, MAX_BYTES, TOO_LARGE } from "./source.ts";

/** Options of `readManifests`. */
export interface ReadOptions extends ParseOptions {
  /** Also read the folders within folders. */
  readonly recursive?: boolean;
}

async function* filesIn(folder: string, recursive: boolean): AsyncGenerator<string> {
  const entries = await readdir(folder, { withFileTypes: true });
  for (const entry of entries.sort((a, b) => compareBytewise(a.name, b.name))) {
    const path = join(folder, entry.name);
    if (entry.isDirectory()) yield* recursive ? filesIn(path, recursive) : [];
    else if (/\.(?:json|ya?ml)$/.test(entry.name)) yield path;
  }
}

async function* manifestsAt(path: string, options: ReadOptions) {
  const read = async (stream: AsyncIterable<Buffer>, source: string) => {
    // Streamed, because a pipe has no size to check beforehand.
    const bytes = await readAtMost(stream, MAX_BYTES);
    if (!bytes) throw new ManifestError(`${source}: ${TOO_LARGE}`);
    return parseManifests(bytes, source, options);
  };
  if (path === "-") return yield* await read(process.stdin, "STDIN");
  const isFolder = (await stat(path)).isDirectory();
  for await (const file of isFolder ? filesIn(path, options.recursive ?? false) : [path]) {
    yield* await read(createReadStream(file), file);
  }
}

/**
 * The objects in files, in the `.yaml`, `.yml` and `.json` files of folders, and on standard input
 * (`-`). Any fault, or finding no object at all, throws a `ManifestError`.
 */
export async function readManifests(
  paths: readonly string[],
  options: ReadOptions = {},
): Promise<SourcedManifest[]> {
  const manifests: SourcedManifest[] = [];
  for (const path of paths) {
    try {
      for await (const manifest of manifestsAt(path, options)) manifests.push(manifest);
    } catch (cause) {
      if (cause instanceof ManifestError) throw cause;
      const { errno = 0, path: file = path } = cause as NodeJS.ErrnoException;
      const reason = getSystemErrorMap().get(errno)?.[1] ?? messageOf(cause);
      throw new ManifestError(`${file}: ${reason}`, { cause });
    }
  }
  if (manifests.length === 0) throw new ManifestError(`no objects found in ${paths.join(", ")}`);
  return manifests;
}
