import { readdir, readFile } from "node:fs/promises";
import { join } from "node:path";
import { withoutNulls } from "@keelson/apply";
import { compareBytewise, messageOf } from "@keelson/types";
import { fragment } from "./api/fragment.ts";
import { InvalidInputError, validated } from "./errors.ts";
import type { SourcedFragment } from "./fragments.ts";

async function readDocuments(folder: string) {
  const { parseDocuments } = await import("@keelson/apply/manifests");
  const names = (await readdir(folder)).filter((name) => /^[^.].*\.(ign|json|ya?ml)$/i.test(name));
  const read = async (name: string) => {
    const source = join(folder, name);
    return parseDocuments(await readFile(source), source).map((value) => ({ source, value }));
  };
  return (await Promise.all(names.sort(compareBytewise).map(read))).flat();
}

/** The fragments in a folder, in name order. Hidden files are skipped, as in a mounted ConfigMap. */
export async function readFragments(folder: string): Promise<SourcedFragment[]> {
  const documents = await readDocuments(folder).catch((error: unknown) => {
    throw new InvalidInputError("ignitionPath", messageOf(error));
  });
  return documents.map(({ source, value }) => ({
    source,
    fragment: validated(fragment, withoutNulls(value), source),
  }));
}
