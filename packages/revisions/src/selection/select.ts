import type { Discovery } from "@keelson/client";
import { DETACHED_FROM_ANNOTATION, isChildOf } from "@keelson/runtime";
import {
  groupKindOf,
  compareBytewise,
  controllerOf,
  describeObject,
  keyOf,
  parseApiVersion,
  type KubeObject,
  type Resource,
  type Unstructured,
} from "@keelson/types";
import { Service } from "@keelson/types/builtin";
import { applyWaveOf, type Placement } from "@keelson/types/fleet";
import { InvalidSelectorsError } from "../errors.ts";
import { firstRepeated } from "../identity.ts";
import type { Hub, ObjectFilter } from "./hub.ts";
import { isPropagated, isReservedNamespace, type SelectionOptions } from "./propagation.ts";
import { isPlaceable, queriesOf, type Query } from "./selectors.ts";
import { strip } from "./strip.ts";

/** Options of `selectResources`. */
export interface SelectOptions extends SelectionOptions {
  /** What the last snapshot holds. If discovery fails for one of its kinds, the selection fails. */
  readonly previous?: () => readonly KubeObject[];
}

async function read(hub: Hub, kind: Resource, filter: ObjectFilter): Promise<Unstructured[]> {
  const objects = (await hub.objects(kind, filter)).filter(isPropagated);
  if (groupKindOf(kind) !== "/Endpoints" || objects.length === 0) return objects;
  const services = await hub.objects(Service, { namespace: filter.namespace });
  const served = new Set(services.map(({ metadata }) => metadata.name));
  return objects.filter(({ metadata }) => !served.has(metadata.name));
}

function namespacedKinds({ resources, failed }: Discovery, options: SelectOptions): Resource[] {
  const kinds = resources.filter(
    (kind) => kind.namespaced && kind.preferred && isPlaceable(kind, options),
  );
  if (failed.length === 0) return kinds;
  // An API that is down stops only the placements that would lose objects by it.
  const known = new Set(resources.map(({ apiVersion, kind }) => `${apiVersion} ${kind}`));
  const lost = options
    .previous?.()
    .find(
      ({ apiVersion, kind }) => failed.includes(apiVersion) && !known.has(`${apiVersion} ${kind}`),
    );
  if (!lost) return kinds;
  throw new Error(`${lost.apiVersion} does not answer, and ${describeObject(lost)} is placed`);
}

async function resolve(hub: Hub, query: Query, discovery: Discovery, options: SelectOptions) {
  const { kind, filter, selectionScope, refusal } = query;
  const objects = await read(hub, kind, filter);
  if (!selectionScope) return objects;

  const names = objects.map(({ metadata }) => metadata.name);
  const reserved = names.find((name) => isReservedNamespace(name, options));
  if (reserved) throw refusal(`the namespace ${reserved} is reserved`);
  if (selectionScope === "NamespaceWithResourceSelectors" && names.length === 0) {
    throw refusal(`the namespace ${filter.name} does not exist`);
  }
  if (selectionScope !== "NamespaceWithResources") return objects;

  const contents = namespacedKinds(discovery, options).flatMap((inner) =>
    names.map(async (namespace) =>
      (await hub.isOccupied?.(inner, namespace)) === false ? [] : read(hub, inner, { namespace }),
    ),
  );
  return [objects, ...(await allOf(contents))].flat();
}

/** `Promise.all` that fails only once all have ended, so that no read outlives its reconcile. */
async function allOf<T>(promises: readonly Promise<T>[]): Promise<T[]> {
  await Promise.allSettled(promises);
  return Promise.all(promises);
}

// A member's own controller makes the children again, from the owner.
function withoutChildren(objects: readonly Unstructured[]): Unstructured[] {
  const byName = Map.groupBy(objects, ({ metadata }) => metadata.name);
  const byUid = new Set(objects.map(({ metadata }) => metadata.uid));
  return objects.filter((object) => {
    const owner = controllerOf(object);
    if (owner) return !byUid.has(owner.uid);
    const formerOwner = object.metadata.annotations?.[DETACHED_FROM_ANNOTATION]?.split("/").at(-1);
    return !formerOwner || !byName.get(formerOwner)?.some((other) => isChildOf(object, other));
  });
}

function inSnapshotOrder(objects: readonly Unstructured[]): Unstructured[] {
  const rank = ({ apiVersion, kind, metadata }: Unstructured) =>
    `${applyWaveOf({ ...parseApiVersion(apiVersion), kind })} ${apiVersion} ${kind} ${keyOf(metadata)}`;
  return objects
    .map((object) => ({ object, rank: rank(object) }))
    .sort((a, b) => compareBytewise(a.rank, b.rank))
    .map(({ object }) => object);
}

/** The objects that a placement selects, as `hub` gives them. */
export async function findSelected(
  hub: Hub,
  placement: Placement,
  options: SelectOptions,
): Promise<Unstructured[]> {
  const discovery = await hub.kinds();
  const queries = queriesOf(placement, discovery, options);
  const found = await allOf(queries.map((query) => resolve(hub, query, discovery, options)));
  const objects = found.flat();
  const repeated = firstRepeated(objects);
  if (!repeated) return withoutChildren(objects);
  throw new InvalidSelectorsError(
    `spec.resourceSelectors: ${describeObject(repeated)} is selected twice`,
  );
}

/**
 * What a placement selects, stripped and in an order that is always the same. Throws an
 * `InvalidSelectorsError`, or the error of a read that failed.
 */
export async function selectResources(
  hub: Hub,
  placement: Placement,
  options: SelectOptions,
): Promise<Unstructured[]> {
  return inSnapshotOrder(await findSelected(hub, placement, options)).map(strip);
}
