import { keyOf, parseJson, type KubeObject, type ObjectMeta } from "@keelson/types";

// Not recursive, because a server stores objects that nest deeper than the call stack reaches.
function deepFreeze<T extends object>(root: T): T {
  const pending: object[] = [root];
  for (let value = pending.pop(); value; value = pending.pop()) {
    for (const field of Array.isArray(value) ? value : Object.values(value)) {
      if (typeof field === "object" && field !== null) pending.push(field as object);
    }
    Object.freeze(value);
  }
  return root;
}

/** An object's JSON, and where its metadata stands in it. */
export interface ObjectText {
  readonly text: string;
  readonly metadataStart: number;
  readonly metadataEnd: number;
}

/** One version of a cached object. It rests as JSON text, which is far smaller than objects are. */
export class Entry {
  readonly key: string;
  readonly version: string | undefined;
  readonly #text: string;
  readonly #metadataStart: number;
  readonly #metadataEnd: number;
  #metadata: ObjectMeta | undefined;
  #object: KubeObject | undefined;
  /** It is in memory until the next full collection anyway, and a large reconcile reads it again. */
  #evicted: WeakRef<KubeObject> | undefined;

  constructor({ text, metadataStart, metadataEnd }: ObjectText) {
    this.#text = text;
    this.#metadataStart = metadataStart;
    this.#metadataEnd = metadataEnd;
    this.#metadata = this.metadata;
    this.key = keyOf(this.#metadata);
    this.version = this.#metadata.resourceVersion;
  }

  /** For the cache's own use: unlike `read`, it neither parses the rest nor freezes. */
  get metadata(): ObjectMeta {
    return (
      this.#object?.metadata ??
      this.#metadata ??
      (JSON.parse(this.#text.slice(this.#metadataStart, this.#metadataEnd)) as ObjectMeta)
    );
  }

  /** The frozen object. It stays parsed for as long as `recent` has room for it. */
  read(recent: RecentEntries): KubeObject {
    if (this.#object) return this.#object;
    const object = this.#evicted?.deref() ?? deepFreeze(parseJson(this.#text) as KubeObject);
    recent.add(this, this.#text.length);
    return (this.#object = object);
  }

  /** Drops the metadata that was parsed on arrival. */
  settle(): void {
    this.#metadata = undefined;
  }

  /** Lets the parsed object go, but takes it back on a read until it has been collected. */
  loosen(): void {
    if (this.#object && this.#evicted?.deref() !== this.#object)
      this.#evicted = new WeakRef(this.#object);
  }

  compact(): void {
    this.#object = undefined;
  }
}

const RECENT_BYTES = 4 * 1024 * 1024;

/** The entries last parsed, up to a fixed size in JSON. Older ones go back to being text. */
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
    entry.compact();
  }

  // In batches, because each new pass over a Map first steps over its deleted slots.
  #compactOldest(): void {
    for (const entry of this.#sizes.keys()) {
      if (this.#bytes <= RECENT_BYTES * 0.9) return;
      entry.loosen();
      this.delete(entry);
    }
  }
}
