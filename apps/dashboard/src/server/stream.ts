import type { ServerResponse } from "node:http";
import type { Board } from "../board.ts";

const BATCH_MS = 200;

/** Sends the whole board as a server-sent event, then the rows that change. */
export function streamChanges(board: Board, response: ServerResponse): void {
  const changed = new Set<string>();
  let timer: NodeJS.Timeout | undefined;

  function flush(): void {
    // A page that reads slowly skips states, so that nothing piles up for it.
    if (response.writableNeedDrain) return void response.once("drain", flush);
    response.write(`data: ${board.changes(changed)}\n\n`);
    changed.clear();
    timer = undefined;
  }

  response.writeHead(200, { "content-type": "text/event-stream" });
  response.write(`data: ${board.changes()}\n\n`);
  const unsubscribe = board.subscribe((id) => {
    changed.add(id);
    timer ??= setTimeout(flush, BATCH_MS);
  });
  response.once("close", () => {
    unsubscribe();
    clearTimeout(timer);
  });
}
