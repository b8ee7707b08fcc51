import { randomUUID } from "node:crypto";
import { mkdir, readdir, readFile, rename, writeFile } from "node:fs/promises";
import { basename, dirname, join } from "node:path";
import { pathToFileURL } from "node:url";
import { decodeText } from "@keelson/types";
import { InvalidInputError } from "../errors.ts";
import type { ConfigStore } from "../store.ts";

function unlessAbsent(error: unknown): undefined {
  if ((error as NodeJS.ErrnoException).code !== "ENOENT") throw error;
}

export function readIfPresent(file: string): Promise<string | undefined> {
  return readFile(file, "utf8").catch(unlessAbsent);
}

/** For files that people save, such as keys. A config is read as it is, since Ignition does. */
export async function readSavedText(file: string): Promise<string | undefined> {
  const bytes = await readFile(file).catch(unlessAbsent);
  try {
    return bytes && decodeText(bytes);
  } catch {
    throw new InvalidInputError(file, "is not text in UTF-8 or UTF-16");
  }
}

export async function namesIn(folder: string): Promise<string[]> {
  return (await readdir(folder).catch(unlessAbsent)) ?? [];
}

/** Keeps the latest config of each master and pool as `NAME.ign` in a folder. */
export function folderStore(folder: string): ConfigStore {
  const fileOf = (path: string) => join(folder, `${basename(path)}.ign`);
  return {
    writeOnce: false,
    urlOf: (path) => pathToFileURL(fileOf(path)).href,
    read: (path) => readIfPresent(fileOf(path)),
    async write(path, text) {
      const file = fileOf(path);
      const draft = join(dirname(file), `.${randomUUID()}`);
      await mkdir(folder, { recursive: true });
      await writeFile(draft, text);
      await rename(draft, file);
      return true;
    },
  };
}
