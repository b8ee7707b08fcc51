/** Labels, annotations and other maps of text. */
export type StringMap = { readonly [key: string]: string };

/** Names an object's owner, for garbage collection. */
export type OwnerReference = {
  readonly apiVersion: string;
  readonly kind: string;
  readonly name: string;
  readonly uid: string;
  readonly controller?: boolean;
  readonly blockOwnerDeletion?: boolean;
};

/** The fields that one field manager has set. */
export type ManagedFieldsEntry = {
  readonly manager?: string;
  readonly operation?: string;
  readonly apiVersion?: string;
  readonly time?: string;
  readonly subresource?: string;
  readonly fieldsType?: string;
  readonly fieldsV1?: { readonly [field: string]: unknown };
};

/** An object's `metadata`. Times are RFC 3339 text. */
export type ObjectMeta = {
  readonly name: string;
  readonly namespace?: string;
  readonly generateName?: string;
  readonly uid?: string;
  readonly resourceVersion?: string;
  readonly generation?: number;
  readonly creationTimestamp?: string;
  readonly deletionTimestamp?: string;
  readonly deletionGracePeriodSeconds?: number;
  readonly labels?: StringMap;
  readonly annotations?: StringMap;
  readonly finalizers?: readonly string[];
  readonly ownerReferences?: readonly OwnerReference[];
  readonly managedFields?: readonly ManagedFieldsEntry[];
};

/** What every Kubernetes object has. */
export type KubeObject = {
  readonly apiVersion: string;
  readonly kind: string;
  readonly metadata: ObjectMeta;
};

/** An object of a kind that is not known at compile time. */
export type Unstructured = KubeObject & { readonly [field: string]: unknown };

/** `T` as you write it: the kind is implied, and `generateName` can stand in for the name. */
export type Manifest<T> = { readonly [K in keyof T as Exclude<K, keyof KubeObject>]: T[K] } & {
  readonly apiVersion?: string;
  readonly kind?: string;
  readonly metadata: Partial<ObjectMeta>;
};

/** Names one object of a known kind. Any object's `metadata` is one. */
export type ObjectRef = { readonly name: string; readonly namespace?: string };

/** `namespace/name`, or the name alone for a cluster-scoped object. */
export function keyOf({ name, namespace }: ObjectRef): string {
  return namespace ? `${namespace}/${name}` : name;
}

/** An object as messages name it: `Deployment shop/web`. */
export function describeObject(object: { kind: string; metadata: ObjectRef }): string {
  return `${object.kind} ${keyOf(object.metadata)}`;
}

/** The reference that makes `owner`, as read from a cluster, the controller of another object. */
export function controllerReferenceTo(owner: KubeObject): OwnerReference {
  const { name, uid } = owner.metadata;
  if (!uid) throw new TypeError(`${describeObject(owner)} has no uid, so it can own nothing`);
  const { apiVersion, kind } = owner;
  return { apiVersion, kind, name, uid, controller: true, blockOwnerDeletion: true };
}

/** The owner that controls `object`, if any does. */
export function controllerOf(object: Pick<KubeObject, "metadata">): OwnerReference | undefined {
  return object.metadata.ownerReferences?.find((owner) => owner.controller);
}

/**
 * Whether version `a` of a resource comes after version `b`. Versions that are not decimal numbers
 * have no order, and give `false`.
 */
export function isNewerVersion(a: string | undefined, b: string | undefined): boolean {
  if (!a || !b || !/^\d+$/.test(a + b)) return false;
  return a.length === b.length ? a > b : a.length > b.length;
}
