import { currentCondition, jsonEqual, type ConditionUpdate } from "@keelson/types";
import {
  DEFAULT_APPLY_STRATEGY,
  type Binding,
  type ClusterPlacementStatus,
  type Placement,
} from "@keelson/types/fleet";
import {
  CLUSTER_OFFLINE,
  EXTERNAL_ROLLOUT,
  isExternal,
  STEP_REASONS,
  stepsOf,
  type Step,
} from "./steps.ts";

/** What is known of one picked cluster. */
export interface ClusterState {
  readonly name: string;
  /** Absent while its previous binding is still being removed. */
  readonly binding?: Binding;
  /** Whether the binding names the latest revision. Unknown while there is none. */
  readonly isCurrent?: boolean;
  /** Why the member's reports cannot be trusted. */
  readonly offline?: string;
}

/** A cluster's entry in the status, before its conditions have times. */
export type ClusterEntry = Omit<ClusterPlacementStatus, "conditions"> & {
  readonly conditions: readonly ConditionUpdate[];
};

const unknown = (type: Step, message?: string): ConditionUpdate => ({
  type,
  status: "Unknown",
  reason: STEP_REASONS[type].Unknown,
  message,
});

/** A held-back binding gets no write, so this step is derived instead of copied. */
function rolloutStarted(
  placement: Placement,
  { binding, isCurrent }: ClusterState,
): ConditionUpdate {
  const type = "RolloutStarted";
  const started = { type, status: "True", reason: STEP_REASONS[type].True } as const;
  if (!binding) return unknown(type, "its previous binding is still being removed");
  if (isExternal(placement)) {
    if (binding.spec.state === "Bound") return started;
    return { ...unknown(type, "no staged update run has reached it"), reason: EXTERNAL_ROLLOUT };
  }
  if (isCurrent === undefined) return unknown(type);
  if (!isCurrent || binding.spec.state !== "Bound") {
    const message = "the rollout has not moved it to the latest revision";
    return { type, status: "False", reason: STEP_REASONS[type].False, message };
  }
  const hasStrategy = jsonEqual(
    binding.spec.applyStrategy ?? DEFAULT_APPLY_STRATEGY,
    placement.spec.strategy?.applyStrategy ?? DEFAULT_APPLY_STRATEGY,
  );
  return hasStrategy ? started : unknown(type);
}

function reportedStep(type: Step, { binding, offline }: ClusterState): ConditionUpdate {
  const condition = currentCondition(binding, type);
  const needsMember =
    type === "Available" ||
    type === "DiffReported" ||
    (type === "Applied" && (!condition || condition.status === "Unknown"));
  if (offline && needsMember) return { ...unknown(type, offline), reason: CLUSTER_OFFLINE };
  if (!condition) return unknown(type);
  const { status, reason, message } = condition;
  // A thousand clusters must fit in one object, and success needs no words.
  return { type, status, reason, message: status === "True" ? "" : message };
}

/** One picked cluster's entry: its steps up to the first that is not done. */
export function clusterEntry(placement: Placement, cluster: ClusterState): ClusterEntry {
  const conditions: ConditionUpdate[] = [
    { type: "Scheduled", status: "True", reason: "Scheduled" },
  ];
  for (const step of stepsOf(placement)) {
    const condition =
      step === "RolloutStarted" ? rolloutStarted(placement, cluster) : reportedStep(step, cluster);
    conditions.push(condition);
    if (condition.status !== "True") break;
  }
  const { spec, status } = cluster.binding ?? {};
  const filled = <T>(list?: readonly T[]) => (list?.length ? list : undefined);
  return {
    clusterName: cluster.name,
    observedResourceIndex: /-(\d+)-snapshot$/.exec(spec?.resourceSnapshotName ?? "")?.[1],
    applicableClusterResourceOverrides: filled(spec?.clusterResourceOverrideSnapshots),
    applicableResourceOverrides: filled(spec?.resourceOverrideSnapshots),
    conditions,
    failedPlacements: filled(status?.failedPlacements),
    driftedPlacements: filled(status?.driftedPlacements),
    diffedPlacements: filled(status?.diffedPlacements),
  };
}
