import type { Client } from "@keelson/client";
import { mastersOf, readerOf, selectionOptionsOf, type Reader } from "@keelson/revisions";
import { keyOf, type AnyResource, type KubeObject, type ObjectRef } from "@keelson/types";
import { MemberCluster, scopeOf, type Placement } from "@keelson/types/fleet";
import { historyOf } from "../report/history.ts";
import { rolloutSources } from "../report/sources.ts";
import type { HistoryEntry } from "../report/types.ts";

/** A placement, and all that concerns its rollout. */
export interface Subject {
  readonly reader: Reader;
  readonly placement: Placement;
}

/** Lists all that `rolloutReport` needs for one placement, or with `clusters: false` the rest. */
export async function readRollout(
  client: Client,
  placement: ObjectRef,
  { clusters = true } = {},
): Promise<KubeObject[]> {
  const perCluster: AnyResource[] = [MemberCluster, scopeOf(placement).Binding];
  const lists = await Promise.all(
    rolloutSources(placement)
      .filter(({ resource }) => clusters || !perCluster.includes(resource))
      .map(({ resource, ...filter }) => client.list(resource, filter)),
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
  options?: { clusters: boolean },
): Promise<Subject> {
  const reader = readerOf(await readRollout(client, ref, options));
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
  const { reader, placement } = await readPlacement(client, ref, { clusters: false });
  return historyOf(reader, placement);
}
