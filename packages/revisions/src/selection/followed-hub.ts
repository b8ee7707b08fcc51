import type { Discovery } from "@keelson/client";
import { changed, type Followed, type GoneContext } from "@keelson/runtime";
import {
  groupKindOf,
  jsonEqual,
  type KubeObject,
  type Resource,
  type Unstructured,
} from "@keelson/types";
import { bareMetadata } from "./bare-metadata.ts";
import { summaryOf } from "./fingerprint.ts";
import { queryFor, type Hub } from "./hub.ts";
import { isPropagated } from "./propagation.ts";
import { forgetKinds } from "./served-kinds.ts";

const summaries = {
  transform: summaryOf,
  // A write to the status leaves nothing else changed.
  predicate: changed<Unstructured>((object) => ({
    ...object,
    metadata: { ...object.metadata, resourceVersion: undefined },
  })),
};

// In the census these take the place of the labels.
const LEFT_OUT = { "left-out": "true" };
const PLACEABLE = { "left-out": "false" };

const census = {
  metadataOnly: true,
  transform(object: KubeObject): KubeObject {
    const bare = bareMetadata(object);
    const labels = isPropagated(object) ? PLACEABLE : LEFT_OUT;
    return { ...bare, metadata: { ...bare.metadata, labels } };
  },
  predicate: changed(({ metadata }) => metadata.labels),
};

/**
 * The hub through watches, so that a change to the selection wakes the object being reconciled.
 * It gives summaries, not whole objects.
 *
 * A watch for every kind in every selected namespace would be thousands, and one for every kind
 * would receive the whole hub. So a census of names tells which kinds a namespace has, and only
 * those are watched in full.
 */
export function followedHub(context: GoneContext, kinds: Discovery): Hub {
  const censuses = new Map<Resource, Promise<Followed<KubeObject>>>();

  const follow: GoneContext["follow"] = (kind, options) =>
    context.follow(kind, options).catch((error: unknown) => {
      // The kind may be gone since discovery listed it.
      forgetKinds(context.cluster);
      throw error;
    });

  return {
    kinds: () => Promise.resolve(kinds),

    async objects(kind, filter) {
      if (groupKindOf(kind) !== "/Namespace") {
        return (await follow(kind, { ...queryFor(filter), ...summaries })).list();
      }
      // Namespaces are small and most placements select one, so all share a watch.
      const namespaces = await follow(kind, summaries);
      if (!filter.name) return namespaces.list({ labelSelector: filter.labelSelector });
      const named = namespaces.get(filter.name);
      return named ? [named] : [];
    },

    async isOccupied(kind, namespace) {
      const names = censuses.getOrInsertComputed(kind, () =>
        follow<Resource<KubeObject>>(kind, census),
      );
      return (await names)
        .list({ namespace })
        .some(({ metadata }) => jsonEqual(metadata.labels, PLACEABLE));
    },
  };
}
