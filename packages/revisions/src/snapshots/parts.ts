import { stringifyJson, type KubeObject, type ObjectRef, type Unstructured } from "@keelson/types";
import {
  FleetAnnotation,
  FleetLabel,
  belongingTo,
  scopeOf,
  type AnyResourceSnapshot,
} from "@keelson/types/fleet";
import { isEnvelope } from "../envelopes.ts";
import type { Reader } from "../reader.ts";

const MAX_PART_BYTES = 800 * 1024;
/** A member records each object of a part, in more bytes than a small object itself takes. */
const MAX_PART_OBJECTS = 1000;

/** On an extra part: its master's hash, so that the remains of another attempt never pass for it. */
const PART_OF = "keelson.dev/part-of";

/** One revision of a placement's resources: the master snapshot, then any extra parts. */
export type SnapshotParts = readonly [AnyResourceSnapshot, ...AnyResourceSnapshot[]];

/** A resource snapshot's place in its placement's history. The highest is the latest. */
export function resourceIndexOf({ metadata }: KubeObject): number {
  return Number(metadata.labels?.[FleetLabel.resourceIndex] ?? -1);
}

/** The hash of the whole selection that a master or an extra part belongs to. */
export function selectionHashOf({ metadata: { annotations } }: KubeObject): string | undefined {
  return annotations?.[FleetAnnotation.resourceHash] ?? annotations?.[PART_OF];
}

/** Whether a resource snapshot is the first part of its revision. */
export function isMaster({ metadata }: KubeObject): boolean {
  return metadata.annotations?.[FleetAnnotation.resourceHash] !== undefined;
}

/** How many parts a master's revision has, itself included. */
export function partCountOf({ metadata }: KubeObject): number {
  return Number(metadata.annotations?.[FleetAnnotation.numberOfSnapshots]);
}

const partName = (placement: ObjectRef, index: number, part: number | "snapshot") =>
  `${placement.name}-${index}-${part}`;

/** A placement's master snapshots, newest first. */
export function mastersOf(reader: Reader, placement: ObjectRef): AnyResourceSnapshot[] {
  return reader
    .list(scopeOf(placement).ResourceSnapshot, belongingTo(placement))
    .filter(isMaster)
    .sort((a, b) => resourceIndexOf(b) - resourceIndexOf(a));
}

/** A master with its extra parts, or `undefined` unless every one is there. */
export function partsOf(
  reader: Reader,
  placement: ObjectRef,
  master: AnyResourceSnapshot | undefined,
): SnapshotParts | undefined {
  if (!master || master.metadata.labels?.[FleetLabel.placement] !== placement.name) return;
  const count = partCountOf(master);
  if (!(count >= 1)) return;
  const extras: AnyResourceSnapshot[] = [];
  while (extras.length < count - 1) {
    const name = partName(placement, resourceIndexOf(master), extras.length);
    const { namespace } = placement;
    const part = reader.get(scopeOf(placement).ResourceSnapshot, { name, namespace });
    // Parts that KubeFleet wrote carry no hash.
    const hash = part && selectionHashOf(part);
    if (!part || (hash && hash !== selectionHashOf(master))) return;
    extras.push(part);
  }
  return [master, ...extras];
}

function pack(objects: readonly Unstructured[]): Unstructured[][] {
  let part: Unstructured[] = [];
  const parts = [part];
  let bytes = 0;
  for (const object of objects) {
    const size = Buffer.byteLength(stringifyJson(object));
    if (part.length === MAX_PART_OBJECTS || (part.length > 0 && bytes + size > MAX_PART_BYTES)) {
      parts.push((part = []));
      bytes = 0;
    }
    part.push(object);
    bytes += size;
  }
  return parts;
}

/** The snapshots that hold a selection, each small enough to store. */
export function splitIntoParts(
  placement: ObjectRef,
  { index, hash, objects }: { index: number; hash: string; objects: readonly Unstructured[] },
): SnapshotParts {
  const { apiVersion, kind } = scopeOf(placement).ResourceSnapshot;
  const { namespace } = placement;
  const labels = { [FleetLabel.placement]: placement.name, [FleetLabel.resourceIndex]: `${index}` };
  const [first = [], ...rest] = pack(objects);
  const master = {
    apiVersion,
    kind,
    metadata: {
      name: partName(placement, index, "snapshot"),
      namespace,
      labels: { ...labels, [FleetLabel.isLatest]: "true" },
      annotations: {
        [FleetAnnotation.resourceHash]: hash,
        [FleetAnnotation.numberOfSnapshots]: `${rest.length + 1}`,
        [FleetAnnotation.numberOfEnvelopes]: `${objects.filter(isEnvelope).length}`,
      },
    },
    spec: { selectedResources: first },
  };
  const extras = rest.map((selectedResources, part) => ({
    apiVersion,
    kind,
    metadata: {
      name: partName(placement, index, part),
      namespace,
      labels,
      annotations: { [FleetAnnotation.subindex]: `${part}`, [PART_OF]: hash },
    },
    spec: { selectedResources },
  }));
  return [master, ...extras];
}
