import type { Cache, EventHandler, HandlerQueue } from "@keelson/runtime";
import type { KubeObject, ObjectRef } from "@keelson/types";
import {
  FleetLabel,
  placementOf,
  type AnyOverride,
  type AnyOverrideSnapshot,
  type FleetScope,
  type SchedulingPolicy,
} from "@keelson/types/fleet";

/** Maps a snapshot or binding to its placement. */
export function toPlacement(object: KubeObject): ObjectRef[] {
  const placement = placementOf(object);
  return placement ? [placement] : [];
}

/** Changes that come together cost each placement one round. */
const GATHER_MS = 50;

/** A reaction to any event that wakes every placement whose policy is concerned. */
export function wakeAll(
  scope: FleetScope,
  isConcerned: (policy?: SchedulingPolicy) => boolean = () => true,
): (event: unknown, queue: HandlerQueue) => void {
  const due = new WeakSet<Cache>();
  return (_event, queue) => {
    if (due.has(queue.cache)) return;
    due.add(queue.cache);
    // One pass for a whole batch of events, over snapshots, which are far smaller than placements.
    queueMicrotask(() => {
      due.delete(queue.cache);
      const labels = { [FleetLabel.isLatest]: "true" };
      for (const snapshot of queue.cache.list(scope.PolicySnapshot, { labels })) {
        const placement = placementOf(snapshot);
        if (placement && isConcerned(snapshot.spec.policy))
          queue.add(placement, { delayMs: GATHER_MS });
      }
    });
  };
}

/** Wakes the placement that an override or its snapshot names, or all if it names none. */
export function overrideEvents(scope: FleetScope): EventHandler<AnyOverride | AnyOverrideSnapshot> {
  const wakeEvery = wakeAll(scope);
  const wake = (event: { object: AnyOverride | AnyOverrideSnapshot }, queue: HandlerQueue) => {
    const { metadata, spec } = event.object;
    const { placement } = "overrideSpec" in spec ? spec.overrideSpec : spec;
    if (!placement) return wakeEvery(event, queue);
    if ((placement.scope === "Namespaced") !== scope.namespaced) return;
    queue.add({ name: placement.name, namespace: metadata.namespace }, { delayMs: GATHER_MS });
  };
  return { create: wake, update: wake, delete: wake };
}
