import type { EventHandler, HandlerQueue } from "@keelson/runtime";
import type { KubeObject, ObjectRef } from "@keelson/types";
import {
  placementOf,
  type AnyOverride,
  type AnyOverrideSnapshot,
  type FleetScope,
} from "@keelson/types/fleet";
import type { StatusPace } from "./status-pace.ts";

/** Maps a snapshot or binding to its placement. */
export function toPlacement(object: KubeObject): ObjectRef[] {
  const placement = placementOf(object);
  return placement ? [placement] : [];
}

/** Wakes the placement that an override or its snapshot names, or all if it names none. */
export function overrideEvents(
  scope: FleetScope,
  pace: StatusPace,
): EventHandler<AnyOverride | AnyOverrideSnapshot> {
  const wake = (event: { object: AnyOverride | AnyOverrideSnapshot }, queue: HandlerQueue) => {
    const { metadata, spec } = event.object;
    const { placement } = "overrideSpec" in spec ? spec.overrideSpec : spec;
    if (!placement) return pace.wakeAll(queue);
    if ((placement.scope === "Namespaced") !== scope.namespaced) return;
    const namespace = scope.namespaced ? metadata.namespace : undefined;
    pace.wake({ name: placement.name, namespace }, queue);
  };
  return { create: wake, update: wake, delete: wake };
}
