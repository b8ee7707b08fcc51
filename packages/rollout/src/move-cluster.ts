import type { Client } from "@keelson/client";
import { withRevision } from "@keelson/revisions";
import { scopeOf, type ApplyStrategy } from "@keelson/types/fleet";
import { UPDATED_AT_ANNOTATION } from "./plan/health.ts";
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
  const { Binding } = scopeOf(binding.metadata);
  if (!desired) {
    const { uid, resourceVersion } = binding.metadata;
    return client.delete(Binding, binding.metadata, { preconditions: { uid, resourceVersion } });
  }
  const { metadata, spec } = withRevision(binding, desired);
  const annotations = {
    ...metadata.annotations,
    [UPDATED_AT_ANNOTATION]: new Date().toISOString(),
  };
  return client.replace(Binding, {
    metadata: { ...metadata, annotations },
    spec: { ...spec, applyStrategy },
  });
}
