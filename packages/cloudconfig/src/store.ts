import type { StringMap } from "@keelson/types";
import { NotReadyError } from "./errors.ts";
import { userDataFor } from "./ignition.ts";
import type { PlannedConfig } from "./plan.ts";

/** Keeps rendered configs. */
export interface ConfigStore {
  /** Whether a path, once written, keeps its bytes. */
  readonly writeOnce: boolean;
  urlOf(path: string): string;
  /** The text at a path, if there is any. */
  read(path: string): Promise<string | undefined>;
  /** Resolves to `false` if the store writes once and the path was taken. */
  write(path: string, text: string, tags: StringMap): Promise<boolean>;
}

/** A config as a store holds it. */
export interface StoredConfig {
  readonly name: string;
  readonly url: string;
  readonly fingerprint: string;
  /** For a launch template: fetches the config from `url` and checks its hash. */
  readonly userData: string;
  /** `false` if the store had it already. */
  readonly written: boolean;
}

export function storedAs(planned: PlannedConfig, store: ConfigStore, text: string): StoredConfig {
  const { name, path, fingerprint } = planned;
  const url = store.urlOf(path);
  return { name, url, fingerprint, userData: userDataFor(url, text), written: false };
}

/** The config, if the store holds it. Bytes that Keelson did not write are never pinned. */
export async function findStored(
  planned: PlannedConfig,
  store: ConfigStore,
): Promise<StoredConfig | undefined> {
  const text = await store.read(planned.path);
  if (text === undefined) return undefined;
  if (planned.matches(text)) return storedAs(planned, store, text);
  if (!store.writeOnce) return undefined;
  throw new NotReadyError(
    "StoredConfigAltered",
    `${store.urlOf(planned.path)} is not what Keelson wrote. Restore it, or delete it to get a new one`,
  );
}
