import { KindNotServedError, type Controller, type Manager } from "@keelson/runtime";
import type { Board } from "../board.ts";
import type { Feed } from "../protocol.ts";

/** Runs a controller that fills a table, and keeps the state of its watches on the board. */
export function runFeed(
  manager: Manager,
  board: Board,
  feed: Pick<Feed, "table" | "subject">,
  controller: Controller,
) {
  const show = (state: Feed["state"], problem?: Error) =>
    board.set("feeds", controller.name, { ...feed, state, problem: problem?.message });
  show("loading");
  return manager.add(controller, {
    onStateChange({ isSynced, problem }) {
      if (!problem) return show(isSynced ? "ready" : "loading");
      show(problem instanceof KindNotServedError ? "not-installed" : "failed", problem);
    },
  });
}
