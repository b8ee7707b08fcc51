import { hashOf } from "@keelson/runtime";
import {
  describeObject,
  jsonEqual,
  keyOf,
  type KubeObject,
  type ObjectRef,
  type Resource,
} from "@keelson/types";
import {
  ClusterResourceOverride,
  ClusterResourceOverrideSnapshot,
  FleetLabel,
  ResourceOverride,
  ResourceOverrideSnapshot,
  type AnyOverride,
  type AnyOverrideSnapshot,
} from "@keelson/types/fleet";
import type { Reader } from "../reader.ts";

/** An override kind and the kind of its snapshots. */
export interface OverrideKinds {
  readonly Override: Resource<AnyOverride>;
  readonly Snapshot: Resource<AnyOverrideSnapshot>;
}

/** The kinds of the overrides that live in a namespace, or in none. */
export function overrideKinds(namespaced: boolean): OverrideKinds {
  return (
    namespaced
      ? { Override: ResourceOverride, Snapshot: ResourceOverrideSnapshot }
      : { Override: ClusterResourceOverride, Snapshot: ClusterResourceOverrideSnapshot }
  ) as OverrideKinds;
}

/** An override snapshot's place in its override's history. */
export function overrideIndexOf({ metadata }: KubeObject): number {
  return Number(metadata.labels?.[FleetLabel.overrideIndex] ?? -1);
}

/** An override's snapshots, newest first. */
export function historyOf(reader: Reader, { name, namespace }: ObjectRef): AnyOverrideSnapshot[] {
  const filter = { namespace, labels: { [FleetLabel.override]: name } };
  return reader
    .list(overrideKinds(!!namespace).Snapshot, filter)
    .toSorted((a, b) => overrideIndexOf(b) - overrideIndexOf(a));
}

/** The snapshot of an override as it is now, unless that is still to be made. */
export function currentSnapshotOf(
  reader: Reader,
  override: AnyOverride,
): AnyOverrideSnapshot | undefined {
  const [newest] = historyOf(reader, override.metadata);
  return jsonEqual(newest?.spec.overrideSpec, override.spec) ? newest : undefined;
}

/**
 * The overrides that can apply to a placement in this namespace, or in none. One that is deleted
 * stays in force, as its latest snapshot has it, until its controller takes that snapshot back.
 */
export function overridesInForce(reader: Reader, namespace: string | undefined): AnyOverride[] {
  return [false, true].flatMap((namespaced) => {
    const { Override, Snapshot } = overrideKinds(namespaced);
    const home = namespaced ? namespace : undefined;
    const recorded = reader
      .list(Snapshot, { namespace: home, labels: { [FleetLabel.isLatest]: "true" } })
      .map(recordedBy);
    const live = reader
      .list(Override, { namespace: home })
      .filter(({ metadata }) => !metadata.deletionTimestamp);
    return [
      ...new Map([...recorded, ...live].map((item) => [keyOf(item.metadata), item])).values(),
    ];
  });
}

function recordedBy({ metadata, spec }: AnyOverrideSnapshot): AnyOverride {
  const { namespace } = metadata;
  const { apiVersion, kind } = overrideKinds(!!namespace).Override;
  const name = metadata.labels?.[FleetLabel.override] ?? metadata.name;
  return {
    apiVersion,
    kind,
    metadata: { name, namespace },
    spec: spec.overrideSpec,
  } as AnyOverride;
}

/** The snapshot that records an override under this index. */
export function snapshotOf({ metadata, spec }: AnyOverride, index: number): AnyOverrideSnapshot {
  const { name, namespace } = metadata;
  const { apiVersion, kind } = overrideKinds(!!namespace).Snapshot;
  const labels = {
    [FleetLabel.override]: name,
    [FleetLabel.overrideIndex]: `${index}`,
    [FleetLabel.isLatest]: "true",
  };
  return {
    apiVersion,
    kind,
    metadata: { name: `${name}-${index}`, namespace, labels },
    spec: { overrideSpec: spec, overrideHash: hashOf(spec) },
  } as AnyOverrideSnapshot;
}

/** The override that a snapshot records, as messages name it. */
export function describeOverride(snapshot: AnyOverrideSnapshot): string {
  return describeObject(recordedBy(snapshot));
}
