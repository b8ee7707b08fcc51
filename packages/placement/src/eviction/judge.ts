import { currentCondition } from "@keelson/types";
import {
  scaledCount,
  wasBound,
  type Binding,
  type ClusterResourcePlacementDisruptionBudget,
  type Placement,
} from "@keelson/types/fleet";

/** What an eviction is judged on. */
export interface EvictionCase {
  readonly clusterName: string;
  readonly placement?: Placement;
  /** All of the placement's bindings. */
  readonly bindings: readonly Binding[];
  readonly budget?: ClusterResourcePlacementDisruptionBudget;
  /** The clusters whose last reports cannot be trusted. */
  readonly offline: ReadonlySet<string>;
}

/** What becomes of an eviction. */
export type Verdict =
  | { readonly outcome: "invalid" | "refused"; readonly message: string }
  | { readonly outcome: "allowed"; readonly message: string; readonly binding: Binding };

/** A cluster that is still starting has not failed, so the budget protects it. */
function hasFailed(binding: Binding): boolean {
  return ["Overridden", "WorkSynchronized", "Applied", "Available"].some((type) => {
    const condition = currentCondition(binding, type);
    return condition?.status === "False" && condition.reason !== "ResourceNotAvailableYet";
  });
}

function budgetRefusal(
  { spec: { maxUnavailable, minAvailable } }: ClusterResourcePlacementDisruptionBudget,
  { placement, bindings, offline }: EvictionCase,
): string | undefined {
  const wanted = placement?.spec.policy?.numberOfClusters;
  if (wanted === undefined && typeof minAvailable !== "number") {
    return "the disruption budget of a PickAll placement needs a whole number as minAvailable";
  }
  const available = bindings.filter(
    (binding) =>
      !binding.metadata.deletionTimestamp &&
      !offline.has(binding.spec.targetCluster) &&
      currentCondition(binding, "Available")?.status === "True",
  ).length;
  // A cluster that was evicted and could not be replaced has no binding, and is unavailable still.
  const total = Math.max(bindings.length, wanted ?? 0);
  const state = `${available} of ${total} clusters are available`;
  if (maxUnavailable !== undefined) {
    const isAllowed = total - available < scaledCount(maxUnavailable, wanted ?? 0);
    return isAllowed ? undefined : `${state}, and the budget's maxUnavailable is ${maxUnavailable}`;
  }
  if (minAvailable === undefined) return "the budget sets neither maxUnavailable nor minAvailable";
  const isAllowed = available > scaledCount(minAvailable, wanted ?? 0);
  return isAllowed ? undefined : `${state}, and the budget's minAvailable is ${minAvailable}`;
}

/** Decides whether a placement may be taken off a cluster. */
export function judgeEviction(eviction: EvictionCase): Verdict {
  const { clusterName, placement, bindings, budget } = eviction;
  const invalid = (message: string): Verdict => ({ outcome: "invalid", message });
  if (!placement) return invalid("there is no such ClusterResourcePlacement");
  if (placement.metadata.deletionTimestamp) return invalid("the placement is being deleted");
  if (placement.spec.policy?.placementType === "PickFixed") {
    return invalid("the placement is PickFixed: remove the cluster from its clusterNames instead");
  }
  const [binding, other] = bindings.filter(({ spec }) => spec.targetCluster === clusterName);
  if (!binding) return invalid(`the placement has not picked ${clusterName}`);
  if (other) return invalid(`the placement has several bindings for ${clusterName}`);

  const allowed = (message: string): Verdict => ({ outcome: "allowed", message, binding });
  if (binding.metadata.deletionTimestamp) return allowed("it is already being removed");
  if (!wasBound(binding)) return { outcome: "refused", message: "nothing is placed there yet" };
  if (hasFailed(binding)) return allowed("the placement has failed there");
  if (binding.spec.applyStrategy?.type === "ReportDiff") return allowed("it only reports diffs");
  if (!budget) return allowed("the placement has no disruption budget");
  const refusal = budgetRefusal(budget, eviction);
  return refusal ? { outcome: "refused", message: refusal } : allowed("the budget allows it");
}
