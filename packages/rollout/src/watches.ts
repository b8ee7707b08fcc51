import { snapshotOutlines } from "@keelson/revisions";
import type { ControllerBuilder, EventHandler } from "@keelson/runtime";
import type { KubeObject } from "@keelson/types";
import {
  ClusterResourceOverride,
  ClusterResourceOverrideSnapshot,
  MemberCluster,
  ResourceOverride,
  ResourceOverrideSnapshot,
  type FleetScope,
} from "@keelson/types/fleet";
import {
  handleClusterResourceOverride,
  handleClusterResourceOverrideSnapshot,
  handleMemberCluster,
  handlePlacement,
  handlePolicySnapshot,
  handleRolloutPolicy,
  handleResourceBinding,
  handleResourceOverride,
  handleResourceOverrideSnapshot,
  handleResourceSnapshot,
} from "./handlers.ts";
import { policyKindIn } from "./policy/rules.ts";

/** Turns a handler that queues placements into one for another controller's objects. */
export type Reroute = <T>(handler: EventHandler<T>) => EventHandler<T>;

/** Declares all that a rollout of this scope reads, and the writes that move and retain. */
export function withRolloutWatches<T extends KubeObject>(
  builder: ControllerBuilder<T>,
  scope: FleetScope,
  reroute: Reroute = (handler) => handler,
): ControllerBuilder<T> {
  const via = <O>(handler: EventHandler<O>) => ({ handler: reroute(handler) });
  return builder
    .watches(scope.ResourceSnapshot, { ...snapshotOutlines, ...via(handleResourceSnapshot) })
    .watches(ClusterResourceOverrideSnapshot, via(handleClusterResourceOverrideSnapshot(scope)))
    .watches(ResourceOverrideSnapshot, via(handleResourceOverrideSnapshot(scope)))
    .watches(ClusterResourceOverride, via(handleClusterResourceOverride(scope)))
    .watches(ResourceOverride, via(handleResourceOverride(scope)))
    .watches(scope.Binding, via(handleResourceBinding))
    .watches(scope.Placement, via(handlePlacement))
    .watches(scope.PolicySnapshot, via(handlePolicySnapshot))
    .watches(MemberCluster, via(handleMemberCluster(scope)))
    .watches(policyKindIn(scope), via(handleRolloutPolicy))
    .may(scope.Binding, ["update", "delete"])
    .may(scope.ResourceSnapshot, ["patch"])
    .may(ClusterResourceOverrideSnapshot, ["patch"])
    .may(ResourceOverrideSnapshot, ["patch"]);
}
