import type { StringMap } from "@keelson/types";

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
