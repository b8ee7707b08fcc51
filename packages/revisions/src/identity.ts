import { groupKindOf, keyOf, type KubeObject } from "@keelson/types";

/** What makes two manifests the same object. The version is no part of it. */
export function identityOf(object: KubeObject): string {
  return `${groupKindOf(object)} ${keyOf(object.metadata)}`;
}

/** The first object that repeats an earlier one. */
export function firstRepeated<T extends KubeObject>(objects: readonly T[]): T | undefined {
  const seen = new Set<string>();
  return objects.find((object) => seen.size === seen.add(identityOf(object)).size);
}
