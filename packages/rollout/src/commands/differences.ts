import { planApply, type Applier, type Change } from "@keelson/apply";
import { UnknownKindError, type Client } from "@keelson/client";
import { hashOf } from "@keelson/runtime";
import { describeObject, identityOf, jsonEqual, type Unstructured } from "@keelson/types";

/** What happens to one object on a cluster. Secret values are masked. */
export interface ObjectDiff {
  readonly object: string;
  readonly action: "create" | "update" | "delete";
  readonly changes: readonly Change[];
}

/** Compares manifests. Most clusters share their differences, so each pair is compared once. */
export function differ(client: Client, applier: Applier) {
  const known = new Map<string, readonly Change[]>();
  async function changesOf(live: Unstructured, next: Unstructured) {
    const options = { live, recorded: live };
    try {
      return (await applier.plan(await client.resolve(next), next, options)).changes;
    } catch (error) {
      // The kinds in an envelope need not exist on the hub.
      if (error instanceof UnknownKindError) return planApply(next, live, options).changes;
      throw error;
    }
  }
  return async (before: readonly Unstructured[], after: readonly Unstructured[]) => {
    const remaining = new Map(before.map((object) => [identityOf(object), object]));
    const diffs: ObjectDiff[] = [];
    for (const next of after) {
      const live = remaining.get(identityOf(next));
      remaining.delete(identityOf(next));
      if (!live) diffs.push({ object: describeObject(next), action: "create", changes: [] });
      if (!live || jsonEqual(live, next)) continue;
      const key = hashOf([live, next]);
      const changes = known.get(key) ?? (await changesOf(live, next));
      known.set(key, changes);
      diffs.push({ object: describeObject(next), action: "update", changes });
    }
    for (const object of remaining.values()) {
      diffs.push({ object: describeObject(object), action: "delete", changes: [] });
    }
    return diffs;
  };
}
