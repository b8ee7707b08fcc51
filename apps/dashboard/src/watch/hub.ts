import { on } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import type { Client } from "@keelson/client";
import { messageOf } from "@keelson/types";
import { FLEET_SCOPES } from "@keelson/types/fleet";
import type { Board } from "../board.ts";
import { Feeds } from "./feed.ts";
import { feedMembers } from "./members.ts";
import { feedPlacements } from "./placements.ts";
import { feedRegistrations } from "./registrations.ts";

const RETRY_MS = 2000;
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

/** Fills the board anew, so that nothing old passes for live. Resolves to why the hub was lost. */
async function follow(client: Client, board: Board, { namespace, signal }: WatchOptions) {
  await using feeds = new Feeds(client, board, namespace);
  const failures = on(feeds, "failure", { signal });
  board.clear();
  board.set("hub", "", { server: client.server, namespace });
  feedMembers(feeds);
  for (const scope of FLEET_SCOPES) feedPlacements(feeds, scope);
  feedRegistrations(feeds);
  for await (const _ of failures) {
    // A watch can also break over its one kind, which its feed shows.
    const problem = await problemOf(client, signal);
    if (problem) return problem;
  }
  return undefined;
}

/** Keeps the board up to date until the signal. Rejects if the hub does not answer at first. */
export async function watchHub(client: Client, board: Board, options: WatchOptions): Promise<void> {
  const { namespace, signal, onStart } = options;
  try {
    let problem = await problemOf(client, signal);
    if (problem) throw new Error(problem);
    onStart();
    for (;;) {
      problem ??= await follow(client, board, options);
      board.set("hub", "", { server: client.server, namespace, problem });
      await sleep(RETRY_MS, undefined, { signal });
      problem = await problemOf(client, signal);
    }
  } catch (error) {
    if (!signal.aborted) throw error;
  }
}
