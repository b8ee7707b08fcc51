import { isForbidden, UnknownKindError, type Client } from "@keelson/client";
import {
  desiredRevision,
  InvalidSelectorsError,
  isCurrent,
  latestRelease,
  listedHub,
  selectResources,
  type Hub,
  type Reader,
} from "@keelson/revisions";
import { hashOf, mapConcurrently } from "@keelson/runtime";
import {
  controllerOf,
  describeObject,
  fieldAt,
  findCondition,
  type OwnerReference,
  type Unstructured,
} from "@keelson/types";
import {
  belongingTo,
  FleetAnnotation,
  MemberCluster,
  scopeOf,
  type Placement,
} from "@keelson/types/fleet";
import { isStaged } from "../policy/rules.ts";
import { runsOf } from "../staged/kinds.ts";
import { selectionOptionsFor } from "./read.ts";

type Owner = OwnerReference & { readonly namespace?: string };

/** What a placement selects right now, and the hub objects whose controllers make parts of it. */
async function selectLive(client: Client, reader: Reader, placement: Placement) {
  const listed = listedHub(client);
  const ownerOf = new Map<string, Owner>();
  const hub: Hub = {
    ...listed,
    async objects(kind, filter) {
      const objects = await listed.objects(kind, filter);
      for (const object of objects) {
        const owner = controllerOf(object);
        const { namespace } = object.metadata;
        if (owner) ownerOf.set(describeObject(object), { ...owner, namespace });
      }
      return objects;
    },
  };
  const options = selectionOptionsFor(reader, placement.metadata);
  const objects = await selectResources(hub, placement, options);
  const owners = objects.flatMap((object) => ownerOf.get(describeObject(object)) ?? []);
  return {
    hash: hashOf(objects),
    owners: [...new Map(owners.map((owner) => [owner.uid, owner])).values()],
  };
}

/** The owner, if it says that its controller has not seen its latest edit. */
async function lagging(client: Client, owner: Owner): Promise<Unstructured | undefined> {
  try {
    const kind = await client.resolve(owner);
    const namespace = kind.namespaced ? owner.namespace : undefined;
    const object = await client.find(kind, { name: owner.name, namespace });
    const observed =
      fieldAt(object, ["status", "observedGeneration"]) ??
      fieldAt(findCondition(object, "Ready"), ["observedGeneration"]);
    return typeof observed === "number" && observed < (object?.metadata.generation ?? 0)
      ? object
      : undefined;
  } catch (error) {
    if (isForbidden(error) || error instanceof UnknownKindError) return undefined;
    throw error;
  }
}

/** Whether the last run took the hub's overrides as they are now. */
function hasRunOverrides(reader: Reader, { metadata }: Placement, resourceIndex?: string): boolean {
  const release = latestRelease(reader, metadata, { resourceIndex });
  const bound = reader
    .list(scopeOf(metadata).Binding, belongingTo(metadata))
    .filter(({ spec }) => spec.state === "Bound");
  return bound.every((binding) => {
    const member = reader.get(MemberCluster, { name: binding.spec.targetCluster });
    return !member || (release && isCurrent(binding, desiredRevision(release, member.metadata)));
  });
}

/**
 * Says what the hub holds that no snapshot has yet, if anything. Until that is gone, all that the
 * bindings report is about the revision from before the edit.
 */
export async function pendingEdit(
  client: Client,
  reader: Reader,
  placement: Placement,
): Promise<string | undefined> {
  const [run] = isStaged(placement) ? runsOf(reader, placement.metadata) : [];
  // A run that names its snapshot is not meant to match the hub.
  if (run?.spec.resourceSnapshotIndex) return undefined;
  try {
    const first = await selectLive(client, reader, placement);
    const laggards = await mapConcurrently(first.owners, (owner) => lagging(client, owner));
    const laggard = laggards.find(Boolean);
    if (laggard) return `the latest edit of ${describeObject(laggard)} has not been reconciled yet`;
    // An owner that has only just caught up changed its children after the first reading.
    const { hash } = first.owners.length > 0 ? await selectLive(client, reader, placement) : first;
    const resourceIndex = run?.status?.resourceSnapshotIndexUsed;
    const master = latestRelease(reader, placement.metadata, { resourceIndex })?.snapshots[0];
    const isSame = master?.metadata.annotations?.[FleetAnnotation.resourceHash] === hash;
    if (!run) return isSame ? undefined : "the hub's latest edit has no snapshot yet";
    return isSame && hasRunOverrides(reader, placement, resourceIndex)
      ? undefined
      : `the hub has changed since run ${run.metadata.name}, and no run rolls that out`;
  } catch (error) {
    if (error instanceof InvalidSelectorsError) return `the placement is invalid: ${error.message}`;
    throw error;
  }
}
