import { hashOf } from "@keelson/runtime";
import { controllerReferenceTo, type Manifest } from "@keelson/types";
import {
  FleetAnnotation,
  FleetFinalizer,
  FleetLabel,
  wasBound,
  type Binding,
  type ClusterDecision,
  type Placement,
} from "@keelson/types/fleet";
import type { EarlierPick } from "./schedule.ts";

/** The writes that make a placement's bindings match the scheduler's picks. */
export interface BindingChanges {
  readonly create: Manifest<Binding>[];
  /** Bindings that are picked again under a new policy, or after being dropped. */
  readonly renew: Binding[];
  /** Dropped bindings, left running for the rollout to remove at its pace. */
  readonly unschedule: Binding[];
  readonly remove: Binding[];
}

/** Whether the binding stands for a cluster that is picked. */
export const isPicked = ({ spec, metadata }: Binding): boolean =>
  spec.state !== "Unscheduled" && !metadata.deletionTimestamp;

/** What the bindings tell the scheduler of its earlier decisions. */
export function earlierPicks(bindings: readonly Binding[], policyName: string): EarlierPick[] {
  return bindings.filter(isPicked).map(({ spec }) => ({
    decision: { ...spec.clusterDecision, clusterName: spec.targetCluster },
    isSamePolicy: spec.schedulingPolicySnapshotName === policyName,
    isBound: spec.state === "Bound",
  }));
}

/** The same for each attempt, so that a create whose reply is lost cannot make a second binding. */
function bindingName({ metadata: { name, uid } }: Placement, cluster: string): string {
  const suffix = hashOf([uid, cluster]).slice(0, 8);
  return `${name.slice(0, 26)}-${cluster.slice(0, 27)}-${suffix}`.replaceAll(".", "-");
}

function newBinding(
  placement: Placement,
  policyName: string,
  decision: ClusterDecision,
  isRunning: boolean,
): Manifest<Binding> {
  return {
    metadata: {
      name: bindingName(placement, decision.clusterName),
      namespace: placement.metadata.namespace,
      labels: { [FleetLabel.placement]: placement.metadata.name },
      ...(isRunning && { annotations: { [FleetAnnotation.wasAvailable]: "true" } }),
      finalizers: [FleetFinalizer.work],
      ownerReferences: [controllerReferenceTo(placement)],
    },
    spec: {
      state: "Scheduled",
      targetCluster: decision.clusterName,
      schedulingPolicySnapshotName: policyName,
      clusterDecision: decision,
      applyStrategy: placement.spec.strategy?.applyStrategy,
    },
  };
}

function renewed(binding: Binding, policyName: string, clusterDecision: ClusterDecision): Binding {
  const { [FleetAnnotation.previousBindingState]: _, ...annotations } =
    binding.metadata.annotations ?? {};
  const state = wasBound(binding) ? "Bound" : "Scheduled";
  return {
    ...binding,
    metadata: { ...binding.metadata, annotations },
    spec: { ...binding.spec, state, schedulingPolicySnapshotName: policyName, clusterDecision },
  };
}

function unscheduled({ metadata, spec, ...rest }: Binding): Binding {
  const annotations = {
    ...metadata.annotations,
    [FleetAnnotation.previousBindingState]: spec.state,
  };
  return {
    ...rest,
    metadata: { ...metadata, annotations },
    spec: { ...spec, state: "Unscheduled" },
  };
}

export function bindingChanges(input: {
  placement: Placement;
  policyName: string;
  picked: readonly ClusterDecision[];
  bindings: readonly Binding[];
  /** Whether the cluster is still part of the fleet. */
  isMember: (cluster: string) => boolean;
  /** Work outlives a binding that went with its CRD, and must then be updated at the usual pace. */
  isRunningOn?: (cluster: string) => boolean;
}): BindingChanges {
  const { placement, policyName, picked, bindings, isMember, isRunningOn } = input;
  const changes: BindingChanges = { create: [], renew: [], unschedule: [], remove: [] };
  const unmet = new Map(picked.map((decision) => [decision.clusterName, decision]));
  const decisions = new Map(unmet);
  for (const binding of bindings) {
    const { targetCluster, state, schedulingPolicySnapshotName } = binding.spec;
    const decision = decisions.get(targetCluster);
    // A binding that is being deleted holds its cluster too: a new one would share its Work.
    unmet.delete(targetCluster);
    if (binding.metadata.deletionTimestamp) continue;
    if (decision) {
      if (state === "Unscheduled" || schedulingPolicySnapshotName !== policyName) {
        changes.renew.push(renewed(binding, policyName, decision));
      }
    } else if (state === "Scheduled" || !isMember(targetCluster)) changes.remove.push(binding);
    else if (state === "Bound") changes.unschedule.push(unscheduled(binding));
  }
  for (const decision of unmet.values()) {
    const isRunning = isRunningOn?.(decision.clusterName) ?? false;
    changes.create.push(newBinding(placement, policyName, decision, isRunning));
  }
  return changes;
}
