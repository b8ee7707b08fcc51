import type { Client } from "@keelson/client";
import { withRevision } from "@keelson/revisions";
import { scopeOf, type ApplyStrategy } from "@keelson/types/fleet";
import pMap from "p-map";
import { UPDATED_AT_ANNOTATION } from "./plan/health.ts";
import type { ClusterView } from "./plan/observe.ts";

const PARALLEL_WRITES = 32;

/** Tries every write and waits for all, so that the next round knows of each. Throws the first error. */
export async function writeAll<T>(
  items: readonly T[],
  write: (item: T) => Promise<unknown>,
): Promise<void> {
  try {
    await pMap(items, write, { concurrency: PARALLEL_WRITES, stopOnError: false });
  } catch (error) {
    throw error instanceof AggregateError ? error.errors[0] : error;
  }
}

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
