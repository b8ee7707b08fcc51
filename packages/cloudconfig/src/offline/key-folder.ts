import { mkdir, mkdtemp, rename, rm, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import type { Role } from "../config.ts";
import { checkKeys, checkRandomKey, generateKeys, randomKey, type ClusterKeys } from "../keys.ts";
import { namesIn, readSavedText } from "./files.ts";

/** The file that holds each role's local key. */
export const LOCAL_KEY_FILES = { tccpn: "master.key", tcnp: "worker.key" } as const;

/** A cluster's keys, and the local keys that seal its configs. */
export interface FolderKeys {
  readonly keys: ClusterKeys;
  readonly localKeys: Readonly<Record<Role, string>>;
}

export function keyFolderOf(out: string, cluster: string): string {
  return join(out, "secrets", cluster);
}

export async function newFolderKeys(): Promise<FolderKeys> {
  return { keys: await generateKeys(), localKeys: { tccpn: randomKey(), tcnp: randomKey() } };
}

/** The keys in a folder, or `undefined` if it holds nothing. An incomplete set is refused. */
export async function readKeyFolder(folder: string): Promise<FolderKeys | undefined> {
  const names = (await namesIn(folder)).filter((name) => /\.(key|crt)$/.test(name));
  if (names.length === 0) return undefined;
  const read = async (name: string) => [name, await readSavedText(join(folder, name))] as const;
  const found = Object.fromEntries(await Promise.all(names.map(read)));
  const localKey = (role: Role) => checkRandomKey(found, LOCAL_KEY_FILES[role], folder);
  return {
    keys: checkKeys(found, folder),
    localKeys: { tccpn: localKey("tccpn"), tcnp: localKey("tcnp") },
  };
}

/** Saves all the keys or none, readable by their owner alone. It fails if the folder holds any. */
export async function writeKeyFolder(folder: string, { keys, localKeys }: FolderKeys) {
  const parent = dirname(folder);
  await mkdir(dirname(parent), { recursive: true });
  await mkdir(parent, { recursive: true, mode: 0o700 });
  await writeFile(join(parent, ".gitignore"), "*\n", { mode: 0o600 });
  const files = {
    ...keys,
    [LOCAL_KEY_FILES.tccpn]: localKeys.tccpn,
    [LOCAL_KEY_FILES.tcnp]: localKeys.tcnp,
  };
  const draft = await mkdtemp(join(parent, ".new-"));
  try {
    for (const [name, text] of Object.entries(files)) {
      await writeFile(join(draft, name), `${text.trim()}\n`, { mode: 0o600, flush: true });
    }
    await rename(draft, folder);
  } finally {
    await rm(draft, { recursive: true, force: true });
  }
}
