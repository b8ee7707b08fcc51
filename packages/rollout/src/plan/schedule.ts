import type { Reader } from "@keelson/revisions";
import {
  belongingTo,
  policyIndexOf,
  scopeOf,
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
