import { setTimeout as sleep } from "node:timers/promises";
import type { Client } from "@keelson/client";
import { createLogger, createManager, type Manager } from "@keelson/runtime";
import { messageOf } from "@keelson/types";
import { FLEET_SCOPES } from "@keelson/types/fleet";
import type { Board } from "../board.ts";
import { feedMembers } from "./members.ts";
import { feedPlacements } from "./placements.ts";
import { feedRegistrations } from "./registrations.ts";

/** A quiet watch and a dead one look alike, so the hub is asked whether it is there. */
const PROBE_EVERY_MS = 5000;
const PROBE_TIMEOUT_MS = 10_000;

interface WatchOptions {
  readonly namespace: string | undefined;
  readonly signal: AbortSignal;
  /** Called once the hub has answered. */
  readonly onStart: () => void;
}

async function problemOf(client: Client, signal: AbortSignal): Promise<string | undefined> {
  const timeout = AbortSignal.timeout(PROBE_TIMEOUT_MS);
  try {
    await client.request("/api", { signal: AbortSignal.any([signal, timeout]) });
    return undefined;
  } catch (error) {
    return timeout.aborted
      ? `${client.server} gave no answer in ${PROBE_TIMEOUT_MS / 1000} s`
      : messageOf(error);
  }
}

function startFeeds(client: Client, board: Board, namespace: string | undefined): Manager {
  const log = createLogger("error");
  const manager = createManager({ client, namespace, log, shutdownGraceMs: 0 });
  board.clear();
  feedMembers(manager, board);
  for (const scope of FLEET_SCOPES) feedPlacements(manager, board, scope);
  feedRegistrations(manager, board);
  return manager;
}

/** Keeps the board up to date until the signal. Rejects if the hub does not answer at first. */
export async function watchHub(client: Client, board: Board, options: WatchOptions): Promise<void> {
  const { namespace, signal, onStart } = options;
  let problem = await problemOf(client, signal);
  if (signal.aborted) return;
  if (problem) throw new Error(problem);
  onStart();

  let manager: Manager | undefined;
  while (!signal.aborted) {
    // After an outage all is read anew, so that nothing from before it is shown as live.
    if (problem) await manager?.stop();
    manager = problem ? undefined : (manager ?? startFeeds(client, board, namespace));
    board.set("hub", "", { server: client.server, namespace, problem });
    await sleep(PROBE_EVERY_MS, undefined, { signal }).catch(() => undefined);
    problem = await problemOf(client, signal);
  }
  await manager?.stop();
}
