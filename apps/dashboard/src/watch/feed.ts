import type { Client } from "@keelson/client";
import {
  createLogger,
  createManager,
  KindNotServedError,
  type Controller,
  type Manager,
  type RunningController,
} from "@keelson/runtime";
import type { Board } from "../board.ts";
import type { Feed } from "../protocol.ts";

/** The controllers that fill the board. Raises `failure` when one of their watches breaks. */
export class Feeds extends EventTarget implements AsyncDisposable {
  readonly board: Board;
  readonly #manager: Manager;

  constructor(client: Client, board: Board, namespace: string | undefined) {
    super();
    this.board = board;
    const log = createLogger("error");
    this.#manager = createManager({ client, namespace, log, shutdownGraceMs: 0 });
  }

  /** Runs a controller that fills a table, and keeps the state of its watches on the board. */
  run(feed: Pick<Feed, "table" | "subject">, controller: Controller): RunningController {
    const show = (state: Feed["state"], problem?: Error) =>
      this.board.set("feeds", controller.name, { ...feed, state, problem: problem?.message });
    show("loading");
    return this.#manager.add(controller, {
      onStateChange: ({ isSynced, watchError, problem = watchError }) => {
        if (!problem) return show(isSynced ? "ready" : "loading");
        show(problem instanceof KindNotServedError ? "not-installed" : "failed", problem);
        this.dispatchEvent(new Event("failure"));
      },
    });
  }

  [Symbol.asyncDispose](): Promise<void> {
    return this.#manager.stop();
  }
}
