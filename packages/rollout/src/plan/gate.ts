import type { PlannedBinding } from "./backlog.ts";

/** Why a cluster with several bindings cannot be rolled: for now, or until someone steps in. */
export type Gate = "wait" | "error";

/**
 * The clusters that must be left alone because they have more than one binding. A cluster that was
 * picked again waits for its old binding to go; any other pair should not exist.
 */
export function gatedClusters(
  bindings: readonly Pick<PlannedBinding, "cluster" | "state" | "deleting">[],
): Map<string, Gate> {
  const gates = new Map<string, Gate>();
  for (const [cluster, all] of Map.groupBy(bindings, (binding) => binding.cluster)) {
    if (all.length === 1) continue;
    const live = all.filter(({ deleting }) => !deleting);
    if (live.length === 0) continue;
    const impossible = live.length > 1 || live[0]?.state === "Bound";
    gates.set(cluster, impossible ? "error" : "wait");
  }
  return gates;
}
