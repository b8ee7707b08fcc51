import type { GoneContext } from "@keelson/runtime";
import {
  CustomResourceDefinition,
  jsonEqual,
  qualifiedName,
  type KubeObject,
} from "@keelson/types";
import {
  MemberCluster,
  WORK_ANNOTATIONS,
  placementOf,
  scopeOf,
  workProgress,
  type Binding,
  type Placement,
  type Work,
} from "@keelson/types/fleet";
import { DELETE_STRATEGY, direct, directivesOf, withdraw } from "./directives.ts";
import { reportedTypes } from "./status.ts";
import { worksOf } from "./works.ts";

const CACHE_LAG_MS = 100;

/** Deletes the Works that a binding no longer needs, once `current` has taken over their objects. */
export async function removeOutdated(
  binding: Binding,
  current: readonly Work[],
  { cache, client }: GoneContext,
): Promise<void> {
  const [type] = reportedTypes(binding);
  if (!current.every((work) => workProgress(work, type) === "done")) return;
  const needed = new Set(current.map(({ metadata }) => metadata.name));
  for (const work of worksOf(cache, binding)) {
    // Under skip the member would leave the objects, and nothing would remember to prune them.
    const isSkipped = work.metadata.annotations?.[WORK_ANNOTATIONS.policy] === "skip";
    if (needed.has(work.metadata.name) || isSkipped) continue;
    await withdraw(client, work, { abandon: type === "DiffReported" });
  }
}

const intentOf = (placement: KubeObject | undefined) =>
  placement && [placement.metadata.generation, placement.metadata.annotations];

// A foreground deletion reaches the bindings at once, perhaps before the cache shows its cause.
async function isUpToDate(cached: Placement | undefined, binding: Binding, context: GoneContext) {
  const ref = placementOf(binding);
  if (!ref || cached?.metadata.deletionTimestamp) return true;
  const live = await context.client.find(scopeOf(ref).Placement, ref, { metadataOnly: true });
  return jsonEqual(intentOf(live), intentOf(cached));
}

/** Removing a CRD deletes every object of its kind, which says nothing about what should run. */
async function isLosingItsKind({ metadata }: Binding, { client }: GoneContext): Promise<boolean> {
  const { Placement, Binding } = scopeOf(metadata);
  const definitions = await Promise.all(
    [Placement, Binding].map((kind) =>
      client.find(CustomResourceDefinition, qualifiedName(kind), { metadataOnly: true }),
    ),
  );
  return definitions.some((crd) => !crd || crd.metadata.deletionTimestamp);
}

/** Deletes the Works of a binding that is being deleted. Tells whether they are gone. */
export async function removeAll(binding: Binding, context: GoneContext): Promise<boolean> {
  const { cache, client } = context;
  const remaining = () =>
    worksOf(cache, binding).filter((work) => !work.metadata.deletionTimestamp);
  const ref = placementOf(binding);
  const placement = ref && cache.get(scopeOf(ref).Placement, ref);
  const cluster = cache.get(MemberCluster, binding.spec.targetCluster);

  if (remaining().length > 0 && (await isLosingItsKind(binding, context))) return true;
  if (remaining().length > 0 && !(await isUpToDate(placement, binding, context))) {
    context.requeueAfter(CACHE_LAG_MS);
    return false;
  }
  for (const work of remaining()) {
    if (placement) await direct(client, work, directivesOf(placement, context));
  }
  const isLeaving = !cluster || !!cluster.metadata.deletionTimestamp;
  const isPlacementDeleted = !placement || !!placement.metadata.deletionTimestamp;
  for (const work of remaining()) {
    const abandons = isPlacementDeleted && !!work.metadata.annotations?.[DELETE_STRATEGY];
    await withdraw(client, work, { abandon: isLeaving || abandons });
  }
  return !cluster || worksOf(cache, binding).length === 0;
}
