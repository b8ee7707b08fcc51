import { hash } from "node:crypto";
import { RETAINED_BY, type Release } from "@keelson/revisions";
import { defineIndex, type GoneContext } from "@keelson/runtime";
import { keyOf, type AnyResource, type KubeObject, type ObjectRef } from "@keelson/types";
import {
  ClusterResourceOverrideSnapshot,
  ClusterResourceSnapshot,
  ResourceOverrideSnapshot,
  ResourceSnapshot,
} from "@keelson/types/fleet";

/** What keeps snapshots from being pruned: a placement's rollout policy, or a staged run. */
export interface Holder extends ObjectRef {
  readonly role: "rollout" | "run";
}

/** The holders of one role that an object's annotations name. */
export function holdersOf({ metadata }: KubeObject, role: Holder["role"]): ObjectRef[] {
  return Object.entries(metadata.annotations ?? {})
    .filter(([key]) => key.startsWith(`${RETAINED_BY}${role}-`))
    .map(([, value]) => {
      const [name = "", namespace] = value.split("/").reverse();
      return { name, namespace };
    });
}

const byHolder = (kind: AnyResource) =>
  defineIndex(kind, ({ metadata }) =>
    Object.keys(metadata.annotations ?? {}).filter((key) => key.startsWith(RETAINED_BY)),
  );

const OVERRIDE_INDEXES = [ClusterResourceOverrideSnapshot, ResourceOverrideSnapshot].map(byHolder);
const CLUSTER_INDEXES = [byHolder(ClusterResourceSnapshot), ...OVERRIDE_INDEXES];
const NAMESPACED_INDEXES = [byHolder(ResourceSnapshot), ...OVERRIDE_INDEXES];

/** Keeps exactly these releases' snapshots for a holder, and lets go of those that it kept before. */
export async function retain(
  { cache, client }: Pick<GoneContext, "cache" | "client">,
  holder: Holder,
  releases: readonly Release[],
): Promise<void> {
  // Names are longer than an annotation's key may be.
  const key = `${RETAINED_BY}${holder.role}-${hash("sha256", keyOf(holder)).slice(0, 16)}`;
  const wanted = releases.flatMap((release) => [
    ...release.snapshots.slice(0, 1),
    ...release.overrides,
  ]);
  for (const index of holder.namespace ? NAMESPACED_INDEXES : CLUSTER_INDEXES) {
    const mark = ({ metadata }: KubeObject, value: string | null) =>
      client.patch(index.resource, metadata, { metadata: { annotations: { [key]: value } } });
    const toKeep = new Map(
      wanted
        .filter(({ kind }) => kind === index.resource.kind)
        .map((snapshot) => [keyOf(snapshot.metadata), snapshot]),
    );
    const toRelease = cache
      .lookup(index, key)
      .filter(({ metadata }) => !toKeep.delete(keyOf(metadata)));
    for (const snapshot of toKeep.values()) await mark(snapshot, keyOf(holder));
    for (const snapshot of toRelease) await mark(snapshot, null);
  }
}
