import { parseApiVersion, type KubeObject, type Unstructured } from "@keelson/types";
import type { AnyResourceSnapshot, ResourceIdentifier } from "@keelson/types/fleet";
import { entriesOf, isEnvelope } from "../envelopes.ts";

function outlineOf(object: Unstructured): Unstructured {
  const { apiVersion, kind, metadata } = object;
  const { name, namespace } = metadata;
  const outline = { apiVersion, kind, metadata: namespace ? { name, namespace } : { name } };
  if (!isEnvelope(object)) return outline;
  const entries = entriesOf(object).map(([key, inner]) => [key, outlineOf(inner)] as const);
  return { ...outline, data: Object.fromEntries(entries) };
}

/**
 * The source to watch resource snapshots with. It keeps which objects they hold but not what is in
 * them, so history costs little memory. Patch such a snapshot; never replace it.
 */
export const snapshotOutlines = {
  transform: (snapshot: AnyResourceSnapshot): AnyResourceSnapshot => ({
    ...snapshot,
    spec: { selectedResources: snapshot.spec.selectedResources.map(outlineOf) },
  }),
};

function identifierOf({ apiVersion, kind, metadata }: KubeObject): ResourceIdentifier {
  const { group, version } = parseApiVersion(apiVersion);
  const { name, namespace } = metadata;
  return { ...(group && { group }), version, kind, name, ...(namespace && { namespace }) };
}

/** What these snapshots select, in order. Envelopes are listed, and their contents are not. */
export function placedResources(snapshots: readonly AnyResourceSnapshot[]): ResourceIdentifier[] {
  return snapshots.flatMap(({ spec }) => spec.selectedResources.map(identifierOf));
}

/** What these snapshots put on a member: the contents of envelopes, and all other objects. */
export function placedObjects(snapshots: readonly AnyResourceSnapshot[]): Unstructured[] {
  return snapshots
    .flatMap(({ spec }) => spec.selectedResources)
    .flatMap((object) =>
      isEnvelope(object) ? entriesOf(object).map(([, inner]) => inner) : object,
    );
}
