import { isAlreadyExists, isConflict } from "@keelson/client";
import {
  InvalidSelectorsError,
  KindLostError,
  REMOVE_LOST_ANNOTATION,
  snapshotOutlines,
  type Snapshotter,
} from "@keelson/revisions";
import {
  mapConcurrently,
  changed,
  controller,
  type Context,
  type Controller,
} from "@keelson/runtime";
import { messageOf } from "@keelson/types";
import {
  belongingTo,
  ClusterResourceOverride,
  ClusterResourceOverrideSnapshot,
  ClusterResourcePlacementStatus,
  FleetFinalizer,
  MemberCluster,
  offlineReason,
  ResourceOverride,
  ResourceOverrideSnapshot,
  scopeOf,
  type FleetScope,
  type Placement,
} from "@keelson/types/fleet";
import { nameSome } from "../name-some.ts";
import { policyProblem } from "../scheduler/validate.ts";
import { mirrorStatus } from "../status/mirror.ts";
import { reportInvalid, reportPending, reportProgress } from "../status/report.ts";
import { policySnapshotsOf, syncPolicySnapshots } from "./policy-snapshots.ts";
import { StatusPace } from "./status-pace.ts";
import { overrideEvents, toPlacement } from "./wake.ts";

/** Whether the selected objects are in a snapshot, so that the placement can be scheduled. */
async function syncResources(
  placement: Placement,
  snapshotter: Snapshotter,
  context: Context<Placement>,
) {
  try {
    return !(await snapshotter.sync(placement, context)).pending;
  } catch (error) {
    if (error instanceof InvalidSelectorsError) {
      reportInvalid(placement, context, {
        reason: error instanceof KindLostError ? "SelectedKindLost" : "InvalidResourceSelectors",
        message: error.message,
      });
      return false;
    }
    if (!isConflict(error) && !isAlreadyExists(error) && !context.signal.aborted) {
      reportPending(
        placement,
        context,
        `could not snapshot the selected resources: ${messageOf(error)}`,
      );
    }
    throw error;
  }
}

/** Resolves to how many clusters it reported on. */
async function place(placement: Placement, snapshotter: Snapshotter, context: Context<Placement>) {
  let clusters = 0;
  const message = policyProblem(placement.spec.policy);
  if (message) {
    reportInvalid(placement, context, { reason: "InvalidSchedulingPolicy", message });
  } else if (await syncResources(placement, snapshotter, context)) {
    // Only now, or an edit of selectors and policy would send the old objects to the new clusters.
    clusters = reportProgress(placement, await syncPolicySnapshots(placement, context), context);
  }
  if (context.status.current.conditions) await mirrorStatus(placement, context);
  return clusters;
}

/** The placement outlives its bindings, whose clean-up reads Abandon and the policy from it. */
async function remove(placement: Placement, snapshotter: Snapshotter, context: Context<Placement>) {
  const { cache, client } = context;
  const scope = scopeOf(placement.metadata);
  const bindings = cache.list(scope.Binding, belongingTo(placement.metadata));
  await mapConcurrently(
    bindings.filter(({ metadata }) => !metadata.deletionTimestamp),
    ({ metadata }) => client.delete(scope.Binding, metadata),
  );
  if (bindings.length > 0) {
    const clusters = nameSome(bindings.map(({ spec }) => spec.targetCluster));
    context.events.normal("Deleting", `Waiting for the clean-up on ${clusters}`);
    return false;
  }
  await snapshotter.remove(placement, context);
  await mapConcurrently(policySnapshotsOf(cache, placement.metadata), ({ metadata }) =>
    client.delete(scope.PolicySnapshot, metadata),
  );
  return true;
}

/** Snapshots a placement's objects and policy, and is the one writer of its status. */
export function placementController(scope: FleetScope, snapshotter: Snapshotter): Controller {
  const pace = new StatusPace();
  const overrides = { handler: overrideEvents(scope, pace) };
  return controller(`${scope.name}-placements`, { replicas: "sharded" })
    .for(scope.Placement, {
      predicate: changed<Placement>(({ metadata }) => [
        metadata.generation,
        metadata.finalizers,
        metadata.annotations?.[REMOVE_LOST_ANNOTATION],
      ]),
    })
    .watches(scope.PolicySnapshot, { map: toPlacement })
    .watches(scope.ResourceSnapshot, { ...snapshotOutlines, handler: pace.handler })
    .watches(scope.Binding, { handler: pace.handler })
    .watches(MemberCluster, {
      predicate: changed<MemberCluster>((cluster) => [
        cluster.metadata.labels,
        offlineReason(cluster),
      ]),
      handler: { update: (_event, queue) => pace.wakeAll(queue) },
    })
    .watches(ClusterResourceOverride, overrides)
    .watches(ResourceOverride, overrides)
    .watches(ClusterResourceOverrideSnapshot, overrides)
    .watches(ResourceOverrideSnapshot, overrides)
    .watches(ClusterResourcePlacementStatus, {
      map: ({ metadata: { name } }) => (scope.namespaced ? [] : [{ name }]),
    })
    .may({ group: "*", plural: "*" }, ["get", "list", "watch"])
    .may(scope.Placement, ["update"], { subresource: "finalizers" })
    .may(scope.ResourceSnapshot, ["create", "patch", "delete"])
    .may(scope.PolicySnapshot, ["create", "patch", "delete"])
    .may(scope.Binding, ["delete"])
    .may(ClusterResourcePlacementStatus, ["create", "update"])
    .governed()
    .finalize(FleetFinalizer.placement, (placement, context) =>
      remove(placement, snapshotter, context),
    )
    .onForget((ref) => {
      pace.forget(ref);
      snapshotter.forget(ref);
    })
    .reconcile(async (placement, context) => {
      pace.learn(placement.metadata, placement.status);
      const clusters = await place(placement, snapshotter, context);
      pace.spend(placement, context.status.current, clusters);
    });
}
