import { keyOf, parseJson, stringifyJson, type KubeObject } from "@keelson/types";

function deepFreeze(value: object): void {
  for (const key in value) {
    const field = (value as Record<string, unknown>)[key];
    if (typeof field === "object" && field !== null) deepFreeze(field);
  }
  Object.freeze(value);
}

/** One version of a cached object: JSON text at rest, which is far smaller than parsed objects. */
export class Entry {
  readonly key: string;
  readonly version: string | undefined;
  #text: string | undefined;
  #object: KubeObject | undefined;

  constructor(object: KubeObject) {
    this.key = keyOf(object.metadata);
    this.version = object.metadata.resourceVersion;
    this.#object = object;
  }

  /** The object, for the cache's own use: it is neither frozen nor kept. */
  peek(): KubeObject {
    return this.#object ?? (parseJson(this.#text ?? "") as KubeObject);
  }

  /** The frozen object. It stays parsed while it is in `recent`. */
  read(recent: RecentEntries): KubeObject {
    if (!this.#object) {
      this.#object = this.peek();
      recent.add(this, this.#text?.length ?? 0);
    }
    if (!Object.isFrozen(this.#object)) deepFreeze(this.#object);
    return this.#object;
  }

  compact(): void {
    this.#text ??= stringifyJson(this.#object);
    this.#object = undefined;
  }
}

const RECENT_BYTES = 4 * 1024 * 1024;

/** The entries last read or changed, up to a fixed size in JSON. Older ones are compacted. */
export class RecentEntries {
  readonly #sizes = new Map<Entry, number>();
  #bytes = 0;

  add(entry: Entry, bytes: number): void {
    if (this.#bytes + bytes > RECENT_BYTES) this.#compactOldest();
    this.#sizes.set(entry, bytes);
    this.#bytes += bytes;
  }

  delete(entry: Entry): void {
    this.#bytes -= this.#sizes.get(entry) ?? 0;
    this.#sizes.delete(entry);
  }

  // In batches, because each new pass over a Map first steps over its deleted slots.
  #compactOldest(): void {
    for (const entry of this.#sizes.keys()) {
      if (this.#bytes <= RECENT_BYTES * 0.9) return;
      this.delete(entry);
      entry.compact();
    }
  }
}
