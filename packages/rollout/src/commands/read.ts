import type { Client } from "@keelson/client";
import { mastersOf, readerOf, selectionOptionsOf, type Reader } from "@keelson/revisions";
import { keyOf, type KubeObject, type ObjectRef } from "@keelson/types";
import { scopeOf, type Placement } from "@keelson/types/fleet";
import { historyOf } from "../report/history.ts";
import { rolloutSources } from "../report/sources.ts";
import type { HistoryEntry } from "../report/types.ts";

/** Lists all that `rolloutReport` needs for one placement. */
export async function readRollout(client: Client, placement: ObjectRef): Promise<KubeObject[]> {
  const lists = await Promise.all(
    rolloutSources(placement).map(({ resource, ...filter }) => client.list(resource, filter)),
  );
  return lists.flatMap(({ items }) => items);
}

/** The error for a placement that is not there. */
export function missingPlacement(ref: ObjectRef): Error {
  return new Error(`${scopeOf(ref).Placement.kind} ${keyOf(ref)} does not exist`);
}

/** Reads a placement with all that concerns its rollout. Throws if it does not exist. */
export async function readPlacement(
  client: Client,
  ref: ObjectRef,
): Promise<{ reader: Reader; placement: Placement }> {
  const reader = readerOf(await readRollout(client, ref));
  const placement = reader.get(scopeOf(ref).Placement, ref);
  if (!placement) throw missingPlacement(ref);
  return { reader, placement };
}

/** What the operator lets a placement select, as its latest snapshot has recorded it. */
export function selectionOptionsFor(reader: Reader, placement: ObjectRef) {
  const [latest] = mastersOf(reader, placement);
  return (latest && selectionOptionsOf(latest)) ?? { operatorNamespace: "keelson-system" };
}

/** A placement's revisions, newest first. */
export async function rolloutHistory(client: Client, ref: ObjectRef): Promise<HistoryEntry[]> {
  const { reader, placement } = await readPlacement(client, ref);
  return historyOf(reader, placement);
}
