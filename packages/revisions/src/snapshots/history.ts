import { hashOf, type GoneContext } from "@keelson/runtime";
import {
  controllerReferenceTo,
  CustomResourceDefinition,
  type KubeObject,
  type Unstructured,
} from "@keelson/types";
import {
  belongingTo,
  scopeOf,
  type AnyResourceSnapshot,
  type Binding,
  type Placement,
} from "@keelson/types/fleet";
import type { Reader } from "../reader.ts";
import { demote, discard, isRetained } from "../retention.ts";
import { fingerprintOf } from "../selection/fingerprint.ts";
import { listedHub } from "../selection/hub.ts";
import type { SelectionOptions } from "../selection/propagation.ts";
import { selectResources } from "../selection/select.ts";
import type { ServedKinds } from "../selection/served-kinds.ts";
import { assertNoKindLost, definitionsRecord, knowsDefinitions } from "./lost-kinds.ts";
import {
  isMaster,
  mastersOf,
  partsOf,
  resourceIndexOf,
  selectionHashOf,
  splitIntoParts,
} from "./parts.ts";

type Store = Pick<GoneContext, "cache" | "client">;

const FINGERPRINT = "keelson.dev/fingerprint";
const SELECTED_WITH = "keelson.dev/selection-options";

/** The operator's options when it made this master, so that a client can select as it does. */
export function selectionOptionsOf({ metadata }: KubeObject): SelectionOptions | undefined {
  const recorded = metadata.annotations?.[SELECTED_WITH];
  return recorded ? (JSON.parse(recorded) as SelectionOptions) : undefined;
}

/** The outlines of what a placement's newest snapshot holds. */
export function lastSelected(reader: Reader, { metadata }: Placement): Unstructured[] {
  const [latest] = mastersOf(reader, metadata);
  return reader
    .list(scopeOf(metadata).ResourceSnapshot, belongingTo(metadata))
    .filter((part) => latest && resourceIndexOf(part) === resourceIndexOf(latest))
    .flatMap(({ spec }) => spec.selectedResources);
}

/** A placement's newest master, if it is complete and holds the selection with this fingerprint. */
export function snapshotHolding(reader: Reader, { metadata }: Placement, fingerprint: string) {
  const [latest] = mastersOf(reader, metadata);
  return latest?.metadata.annotations?.[FINGERPRINT] === fingerprint
    ? partsOf(reader, metadata, latest)?.[0]
    : undefined;
}

/**
 * Stores a selection under the next index, unless the newest snapshot has it. Gives the master.
 * `served` must have been read before the objects. Throws a `KindLostError`.
 */
export async function recordSelection(
  { cache, client }: Store,
  placement: Placement,
  { objects, served }: { objects: readonly Unstructured[]; served: ServedKinds },
  { operatorNamespace, skippedNamespaces, skippedApis, allowedApis }: SelectionOptions,
): Promise<AnyResourceSnapshot> {
  const fingerprint = fingerprintOf(objects);
  const existing = snapshotHolding(cache, placement, fingerprint);
  const { ResourceSnapshot } = scopeOf(placement.metadata);
  const definitions = definitionsRecord(objects, served);
  if (existing) {
    if (knowsDefinitions(existing, served)) return existing;
    // All its objects are back under a new CRD.
    const metadata = { annotations: definitions };
    return client.patch(ResourceSnapshot, existing.metadata, { metadata });
  }
  const [latest] = mastersOf(cache, placement.metadata);
  if (latest) {
    const before = lastSelected(cache, placement);
    await assertNoKindLost({ placement, master: latest, before, after: objects }, served, client);
  }

  const hash = hashOf(objects);
  const stored = cache.list(ResourceSnapshot, belongingTo(placement.metadata));
  const top = Math.max(-1, ...stored.map(resourceIndexOf));
  const atTop = stored.filter((part) => resourceIndexOf(part) === top);
  const isInterrupted =
    top >= 0 && atTop.every((part) => !isMaster(part) && selectionHashOf(part) === hash);
  // A name that a binding still holds must not come to mean other contents, if its snapshot is lost.
  const named = cache
    .list(scopeOf(placement.metadata).Binding, belongingTo(placement.metadata))
    .map(({ spec }) => Number(/-(\d+)-snapshot$/.exec(spec.resourceSnapshotName ?? "")?.[1] ?? -1));
  const index = isInterrupted ? top : Math.max(top, ...named) + 1;
  const [master, ...extras] = splitIntoParts(placement.metadata, { index, hash, objects });

  const ownerReferences = [controllerReferenceTo(placement)];
  for (const part of extras) {
    if (cache.get(ResourceSnapshot, part.metadata)) continue;
    await client.create(ResourceSnapshot, {
      ...part,
      metadata: { ...part.metadata, ownerReferences },
    });
  }
  // The master comes last, so whoever sees it can see its parts.
  const options = { operatorNamespace, skippedNamespaces, skippedApis, allowedApis };
  const annotations = {
    ...master.metadata.annotations,
    ...definitions,
    [FINGERPRINT]: fingerprint,
    [SELECTED_WITH]: JSON.stringify(options),
  };
  const created = await client.create(ResourceSnapshot, {
    ...master,
    metadata: { ...master.metadata, annotations, ownerReferences },
  });
  await demote(client, ResourceSnapshot, stored);
  return created;
}

/** Deletes the snapshots beyond the history limit that nothing needs, and stray parts. */
export async function pruneHistory({ cache, client }: Store, { metadata, spec }: Placement) {
  const { ResourceSnapshot, Binding } = scopeOf(metadata);
  const masters = mastersOf(cache, metadata);
  const [latest] = masters;
  if (!latest) return;
  // In case the process stopped just after it made the newest.
  await demote(client, ResourceSnapshot, masters.slice(1));

  for (const master of masters.slice(spec.revisionHistoryLimit)) {
    const isNamed = (binding: Binding) =>
      binding.spec.resourceSnapshotName === master.metadata.name;
    if (isRetained(master) || cache.list(Binding, belongingTo(metadata)).some(isNamed)) continue;
    await discard(client, ResourceSnapshot, master);
  }
  const kept = new Set(mastersOf(cache, metadata).map(resourceIndexOf));
  for (const part of cache.list(ResourceSnapshot, belongingTo(metadata))) {
    const index = resourceIndexOf(part);
    if (index < resourceIndexOf(latest) && !kept.has(index)) {
      await client.delete(ResourceSnapshot, part.metadata);
    }
  }
}

/** Snapshots what a placement selects at this moment, with no quiet period. Gives the master. */
export async function snapshotNow(
  placement: Placement,
  context: Store,
  options: SelectionOptions,
): Promise<AnyResourceSnapshot> {
  const previous = () => lastSelected(context.cache, placement);
  const listed = listedHub(context.client);
  const [discovery, { items: definitions }] = await Promise.all([
    listed.kinds(),
    context.client.list(CustomResourceDefinition, { metadataOnly: true }),
  ]);
  const hub = { ...listed, kinds: () => Promise.resolve(discovery) };
  const objects = await selectResources(hub, placement, { ...options, previous });
  const served = { ...discovery, definitions };
  return recordSelection(context, placement, { objects, served }, options);
}
