import { identityOf, type KubeObject } from "@keelson/types";

/** The first object that repeats an earlier one. */
export function firstRepeated<T extends KubeObject>(objects: readonly T[]): T | undefined {
  const seen = new Set<string>();
  return objects.find((object) => seen.size === seen.add(identityOf(object)).size);
}
