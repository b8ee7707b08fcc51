import { snapshotOutlines } from "@keelson/revisions";
import { generationChanged, type ControllerBuilder, type EventHandler } from "@keelson/runtime";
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
  handleResourceBinding,
  handleResourceOverride,
  handleResourceOverrideSnapshot,
  handleResourceSnapshot,
} from "./handlers.ts";
import { ClusterRolloutPolicy, RolloutPolicy } from "./policy/kinds.ts";

/** Turns a handler that queues placements into one for another controller's objects. */
export type Reroute = <T>(handler: EventHandler<T>) => EventHandler<T>;

/** Declares all that a rollout of this scope reads, and the writes that move and retain. */
export function withRolloutWatches<T extends KubeObject>(
  builder: ControllerBuilder<T>,
  scope: FleetScope,
  reroute: Reroute = (handler) => handler,
): ControllerBuilder<T> {
  const via = <O>(handler: EventHandler<O>) => ({ handler: reroute(handler) });
  const samePlacement = handlePlacement as EventHandler;
  const common = builder
    .watches(scope.ResourceSnapshot, { ...snapshotOutlines, ...via(handleResourceSnapshot) })
    .watches(ResourceOverrideSnapshot, via(handleResourceOverrideSnapshot(scope)))
    .watches(ResourceOverride, via(handleResourceOverride(scope)))
    .watches(scope.Binding, via(handleResourceBinding))
    .watches(scope.Placement, via(handlePlacement))
    .watches(MemberCluster, via(handleMemberCluster(scope)))
    .watches(scope.namespaced ? RolloutPolicy : ClusterRolloutPolicy, {
      predicate: generationChanged,
      ...via(samePlacement),
    })
    .may(scope.Binding, ["update", "delete"])
    .may(scope.ResourceSnapshot, ["patch"])
    .may(ResourceOverrideSnapshot, ["patch"]);
  return scope.namespaced
    ? common
    : common
        .watches(ClusterResourceOverrideSnapshot, via(handleClusterResourceOverrideSnapshot(scope)))
        .watches(ClusterResourceOverride, via(handleClusterResourceOverride(scope)))
        .may(ClusterResourceOverrideSnapshot, ["patch"]);
}
