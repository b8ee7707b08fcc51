import { hashOf } from "@keelson/runtime";
import { compareBytewise, type ObjectRef, type Unstructured } from "@keelson/types";
import {
  ClusterResourceOverrideSnapshot,
  ResourceOverrideSnapshot,
  scopeOf,
  type AnyOverride,
  type AnyOverrideSnapshot,
} from "@keelson/types/fleet";
import { currentSnapshotOf, overridesInForce, snapshotOf } from "./overrides/history.ts";
import { isForPlacement, selectedKeys, targetKeysOf } from "./overrides/targets.ts";
import type { Reader } from "./reader.ts";
import { placedObjects } from "./snapshots/outline.ts";
import {
  mastersOf,
  partsOf,
  resourceIndexOf,
  splitIntoParts,
  type SnapshotParts,
} from "./snapshots/parts.ts";

/** One version of a placement, for all its clusters: its resources and their overrides. */
export interface Release {
  readonly placement: ObjectRef;
  /** The index of the resource snapshot. */
  readonly index: number;
  readonly snapshots: SnapshotParts;
  /** In the order of application. */
  readonly overrides: readonly AnyOverrideSnapshot[];
}

/** Names snapshots as a binding's spec does. */
export interface SnapshotNames {
  readonly resourceSnapshotName: string;
  readonly clusterResourceOverrideSnapshots: readonly string[];
  readonly resourceOverrideSnapshots: readonly Required<ObjectRef>[];
}

const inOrderOfApplication = (
  { metadata: a }: AnyOverrideSnapshot,
  { metadata: b }: AnyOverrideSnapshot,
) => compareBytewise(a.namespace ?? "", b.namespace ?? "") || compareBytewise(a.name, b.name);

function releaseOf(
  { name, namespace }: ObjectRef,
  snapshots: SnapshotParts,
  overrides: readonly (AnyOverrideSnapshot | undefined)[],
): Release | undefined {
  if (!overrides.every((override) => override !== undefined)) return undefined;
  return {
    placement: { name, namespace },
    index: resourceIndexOf(snapshots[0]),
    snapshots,
    overrides: overrides.toSorted(inOrderOfApplication),
  };
}

function affecting(
  overrides: readonly AnyOverride[],
  placement: ObjectRef,
  snapshots: SnapshotParts,
): AnyOverride[] {
  const candidates = overrides.filter(
    ({ metadata, spec }) =>
      !metadata.deletionTimestamp && isForPlacement(spec, metadata.namespace, placement),
  );
  if (candidates.length === 0) return [];
  const placed = new Set(placedObjects(snapshots).flatMap(targetKeysOf));
  return candidates.filter(({ metadata, spec }) =>
    selectedKeys(spec, metadata.namespace).some((key) => placed.has(key)),
  );
}

/**
 * The newest resource snapshot, or the one with `resourceIndex`, under today's overrides. It is
 * `undefined` while any snapshot that it needs is missing, so that none is ever left out.
 */
export function latestRelease(
  reader: Reader,
  placement: ObjectRef,
  { resourceIndex }: { readonly resourceIndex?: number | string } = {},
): Release | undefined {
  const master = mastersOf(reader, placement).find(
    (item) => resourceIndex === undefined || `${resourceIndexOf(item)}` === `${resourceIndex}`,
  );
  const snapshots = partsOf(reader, placement, master);
  if (!snapshots) return undefined;
  const overrides = overridesInForce(reader, placement.namespace);
  const current = affecting(overrides, placement, snapshots).map((override) =>
    currentSnapshotOf(reader, override),
  );
  return releaseOf(placement, snapshots, current);
}

/** The release made of exactly these snapshots, or `undefined` if one is missing. */
export function namedRelease(
  reader: Reader,
  placement: ObjectRef,
  names: Partial<SnapshotNames>,
): Release | undefined {
  const { clusterResourceOverrideSnapshots = [], resourceOverrideSnapshots = [] } = names;
  if (!names.resourceSnapshotName) return undefined;
  const master = reader.get(scopeOf(placement).ResourceSnapshot, {
    name: names.resourceSnapshotName,
    namespace: placement.namespace,
  });
  const snapshots = partsOf(reader, placement, master);
  if (!snapshots) return undefined;
  return releaseOf(placement, snapshots, [
    ...clusterResourceOverrideSnapshots.map((name) =>
      reader.get(ClusterResourceOverrideSnapshot, { name }),
    ),
    ...resourceOverrideSnapshots.map((ref) => reader.get(ResourceOverrideSnapshot, ref)),
  ]);
}

/** The release that these objects and overrides would make. Nothing of it is stored. */
export function previewRelease(
  placement: ObjectRef,
  objects: readonly Unstructured[],
  overrides: readonly AnyOverride[],
): Release {
  const snapshots = splitIntoParts(placement, { index: 0, hash: hashOf(objects), objects });
  const recorded = affecting(overrides, placement, snapshots).map((item) => snapshotOf(item, 0));
  return { placement, index: 0, snapshots, overrides: recorded.sort(inOrderOfApplication) };
}

/** The names of a release's snapshots. */
export function namesOf({ snapshots, overrides }: Release): SnapshotNames {
  const refs = overrides.map(({ metadata }) => metadata);
  return {
    resourceSnapshotName: snapshots[0].metadata.name,
    clusterResourceOverrideSnapshots: refs.flatMap(({ name, namespace }) =>
      namespace ? [] : name,
    ),
    resourceOverrideSnapshots: refs.flatMap(({ name, namespace }) =>
      namespace ? { name, namespace } : [],
    ),
  };
}
