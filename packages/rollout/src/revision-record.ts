import { hash } from "node:crypto";
import { namedRelease, namesOf, type Reader, type Release } from "@keelson/revisions";
import { keyOf, type ObjectRef } from "@keelson/types";
import type { RevisionRecord } from "./policy/kinds.ts";

/** A release by name. Its id changes exactly when its resources or any of its overrides do. */
export function recordOf(release: Release): RevisionRecord {
  const overrides = release.overrides
    .map(({ metadata, spec }) => `${keyOf(metadata)}=${spec.overrideHash}`)
    .sort();
  const digest = overrides.length > 0 ? `-${hash("sha256", overrides.join()).slice(0, 6)}` : "";
  return { id: `${release.index}${digest}`, ...namesOf(release) };
}

/** The release that a record names, if all its snapshots exist and are the placement's to use. */
export function releaseOf(
  reader: Reader,
  placement: ObjectRef,
  record: RevisionRecord | undefined,
): Release | undefined {
  const isForeign =
    placement.namespace &&
    record?.resourceOverrideSnapshots.some(({ namespace }) => namespace !== placement.namespace);
  return record && !isForeign ? namedRelease(reader, placement, record) : undefined;
}

/** The release of a resource snapshot under all the overrides that any of these clusters has. */
export function releaseAcross(
  reader: Reader,
  placement: ObjectRef,
  resourceSnapshotName: string | undefined,
  clusters: readonly Partial<RevisionRecord>[],
): Release | undefined {
  const clusterWide = clusters.flatMap((names) => names.clusterResourceOverrideSnapshots ?? []);
  const namespaced = clusters.flatMap((names) => names.resourceOverrideSnapshots ?? []);
  return namedRelease(reader, placement, {
    resourceSnapshotName,
    clusterResourceOverrideSnapshots: [...new Set(clusterWide)],
    resourceOverrideSnapshots: [...new Map(namespaced.map((ref) => [keyOf(ref), ref])).values()],
  });
}
