import {
  controllerOf,
  keyOf,
  parseApiVersion,
  type AnyResource,
  type KubeObject,
  type ObjectMeta,
  type ObjectRef,
} from "@keelson/types";
import type { Indexer } from "../cache/store.ts";

/** Stands in for the owner reference of a child that a policy protects from garbage collection. */
export const DETACHED_FROM_ANNOTATION = "keelson.dev/detached-from";

const kindPrefix = ({ kind, apiVersion }: { kind: string; apiVersion: string }) =>
  `${kind}.${parseApiVersion(apiVersion).group}/`;

/** What marks `owner`'s detached children. It holds no uid, so a recreated owner finds them. */
export function detachedMarkOf(owner: KubeObject): string {
  return kindPrefix(owner) + keyOf(owner.metadata);
}

const markOn = (metadata: ObjectMeta) => metadata.annotations?.[DETACHED_FROM_ANNOTATION];

/** Files a child under its controller's uid or, if it has none, under its mark. */
export const byOwner: Indexer = {
  ofMetadata(metadata) {
    const value = controllerOf({ metadata })?.uid ?? markOn(metadata);
    return value ? [value] : [];
  },
};

/** Whether `owner` controls `child`, or would but for a reconcile policy. */
export function isChildOf(child: KubeObject, owner: KubeObject): boolean {
  const { uid, namespace } = owner.metadata;
  if (namespace && namespace !== child.metadata.namespace) return false;
  const controller = controllerOf(child);
  return controller ? controller.uid === uid : markOn(child.metadata) === detachedMarkOf(owner);
}

/** The child's owner, if it has one of this kind. */
export function ownerRefOf(metadata: ObjectMeta, owners: AnyResource): ObjectRef[] {
  const { namespace } = metadata;
  const prefix = kindPrefix(owners);
  const controller = controllerOf({ metadata });
  if (controller)
    return kindPrefix(controller) === prefix ? [{ name: controller.name, namespace }] : [];
  const mark = markOn(metadata);
  return mark?.startsWith(prefix)
    ? [{ name: mark.slice(mark.lastIndexOf("/") + 1), namespace }]
    : [];
}
