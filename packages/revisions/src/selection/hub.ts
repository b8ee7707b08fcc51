import type { Client, Discovery } from "@keelson/client";
import {
  groupKindOf,
  identityOf,
  matchesSelector,
  nameSelector,
  type LabelSelector,
  type Resource,
  type Unstructured,
} from "@keelson/types";

/** Which objects of a kind to read. */
export interface ObjectFilter {
  readonly namespace?: string;
  readonly name?: string;
  readonly labelSelector?: LabelSelector;
}

/** Where a selection reads from. A read that fails rejects: it never gives fewer objects. */
export interface Hub {
  kinds(): Promise<Discovery>;
  objects(this: void, kind: Resource, filter: ObjectFilter): Promise<readonly Unstructured[]>;
  /** `false` if a namespace has nothing of a kind to place, which saves reading it. */
  isOccupied?(kind: Resource, namespace: string): Promise<boolean>;
}

/** The filter as the API server takes it. */
export function queryFor({ namespace, name, labelSelector }: ObjectFilter) {
  const fieldSelector = name ? nameSelector(name) : undefined;
  return { namespace, labelSelector, fieldSelector };
}

function passes({ metadata }: Unstructured, filter: ObjectFilter): boolean {
  const { namespace, name, labelSelector = {} } = filter;
  return (
    (!namespace || metadata.namespace === namespace) &&
    (!name || metadata.name === name) &&
    matchesSelector(labelSelector, metadata.labels)
  );
}

/** The hub as it is at this moment, or as it would be with the `overlay` objects put on it. */
export function listedHub(client: Client, overlay: readonly Unstructured[] = []): Hub {
  const replaced = new Set(overlay.map(identityOf));
  return {
    kinds: () => client.discover({ refresh: true }),
    async objects(kind, filter) {
      const { items } = await client.list(kind, queryFor(filter));
      return [
        ...items.filter((item) => !replaced.has(identityOf(item))),
        ...overlay.filter(
          (item) => groupKindOf(item) === groupKindOf(kind) && passes(item, filter),
        ),
      ];
    },
  };
}
