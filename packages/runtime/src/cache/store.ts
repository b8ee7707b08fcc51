import type { KubeObject } from "@keelson/types";
import { MultiMap } from "../multi-map.ts";
import type { Entry } from "./entry.ts";

/** The values under which an index files an object. It must depend on the object alone. */
export type Indexer = (object: KubeObject) => readonly string[];

/** Entries by key, with indexes that are built on first use and kept current from then on. */
export class Store {
  readonly entries = new Map<string, Entry>();
  readonly #indexes = new Map<Indexer, MultiMap<Entry>>();
  readonly #onIndexError: (error: unknown) => void;

  constructor(onIndexError: (error: unknown) => void) {
    this.#onIndexError = onIndexError;
  }

  /** Stores the entry, or removes the key when there is none. */
  set(key: string, entry: Entry | undefined): void {
    const previous = this.entries.get(key);
    if (previous === entry) return;
    if (entry) this.entries.set(key, entry);
    else this.entries.delete(key);
    if (this.#indexes.size === 0) return;
    if (previous) this.#file("delete", previous, this.#indexes);
    if (entry) this.#file("add", entry, this.#indexes);
  }

  index(indexer: Indexer): MultiMap<Entry> {
    let index = this.#indexes.get(indexer);
    if (!index) {
      index = new MultiMap();
      for (const entry of this.entries.values()) this.#file("add", entry, [[indexer, index]]);
      this.#indexes.set(indexer, index);
    }
    return index;
  }

  dropIndex(indexer: Indexer): void {
    this.#indexes.delete(indexer);
  }

  #file(action: "add" | "delete", entry: Entry, indexes: Iterable<[Indexer, MultiMap<Entry>]>) {
    const object = entry.peek();
    for (const [indexer, index] of indexes) {
      try {
        for (const value of indexer(object)) index[action](value, entry);
      } catch (error) {
        // One object that an indexer cannot read must not stop the cache.
        this.#onIndexError(error);
      }
    }
  }
}
