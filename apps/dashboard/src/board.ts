import type { Rows, Table } from "./protocol.ts";

/** What the page shows, as JSON text: written once for each change, however many pages are open. */
export class Board {
  /** By placement: its `PlacementDetail`. */
  readonly details = new Map<string, string>();
  /** By row id: the `RowChange` that sets it. */
  readonly #rows = new Map<string, string>();
  readonly #listeners = new Set<(id: string) => void>();

  set<T extends Table>(table: T, key: string, row: Rows[T]): void {
    const id = idOf(table, key);
    const change = `[${id},${JSON.stringify(row)}]`;
    if (this.#rows.get(id) === change) return;
    this.#rows.set(id, change);
    this.#announce(id);
  }

  delete(table: Table, key: string): void {
    this.#remove(idOf(table, key));
  }

  /** Removes the rows of a table whose keys start with `prefix`. */
  deleteAll(table: Table, prefix: string): void {
    const start = idOf(table, prefix).slice(0, -1);
    for (const id of this.#rows.keys()) if (id.startsWith(start)) this.#remove(id);
  }

  clear(): void {
    this.details.clear();
    for (const id of this.#rows.keys()) this.#remove(id);
  }

  /** The `RowChange` list that brings these rows, or all, up to date. */
  changes(ids: Iterable<string> = this.#rows.keys()): string {
    return `[${Array.from(ids, (id) => this.#rows.get(id) ?? `[${id},null]`).join()}]`;
  }

  /** Tells `listener` the id of each row that changes, until the returned function is called. */
  subscribe(listener: (id: string) => void): () => void {
    this.#listeners.add(listener);
    return () => this.#listeners.delete(listener);
  }

  #remove(id: string): void {
    if (this.#rows.delete(id)) this.#announce(id);
  }

  #announce(id: string): void {
    for (const listener of this.#listeners) listener(id);
  }
}

const idOf = (table: Table, key: string) => `"${table}",${JSON.stringify(key)}`;
