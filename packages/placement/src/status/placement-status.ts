import { withCondition, type Condition, type ConditionUpdate } from "@keelson/types";
import type {
  ClusterDecision,
  Placement,
  PlacementStatus,
  ResourceIdentifier,
} from "@keelson/types/fleet";
import { clusterEntry, type ClusterEntry, type ClusterState } from "./cluster-status.ts";
import { isExternal } from "./steps.ts";
import { sharedIndex, summary } from "./summary.ts";
import { trimmed } from "./trim.ts";

/** What a scheduled placement's status is made from. */
export interface StatusInput {
  readonly placement: Placement;
  /** The scheduler's verdict on the placement's current generation. */
  readonly scheduled: ConditionUpdate;
  readonly picked: readonly ClusterState[];
  readonly rejected: readonly ClusterDecision[];
  readonly latestIndex?: string;
  readonly resourcesAt: (index: string) => readonly ResourceIdentifier[] | undefined;
}

/** One entry for each slot that no cluster fills, with the reason of a cluster that might have. */
function unfilledSlots({ placement, picked, rejected }: StatusInput): ClusterEntry[] {
  const { numberOfClusters, clusterNames } = placement.spec.policy ?? {};
  const missing = (numberOfClusters ?? clusterNames?.length ?? 0) - picked.length;
  return rejected
    .filter(({ clusterName }) => !clusterNames?.length || clusterNames.includes(clusterName))
    .slice(0, Math.max(0, missing))
    .map(({ clusterName, reason }) => ({
      conditions: [
        {
          type: "Scheduled",
          status: "False",
          reason: "ScheduleFailed",
          message: `${clusterName} is not picked: ${reason}`,
        },
      ],
    }));
}

/** Exactly these conditions, with the times of those that the placement already has. */
export function stamped(
  updates: readonly ConditionUpdate[],
  previous: readonly Condition[] | undefined,
  observedGeneration: number | undefined,
): Condition[] {
  return updates.flatMap((update) =>
    withCondition(
      previous?.filter(({ type }) => type === update.type),
      { ...update, observedGeneration },
    ),
  );
}

/** The whole status of a scheduled placement. */
export function placementStatus(input: StatusInput): PlacementStatus {
  const { placement, scheduled, picked, latestIndex, resourcesAt } = input;
  const { generation } = placement.metadata;
  const entries = picked.map((cluster) => clusterEntry(placement, cluster));
  const index = isExternal(placement) ? sharedIndex(entries) : latestIndex;
  const before = Map.groupBy(
    placement.status?.placementStatuses ?? [],
    (entry) => entry.clusterName,
  );
  const { status, dropped } = trimmed({
    observedResourceIndex: index,
    selectedResources: index === undefined ? undefined : resourcesAt(index),
    placementStatuses: [...entries, ...unfilledSlots(input)].map((entry) => ({
      ...entry,
      conditions: stamped(
        entry.conditions,
        before.get(entry.clusterName)?.[0]?.conditions,
        generation,
      ),
    })),
  });
  const updates = [scheduled, ...summary(placement, entries)];
  if (dropped.length > 0) {
    const message = `To fit in one object the status leaves out ${dropped.join("; ")}`;
    updates.push({ type: "StatusTrimmed", status: "True", reason: "Oversized", message });
  }
  const prefixed = updates.map((update) => ({
    ...update,
    type: `${placement.kind}${update.type}`,
  }));
  return { ...status, conditions: stamped(prefixed, placement.status?.conditions, generation) };
}
