import { hashOf, DETACHED_FROM_ANNOTATION } from "@keelson/runtime";
import type { Unstructured } from "@keelson/types";
import { bareMetadata } from "./bare-metadata.ts";
import { strip } from "./strip.ts";

/** What decides whether an object is selected, and a `digest` in place of the rest. */
export function summaryOf(object: Unstructured): Unstructured {
  const bare = bareMetadata(object);
  const { labels, ownerReferences } = object.metadata;
  const formerOwner = object.metadata.annotations?.[DETACHED_FROM_ANNOTATION];
  const annotations = formerOwner ? { [DETACHED_FROM_ANNOTATION]: formerOwner } : undefined;
  return {
    ...bare,
    metadata: { ...bare.metadata, labels, annotations, ownerReferences },
    type: object.kind === "Secret" ? object.type : undefined,
    digest: hashOf(strip(object)),
  };
}

const combine = (digests: string[]) => hashOf(digests.sort().join());

/** Stands for a selection, given its stripped objects. */
export const fingerprintOf = (objects: readonly Unstructured[]): string =>
  combine(objects.map(hashOf));

/** The same fingerprint, from the summaries of those objects. */
export const fingerprintOfSummaries = (summaries: readonly Unstructured[]): string =>
  combine(summaries.map(({ digest }) => digest as string));
