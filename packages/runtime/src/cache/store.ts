import type { KubeObject, ObjectMeta } from "@keelson/types";
import { MultiMap } from "../multi-map.ts";
import type { Entry, RecentEntries } from "./entry.ts";

/** The values under which an index files an object. They must depend on the object alone. */
export type Indexer =
  | { readonly ofMetadata: (metadata: ObjectMeta) => readonly string[] }
  | { readonly ofObject: (object: KubeObject) => readonly string[] };

/** Entries by key, with indexes that are built on first use and kept current from then on. */
export class Store {
  readonly entries = new Map<string, Entry>();
  readonly #indexes = new Map<Indexer, MultiMap<Entry>>();
  readonly #recent: RecentEntries;
  readonly #onIndexError: (error: unknown) => void;

  constructor(recent: RecentEntries, onIndexError: (error: unknown) => void) {
    this.#recent = recent;
    this.#onIndexError = onIndexError;
  }

  /** Stores the entry, or removes the key when there is none. */
  set(key: string, entry: Entry | undefined): void {
    const previous = this.entries.get(key);
    if (previous === entry) return;
    if (entry) this.entries.set(key, entry);
    else this.entries.delete(key);
    for (const [indexer, index] of this.#indexes) {
      if (previous)
        for (const value of this.#valuesOf(previous, indexer)) index.delete(value, previous);
      if (entry) for (const value of this.#valuesOf(entry, indexer)) index.add(value, entry);
    }
  }

  index(indexer: Indexer): MultiMap<Entry> {
    return this.#indexes.getOrInsertComputed(indexer, () => {
      const index = new MultiMap<Entry>();
      for (const entry of this.entries.values()) {
        for (const value of this.#valuesOf(entry, indexer)) index.add(value, entry);
      }
      return index;
    });
  }

  dropIndex(indexer: Indexer): void {
    this.#indexes.delete(indexer);
  }

  #valuesOf(entry: Entry, indexer: Indexer): readonly string[] {
    try {
      return "ofMetadata" in indexer
        ? indexer.ofMetadata(entry.metadata)
        : indexer.ofObject(entry.read(this.#recent));
    } catch (error) {
      // One object that an indexer cannot read must not stop the cache.
      this.#onIndexError(error);
      return [];
    }
  }
}
