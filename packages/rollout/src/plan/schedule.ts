import type { Reader } from "@keelson/revisions";
import {
  belongingTo,
  policyIndexOf,
  scopeOf,
  type Binding,
  type Placement,
  type PolicySnapshot,
} from "@keelson/types/fleet";

/** The latest policy snapshot, once the scheduler has brought all bindings in line with the spec. */
export function finishedSchedule(
  reader: Reader,
  { metadata }: Placement,
): PolicySnapshot | undefined {
  const [latest] = reader
    .list(scopeOf(metadata).PolicySnapshot, belongingTo(metadata))
    .toSorted((a, b) => policyIndexOf(b) - policyIndexOf(a));
  return latest?.status?.observedCRPGeneration === metadata.generation ? latest : undefined;
}

/**
 * A picked cluster that has no binding, as after an eviction or the removal of the bindings' CRD.
 * A staged run would take it to have left, and succeed without it.
 */
export function unboundPick(
  schedule: PolicySnapshot | undefined,
  bindings: readonly Binding[],
): string | undefined {
  const known = new Set(bindings.map(({ spec }) => spec.targetCluster));
  return schedule?.status?.targetClusters?.find(
    ({ selected, clusterName }) => selected && !known.has(clusterName),
  )?.clusterName;
}
