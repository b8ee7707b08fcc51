import { readdir, readFile } from "node:fs/promises";
import { join } from "node:path";
import { compareBytewise, messageOf } from "@keelson/types";
import { fragment } from "./api/fragment.ts";
import { InvalidInputError, validated } from "./errors.ts";
import type { SourcedFragment } from "./fragments.ts";

/** The fragments in a folder, in name order. Hidden files are skipped, as in a mounted ConfigMap. */
export async function readFragments(folder: string): Promise<SourcedFragment[]> {
  const names = await readdir(folder).catch((error: unknown) => {
    throw new InvalidInputError("ignitionPath", messageOf(error));
  });
  const files = names.filter((name) => /^[^.].*\.(ign|json|ya?ml)$/i.test(name));
  const read = async (name: string) => {
    const source = join(folder, name);
    const documents = [JSON.parse(await readFile(source, "utf8")) as unknown];
    return documents.map((value) => ({ source, fragment: validated(fragment, value, source) }));
  };
  return (await Promise.all(files.sort(compareBytewise).map(read))).flat();
}
