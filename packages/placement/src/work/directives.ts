import type { Client } from "@keelson/client";
import type { GoneContext } from "@keelson/runtime";
import { Namespace } from "@keelson/types/builtin";
import { WORK_ANNOTATIONS, Work, type Placement } from "@keelson/types/fleet";

/** Keeps a placement's Abandon on record, in case the placement is gone before its bindings. */
export const DELETE_STRATEGY = "keelson.dev/delete-strategy";

/** Annotations that tell a member how to treat a Work. `undefined` means that one is absent. */
export type Directives = { readonly [annotation: string]: string | undefined };

/** What a placement's reconcile policy and delete strategy put on each of its Works. */
export function directivesOf(placement: Placement, { cache, manager }: GoneContext): Directives {
  const { namespace } = placement.metadata;
  const home = namespace ? cache.get(Namespace, namespace) : undefined;
  const decision = manager.policies.resolve(placement, home);
  if (!decision) throw new Error(`waiting to read the reconcile policy of Namespace ${namespace}`);
  const abandons = placement.spec.strategy?.deleteStrategy?.propagationPolicy === "Abandon";
  return {
    [WORK_ANNOTATIONS.policy]: decision.policy === "manage" ? undefined : decision.policy,
    [DELETE_STRATEGY]: abandons ? "Abandon" : undefined,
  };
}

/** Gives a Work these directives, if it lacks any. Resolves to its metadata afterwards. */
export async function direct(client: Client, { metadata }: Work, directives: Directives) {
  const changes = Object.entries(directives)
    .filter(([key, value]) => metadata.annotations?.[key] !== value)
    .map(([key, value]) => [key, value ?? null] as const);
  if (changes.length === 0) return metadata;
  const annotations = Object.fromEntries(changes);
  return (await client.patch(Work, metadata, { metadata: { annotations } })).metadata;
}

/** Deletes a Work. With `abandon`, what it placed stays on the member. */
export async function withdraw(client: Client, work: Work, { abandon }: { abandon: boolean }) {
  if (work.metadata.deletionTimestamp) return;
  const directives = { [WORK_ANNOTATIONS.abandon]: abandon ? "true" : undefined };
  const { finalizers, resourceVersion } = await direct(client, work, directives);
  // Otherwise the API server overlooks a finalizer that the member adds during the delete, and the
  // member goes on to place objects that nothing will ever remove.
  const preconditions = finalizers?.length ? undefined : { resourceVersion };
  await client.delete(Work, work.metadata, { preconditions });
}
