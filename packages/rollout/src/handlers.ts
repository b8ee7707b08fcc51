import { defineIndex, type EventHandler, type HandlerQueue } from "@keelson/runtime";
import { jsonEqual, type KubeObject } from "@keelson/types";
import {
  FLEET_SCOPES,
  offlineReason,
  placementOf,
  type AnyOverride,
  type AnyOverrideSnapshot,
  type AnyResourceSnapshot,
  type Binding,
  type ClusterResourceOverride,
  type ClusterResourceOverrideSnapshot,
  type FleetScope,
  type MemberCluster,
  type Placement,
  type PolicySnapshot,
  type ResourceOverride,
  type ResourceOverrideSnapshot,
} from "@keelson/types/fleet";
import { holdersOf } from "./retention.ts";

/** A handler that does the same for every event, but for updates that `matters` rejects. */
function onEveryEvent<T>(
  enqueue: (object: T, queue: HandlerQueue) => void,
  matters: (old: T, object: T) => boolean,
): EventHandler<T> {
  const handle = ({ object }: { object: T }, queue: HandlerQueue) => enqueue(object, queue);
  return {
    create: handle,
    delete: handle,
    generic: handle,
    update({ old, object }, queue) {
      if (matters(old, object)) enqueue(object, queue);
    },
  };
}

const differs =
  <T>(select: (object: T) => unknown) =>
  (old: T, object: T) =>
    !jsonEqual(select(old), select(object));

// The start of a deletion moves the generation too.
const newGeneration = differs(({ metadata }: KubeObject) => metadata.generation);
const newLabels = differs(({ metadata }: KubeObject) => metadata.labels);

function enqueueSelf({ metadata: { name, namespace } }: KubeObject, queue: HandlerQueue): void {
  queue.add({ name, namespace });
}

function enqueueParent(object: KubeObject, queue: HandlerQueue): void {
  const placement = placementOf(object);
  if (placement) queue.add(placement);
}

function enqueueOverridden(
  scope: FleetScope,
  { metadata, spec }: Pick<AnyOverride, "metadata"> & { spec: AnyOverride["spec"] },
  queue: HandlerQueue,
): void {
  const namespace = scope.namespaced ? metadata.namespace : undefined;
  if (!spec.placement) {
    for (const placement of queue.cache.list(scope.Placement, { namespace })) {
      enqueueSelf(placement, queue);
    }
  } else if ((spec.placement.scope === "Namespaced") === scope.namespaced) {
    queue.add({ name: spec.placement.name, namespace });
  }
}

function overrideHandler(scope: FleetScope): EventHandler<AnyOverride> {
  return onEveryEvent<AnyOverride>(
    (override, queue) => enqueueOverridden(scope, override, queue),
    newGeneration,
  );
}

function overrideSnapshotHandler(scope: FleetScope): EventHandler<AnyOverrideSnapshot> {
  return onEveryEvent((snapshot: AnyOverrideSnapshot, queue) => {
    const { metadata, spec } = snapshot;
    enqueueOverridden(scope, { metadata, spec: spec.overrideSpec }, queue);
    // A placement that went away while no operator ran still has to let go of it.
    for (const holder of holdersOf(snapshot, "rollout")) {
      if (Boolean(holder.namespace) === scope.namespaced) queue.add(holder);
    }
  }, newLabels);
}

/** Queues the placement of a resource snapshot, or of a part of one, when it comes or goes. */
export const handleResourceSnapshot: EventHandler<AnyResourceSnapshot> = onEveryEvent<KubeObject>(
  enqueueParent,
  () => false,
);

/** Queues the placement that a cluster override's snapshot names, or all if it names none. */
export const handleClusterResourceOverrideSnapshot: (
  scope: FleetScope,
) => EventHandler<ClusterResourceOverrideSnapshot> = overrideSnapshotHandler;

/** Queues the placement of this scope that an override's snapshot names, or all that it can affect. */
export const handleResourceOverrideSnapshot: (
  scope: FleetScope,
) => EventHandler<ResourceOverrideSnapshot> = overrideSnapshotHandler;

/** Queues the placement that a cluster override names, or all if it names none. */
export const handleClusterResourceOverride: (
  scope: FleetScope,
) => EventHandler<ClusterResourceOverride> = overrideHandler;

/** Queues the placement of this scope that an override names, or all that it can affect. */
export const handleResourceOverride: (scope: FleetScope) => EventHandler<ResourceOverride> =
  overrideHandler;

/** Whether an update of a binding can change a plan: its spec, its deletion or any condition. */
export const isResourceBindingUpdated = differs(({ metadata, status }: Binding) => [
  metadata.generation,
  status?.conditions?.map((step) => [step.type, step.status, step.reason, step.observedGeneration]),
]);

/** Queues a binding's placement when the binding comes, goes, or changes in spec or condition. */
export const handleResourceBinding: EventHandler<Binding> = onEveryEvent<Binding>(
  enqueueParent,
  isResourceBindingUpdated,
);

/** Queues a placement when it comes, goes or has its spec edited. */
export const handlePlacement: EventHandler<Placement> = onEveryEvent<Placement>(
  enqueueSelf,
  newGeneration,
);

/** Queues the placement that a rollout policy guards when the policy comes, goes or is edited. */
export const handleRolloutPolicy: EventHandler = onEveryEvent(enqueueSelf, newGeneration);

/** Queues a placement when the scheduler has finished with a generation of it, or picked anew. */
export const handlePolicySnapshot: EventHandler<PolicySnapshot> = onEveryEvent<PolicySnapshot>(
  enqueueParent,
  differs(({ status }) => status),
);

const bindingsByCluster = new Map(
  FLEET_SCOPES.map((scope) => [
    scope,
    defineIndex(scope.Binding, ({ spec }) => [spec.targetCluster]),
  ]),
);

/** Queues the placements on a member when its labels change, or it goes offline or returns. */
export function handleMemberCluster(scope: FleetScope): EventHandler<MemberCluster> {
  const index = bindingsByCluster.get(scope);
  return onEveryEvent(
    ({ metadata }, queue) => {
      const bindings = index ? queue.cache.lookup(index, metadata.name) : [];
      for (const binding of bindings) enqueueParent(binding, queue);
    },
    differs((member: MemberCluster) => [member.metadata.labels, !offlineReason(member)]),
  );
}
