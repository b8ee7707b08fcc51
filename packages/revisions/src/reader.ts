import {
  keyOf,
  matchesSelector,
  type AnyResource,
  type KubeObject,
  type ObjectOf,
  type ObjectRef,
  type StringMap,
} from "@keelson/types";

/** Reads objects without waiting. A controller's `cache` is one. */
export interface Reader {
  get<R extends AnyResource>(kind: R, ref: ObjectRef): ObjectOf<R> | undefined;
  list<R extends AnyResource>(
    kind: R,
    filter?: { readonly namespace?: string; readonly labels?: StringMap },
  ): readonly ObjectOf<R>[];
}

/** A reader of objects that you already hold. */
export function readerOf(objects: readonly KubeObject[]): Reader {
  const byKey = new Map(objects.map((item) => [`${item.kind} ${keyOf(item.metadata)}`, item]));
  const byKind = Map.groupBy(byKey.values(), ({ kind }) => kind);
  return {
    get: ({ kind }, ref) => byKey.get(`${kind} ${keyOf(ref)}`),
    list: ({ kind }, { namespace, labels } = {}) =>
      (byKind.get(kind) ?? []).filter(
        ({ metadata }) =>
          (!namespace || metadata.namespace === namespace) &&
          matchesSelector({ matchLabels: labels }, metadata.labels),
      ),
  };
}
