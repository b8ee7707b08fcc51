import {
  groupKindOf,
  compareBytewise,
  describeObject,
  type KubeObject,
  type Unstructured,
} from "@keelson/types";
import { ClusterResourceEnvelope, ResourceEnvelope } from "@keelson/types/fleet";
import { EnvelopeError } from "./errors.ts";

/** An envelope of either scope. */
export type Envelope = Unstructured & Pick<ResourceEnvelope, "data">;

const ENVELOPE_KINDS = new Set([ClusterResourceEnvelope, ResourceEnvelope].map(groupKindOf));

/** Whether this object, or kind, is an envelope. */
export function isEnvelope(object: Omit<KubeObject, "metadata">): object is Envelope {
  return ENVELOPE_KINDS.has(groupKindOf(object));
}

/** An envelope's objects by key, in the order of the keys. */
export function entriesOf({ data }: Envelope): [key: string, object: Unstructured][] {
  return Object.entries(data)
    .sort(([a], [b]) => compareBytewise(a, b))
    .map(([key, object]) => {
      // The server asks an embedded object for a kind, but for no metadata.
      const name = (object as Partial<KubeObject>).metadata?.name ?? "";
      return [key, { ...object, metadata: { ...object.metadata, name } }];
    });
}

/** Tells whether a kind is known to have no namespaces. */
export type ScopeTest = (object: KubeObject) => boolean;

function faultIn(object: Unstructured, home: string | undefined, isClusterScoped?: ScopeTest) {
  const { name, namespace } = object.metadata;
  if (!name) return "has no metadata.name";
  if (!home) return namespace ? "must have no metadata.namespace" : undefined;
  if (namespace !== home) return `must have metadata.namespace ${home}`;
  // A server drops the namespace of a cluster-scoped object, so naming one proves nothing.
  return isClusterScoped?.(object) ? "is cluster-scoped" : undefined;
}

/** An envelope's objects. Throws an `EnvelopeError` if one would land outside its scope. */
export function unpack(envelope: Envelope, isClusterScoped?: ScopeTest): Unstructured[] {
  return entriesOf(envelope).map(([key, object]) => {
    const fault = faultIn(object, envelope.metadata.namespace, isClusterScoped);
    if (!fault) return object;
    throw new EnvelopeError(
      `${describeObject(envelope)}: the ${object.kind} at data[${JSON.stringify(key)}] ${fault}`,
    );
  });
}
