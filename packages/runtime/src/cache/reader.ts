import {
  keyOf,
  matchesSelector,
  ownField,
  type AnyResource,
  type KubeObject,
  type LabelSelector,
  type ObjectMeta,
  type ObjectOf,
  type ObjectRef,
  type StringMap,
} from "@keelson/types";
import type { Entry } from "./entry.ts";
import type { Informer } from "./informer.ts";
import type { Indexer } from "./store.ts";

/** Narrows a list. Without a namespace it covers all that the cache holds. */
export interface ListFilter {
  readonly namespace?: string;
  /** Labels that must all be present with these values. The first one is looked up in an index. */
  readonly labels?: StringMap;
  readonly labelSelector?: LabelSelector;
}

/** A way to find cached objects by something that they hold. */
export interface Index<R extends AnyResource> {
  readonly resource: R;
  readonly indexer: Indexer;
}

/** Defines an index for `cache.lookup`. Do it once, at module level: each call is a new index. */
export function defineIndex<R extends AnyResource>(
  resource: R,
  valuesOf: (object: ObjectOf<R>) => readonly string[],
): Index<R> {
  return { resource, indexer: { ofObject: valuesOf } };
}

const byNamespace: Indexer = { ofMetadata: ({ namespace = "" }) => [namespace] };
const labelIndexers = new WeakMap<Informer, Map<string, Indexer>>();

function byLabel(informer: Informer, key: string): Indexer {
  const indexers = labelIndexers.getOrInsertComputed(informer, () => new Map());
  return indexers.getOrInsertComputed(key, () => ({
    ofMetadata({ labels, namespace }) {
      const value = ownField(labels, key);
      return value === undefined ? [] : namespace ? [value, `${namespace}/${value}`] : [value];
    },
  }));
}

export function passesFilter(metadata: ObjectMeta, filter: ListFilter): boolean {
  const { namespace, labels: matchLabels, labelSelector } = filter;
  return (
    (!namespace || !metadata.namespace || metadata.namespace === namespace) &&
    (!matchLabels || matchesSelector({ matchLabels }, metadata.labels)) &&
    (!labelSelector || matchesSelector(labelSelector, metadata.labels))
  );
}

function candidates(informer: Informer, filter: ListFilter): Iterable<Entry> {
  const { store, selection } = informer;
  const namespace = selection.resource.namespaced ? filter.namespace : undefined;
  const [label] = Object.entries(filter.labels ?? filter.labelSelector?.matchLabels ?? {});
  if (label) {
    return store.index(byLabel(informer, label[0])).get(keyOf({ namespace, name: label[1] }));
  }
  return namespace ? store.index(byNamespace).get(namespace) : store.entries.values();
}

/** Reads one kind from its informers, of which there is one for each namespace named. */
export class KindReader {
  readonly resource: AnyResource;
  readonly informers: readonly Informer[];

  constructor(resource: AnyResource, informers: readonly Informer[]) {
    this.resource = resource;
    this.informers = informers;
  }

  holds({ plural, apiVersion }: AnyResource): boolean {
    return plural === this.resource.plural && apiVersion === this.resource.apiVersion;
  }

  /** Whether its objects may lack fields that the server has. */
  get isPartial(): boolean {
    return this.informers.some(
      ({ selection }) => selection.query.metadataOnly || selection.transform,
    );
  }

  keyFor(target: string | ObjectRef, defaultNamespace: string | undefined): string {
    const ref = typeof target === "string" ? { name: target } : target;
    if (!this.resource.namespaced) return ref.name;
    return keyOf({ name: ref.name, namespace: ref.namespace ?? defaultNamespace });
  }

  get(key: string): KubeObject | undefined {
    for (const informer of this.informers) {
      const entry = informer.store.entries.get(key);
      if (entry) return informer.read(entry);
    }
    return undefined;
  }

  list(filter: ListFilter = {}): KubeObject[] {
    const objects = this.#read((informer) => candidates(informer, filter));
    return objects.filter((object) => passesFilter(object.metadata, filter));
  }

  lookup(indexer: Indexer, value: string): KubeObject[] {
    return this.#read(({ store }) => store.index(indexer).get(value));
  }

  keys(): string[] {
    return this.informers.flatMap(({ store }) => [...store.entries.keys()]);
  }

  #read(select: (informer: Informer) => Iterable<Entry>): KubeObject[] {
    const objects = [];
    for (const informer of this.informers) {
      const entries = [...select(informer)].sort((a, b) => (a.key < b.key ? -1 : 1));
      for (const entry of entries) objects.push(informer.read(entry));
    }
    return objects;
  }
}
