import type { Client } from "@keelson/client";
import { withRevision } from "@keelson/revisions";
import { findCondition } from "@keelson/types";
import { FleetAnnotation, scopeOf, type ApplyStrategy, type Binding } from "@keelson/types/fleet";
import { UPDATED_AT_ANNOTATION, updatedAt } from "./plan/health.ts";
import type { ClusterView } from "./plan/observe.ts";

/**
 * Binds a cluster to what it should run, or deletes its binding if it was dropped. Either is
 * refused if the binding has changed since it was judged.
 */
export function moveCluster(
  client: Client,
  { binding, desired }: ClusterView,
  applyStrategy: ApplyStrategy | undefined,
): Promise<unknown> {
  const kind = scopeOf(binding.metadata).Binding;
  if (!desired) {
    const { uid, resourceVersion } = binding.metadata;
    return client.delete(kind, binding.metadata, { preconditions: { uid, resourceVersion } });
  }
  const { metadata, spec } = withRevision(binding, desired);
  const { [FleetAnnotation.wasAvailable]: _, ...others } = metadata.annotations ?? {};
  const annotations = { ...others, [UPDATED_AT_ANNOTATION]: new Date().toISOString() };
  return client.replace(kind, {
    metadata: { ...metadata, annotations },
    spec: { ...spec, applyStrategy },
  });
}

/** Gives a cluster another apply strategy for the revision that it has. */
export function reapplyOn(
  client: Client,
  binding: Binding,
  applyStrategy: ApplyStrategy | undefined,
): Promise<unknown> {
  const { metadata, spec } = binding;
  // Of any generation since the last move, because the same edit may have been scheduled anew.
  const available = findCondition(binding, "Available");
  const isRunning =
    available?.status === "True" &&
    Date.parse(available.lastTransitionTime) + 1000 > updatedAt(binding);
  const mark = isRunning && { [FleetAnnotation.wasAvailable]: "true" };
  return client.replace(scopeOf(metadata).Binding, {
    metadata: { ...metadata, annotations: { ...metadata.annotations, ...mark } },
    spec: { ...spec, applyStrategy },
  });
}
