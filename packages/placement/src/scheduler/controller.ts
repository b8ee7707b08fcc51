import {
  mapConcurrently,
  changed,
  controller,
  generationChanged,
  type Context,
  type Controller,
} from "@keelson/runtime";
import { jsonEqual, withCondition, type ConditionUpdate } from "@keelson/types";
import {
  belongingTo,
  FleetAnnotation,
  MemberCluster,
  scopeOf,
  Work,
  type Binding,
  type FleetScope,
  type Placement,
  type PolicySnapshot,
} from "@keelson/types/fleet";
import { nameSome } from "../name-some.ts";
import { isLatest, policyOf, policySnapshotsOf } from "../placement/policy-snapshots.ts";
import { toPlacement } from "../placement/wake.ts";
import { hasAvailableWork, workOutlines } from "../work/works.ts";
import { bindingChanges, earlierPicks, isPicked, type BindingChanges } from "./binding-changes.ts";
import { ClusterEvents } from "./cluster-events.ts";
import { schedule, type Schedule } from "./schedule.ts";

const MAX_RECORDED_DECISIONS = 1000;

function verdict(
  { picked, rejected, shortfall }: Schedule,
  named: readonly string[] | undefined,
): ConditionUpdate {
  const type = "Scheduled";
  const reasons = rejected
    .filter(({ clusterName }) => !named?.length || named.includes(clusterName))
    .map(({ clusterName, reason }) => `${clusterName} (${reason})`);
  const why =
    reasons.length > 0 ? `Not picked: ${nameSome(reasons)}` : "There is no other member cluster";
  if (shortfall > 0) {
    const message = `Picked ${picked.length} of ${picked.length + shortfall} clusters. ${why}`;
    return { type, status: "False", reason: "SchedulingPolicyUnfulfilled", message };
  }
  const message =
    picked.length > 0
      ? `Picked ${nameSome(picked.map(({ clusterName }) => clusterName))}`
      : `Picked no cluster. ${why}`;
  return { type, status: "True", reason: "SchedulingPolicyFulfilled", message };
}

async function writeBindings(
  { Binding: kind }: FleetScope,
  changes: BindingChanges,
  { client }: Context<Placement>,
) {
  await mapConcurrently(changes.renew, (binding) => client.replace(kind, binding));
  await mapConcurrently(changes.create, (binding) => client.create(kind, binding));
  // Last, so that the rollout never sees a smaller target than the policy has.
  await mapConcurrently(changes.unschedule, (binding) => client.replace(kind, binding));
  await mapConcurrently(changes.remove, ({ metadata, metadata: { uid, resourceVersion } }) =>
    client.delete(kind, metadata, { preconditions: { uid, resourceVersion } }),
  );
}

async function recordSchedule(
  snapshot: PolicySnapshot,
  result: Schedule,
  { client }: Context<Placement>,
) {
  const { metadata, spec } = snapshot;
  const status = {
    observedCRPGeneration: Number(metadata.annotations?.[FleetAnnotation.placementGeneration] ?? 0),
    conditions: withCondition(snapshot.status?.conditions, {
      ...verdict(result, spec.policy?.clusterNames),
      observedGeneration: metadata.generation,
    }),
    targetClusters: [...result.picked, ...result.rejected].slice(0, MAX_RECORDED_DECISIONS),
  };
  if (jsonEqual(status, snapshot.status)) return;
  const kind = scopeOf(metadata).PolicySnapshot;
  await client.replace(kind, { ...snapshot, status }, { subresource: "status" });
}

async function schedulePlacement(
  placement: Placement,
  context: Context<Placement>,
  clusterEvents: ClusterEvents,
) {
  const { cache } = context;
  const scope = scopeOf(placement.metadata);
  const [snapshot] = policySnapshotsOf(cache, placement.metadata);
  const policy = snapshot && isLatest(snapshot) && policyOf(snapshot);
  if (!policy) return;
  clusterEvents.learn(placement.metadata, policy);
  const policyName = snapshot.metadata.name;
  const clusters = cache.list(MemberCluster);
  const bindings = cache.list(scope.Binding, belongingTo(placement.metadata));
  const result = schedule({
    policy,
    clusters,
    earlier: earlierPicks(bindings, policyName),
    namespace: placement.metadata.namespace,
    now: Date.now(),
  });
  const isMember = (name: string) => {
    const cluster = cache.get(MemberCluster, name);
    return cluster !== undefined && !cluster.metadata.deletionTimestamp;
  };
  const changes = bindingChanges({
    placement,
    policyName,
    picked: result.picked,
    bindings,
    isMember,
    isRunningOn: (cluster) => hasAvailableWork(cache, placement.metadata, cluster),
  });
  await writeBindings(scope, changes, context);
  await recordSchedule(snapshot, result, context);
}

/** Keeps one binding for each cluster that the latest policy snapshot picks. */
export function schedulerController(scope: FleetScope): Controller {
  const clusterEvents = new ClusterEvents();
  return controller(`${scope.name}-scheduler`, { replicas: "sharded", concurrency: 4 })
    .for(scope.Placement, { predicate: generationChanged })
    .watches(scope.PolicySnapshot, {
      predicate: changed<PolicySnapshot>(({ metadata }) => [metadata.annotations, metadata.labels]),
      map: toPlacement,
    })
    .watches(scope.Binding, { predicate: changed<Binding>(isPicked), map: toPlacement })
    .watches(MemberCluster, { handler: clusterEvents.handler })
    .reads(Work, workOutlines)
    .may(scope.Binding, ["create", "update", "delete"])
    .may(scope.PolicySnapshot, ["update"], { subresource: "status" })
    .may(scope.Placement, ["update"], { subresource: "finalizers" })
    .onForget((ref) => clusterEvents.forget(ref))
    .reconcile((placement, context) => schedulePlacement(placement, context, clusterEvents));
}
