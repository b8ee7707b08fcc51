import { useEffect, useState } from "preact/hooks";
import type { RowChange, Rows, Table } from "../protocol.ts";

/** The server's board. A table is a new map only if one of its rows has changed. */
export type Tables = { readonly [T in Table]: ReadonlyMap<string, Rows[T]> };

const RETRY_MS = 1000;

const EMPTY: Tables = {
  hub: new Map(),
  feeds: new Map(),
  placements: new Map(),
  members: new Map(),
  registrations: new Map(),
  instances: new Map(),
};

function withChanges(tables: Tables, changes: readonly RowChange[]): Tables {
  const touched: Partial<Record<Table, Map<string, unknown>>> = {};
  for (const [table, key, row] of changes) {
    const rows = (touched[table] ??= new Map<string, unknown>(tables[table]));
    if (row) rows.set(key, row);
    else rows.delete(key);
  }
  return { ...tables, ...touched } as Tables;
}

/** Follows the server's board. While `isCutOff`, the tables are the last that were received. */
export function useLiveTables(): { tables: Tables; isCutOff: boolean } {
  const [state, setState] = useState({ tables: EMPTY, isCutOff: false });
  useEffect(() => {
    let source: EventSource | undefined;
    let retry: number | undefined;
    function connect(): void {
      source?.close();
      clearTimeout(retry);
      // Browsers allow six connections to a host, so tabs in the background give theirs up.
      if (document.hidden) return;
      let tables = EMPTY;
      source = new EventSource("api/events");
      source.onmessage = ({ data }: MessageEvent<string>) => {
        tables = withChanges(tables, JSON.parse(data) as RowChange[]);
        setState({ tables, isCutOff: false });
      };
      source.onerror = () => {
        source?.close();
        retry = window.setTimeout(connect, RETRY_MS);
        setState((last) => (last.isCutOff ? last : { ...last, isCutOff: true }));
      };
    }
    connect();
    document.addEventListener("visibilitychange", connect);
  }, []);
  return state;
}
