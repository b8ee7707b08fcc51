import type { PolicyResolver } from "@keelson/reconcile-policy";
import {
  describeObject,
  keyOf,
  type AnyResource,
  type KubeObject,
  type ObjectRef,
} from "@keelson/types";
import { Namespace } from "@keelson/types/builtin";
import { DeclaredCache } from "../cache/cache.ts";
import type { InformerPool } from "../cache/informer-pool.ts";
import type { CacheEvent, Change } from "../cache/change.ts";
import type { InformerListener } from "../cache/informer.ts";
import { KindReader } from "../cache/reader.ts";
import type { Indexer } from "../cache/store.ts";
import { BACKLOG_PRIORITY, type AddOptions } from "../queue.ts";
import { byOwner, ownerRefOf } from "../reconcile/ownership.ts";
import type { ControllerDefinition, Source } from "./definition.ts";
import { enqueueMapped, type EventHandler, type HandlerQueue } from "./handlers.ts";

/** Queues a key. `writeId` names the write that caused it, so that its author can ignore it. */
export type Wake = (key: string, options: AddOptions, writeId?: string) => void;

interface Binding {
  readonly source: Source;
  readonly reader: KindReader;
  readonly listener: InformerListener;
  readonly handler: EventHandler;
}

interface Surroundings {
  readonly pool: InformerPool;
  readonly policies: PolicyResolver;
  readonly wake: Wake;
  readonly onStateChange: () => void;
  readonly onError: (error: unknown) => void;
}

/** A running controller's declared watches, and the way from their events to its queue. */
export class Sources {
  readonly primary: KindReader;
  readonly cache: DeclaredCache;
  /** Namespaces, for a governed controller of a namespaced kind. */
  readonly namespaces: KindReader | undefined;
  readonly #bindings: Binding[] = [];
  readonly #referenceIndexers: Indexer[] = [];
  readonly #definition: ControllerDefinition;
  readonly #surroundings: Surroundings;
  /** Handlers read the cache, so they get no event before all of it is there. */
  #isOpen = false;

  constructor(definition: ControllerDefinition, surroundings: Surroundings) {
    this.#definition = definition;
    this.#surroundings = surroundings;
    const [own, ...others] = definition.sources;
    this.primary = this.#bind(own);
    try {
      for (const source of others) this.#bind(source);
    } catch (error) {
      this.release();
      throw error;
    }
    const isPartial = ({ source }: Binding) => Number(source.options.metadataOnly ?? false);
    const wholeFirst = this.#bindings.toSorted((a, b) => isPartial(a) - isPartial(b));
    this.cache = new DeclaredCache(wholeFirst.map(({ reader }) => reader));
    if (definition.isGoverned && own.resource.namespaced) this.namespaces = this.#bindNamespaces();
  }

  /** Where children are read: the `owns` source, which need not select what others of its kind do. */
  childrenOf(resource: AnyResource): KindReader {
    const owned = this.#bindings.find(
      ({ source, reader }) => source.role === "owns" && reader.holds(resource),
    );
    return owned?.reader ?? this.cache.readerOf(resource);
  }

  /** `true` when every watch is synced; otherwise the failures that are known to be in the way. */
  state(): true | Error[] {
    const informers = this.#bindings.flatMap(({ reader }) => reader.informers);
    const pending = informers.filter(({ isSynced }) => !isSynced);
    return pending.length === 0 || pending.flatMap(({ error }) => error ?? []);
  }

  /** Why a watch is down, though its cache may still be synced. */
  get watchError(): Error | undefined {
    return this.#bindings.flatMap(({ reader }) => reader.informers).find(({ error }) => error)
      ?.error;
  }

  /**
   * Queues every object, and shows the other watched objects to their handlers as created. Each
   * step of the iterator deals with one object.
   */
  *replay(because: string): Generator<void> {
    this.#isOpen = true;
    const backlog = { because, priority: BACKLOG_PRIORITY };
    const queue = this.#queue(backlog);
    for (const { source, reader, handler } of this.#bindings) {
      const { role, options } = source;
      // Children and referents lead only to objects that are queued anyway.
      if (role === "owns" || role === "reads" || "referencedBy" in options) continue;
      for (const key of reader.keys()) {
        yield;
        if (role === "for" && !options.predicate) {
          this.#surroundings.wake(key, backlog);
          continue;
        }
        const object = reader.get(key);
        if (!object) continue;
        try {
          const event = { type: "create", object } as const;
          const isDeleting = role === "for" && object.metadata.deletionTimestamp;
          if (options.predicate && !options.predicate(event) && !isDeleting) continue;
          if (role === "for") this.#surroundings.wake(key, backlog);
          else handler.create?.(event, queue);
        } catch (error) {
          this.#surroundings.onError(error);
        }
      }
    }
  }

  /** Hands an object to the `generic` handlers of its kind. */
  notify(object: KubeObject): void {
    const queue = this.#queue({ because: `notice of ${describeObject(object)}` });
    for (const { source, handler } of this.#bindings) {
      const { kind, apiVersion } = source.resource;
      if (kind === object.kind && apiVersion === object.apiVersion)
        handler.generic?.({ object }, queue);
    }
  }

  release(): void {
    for (const { store } of this.primary.informers) {
      for (const indexer of this.#referenceIndexers) store.dropIndex(indexer);
    }
    for (const { reader, listener } of this.#bindings) {
      for (const informer of reader.informers) this.#surroundings.pool.release(informer, listener);
    }
  }

  #bind(source: Source): KindReader {
    const { pool, onStateChange } = this.#surroundings;
    const reader = new KindReader(source.resource, pool.acquire(source.resource, source.options));
    const listener: InformerListener = {
      onStateChange,
      onChange: (change) => {
        if (this.#isOpen && source.role !== "reads") this.#route(binding, change);
      },
    };
    const binding = { source, reader, listener, handler: this.#handlerFor(source) };
    for (const informer of reader.informers) {
      informer.listeners.add(listener);
      // Before the first list, while its objects are parsed anyway.
      if (source.role === "owns") informer.store.index(byOwner);
    }
    this.#bindings.push(binding);
    return reader;
  }

  #bindNamespaces(): KindReader {
    const { policies } = this.#surroundings;
    const options = {
      metadataOnly: true,
      predicate: ({ old, object }: CacheEvent) => !old || policies.hasChanged(old, object),
      map: ({ metadata }: KubeObject) =>
        this.primary.list({ namespace: metadata.name }).map((object) => object.metadata),
    };
    return this.#bind({ role: "watches", resource: Namespace, options });
  }

  #handlerFor({ role, resource, options }: Source): EventHandler {
    if (role !== "watches") return {};
    if ("handler" in options) return options.handler;
    if ("map" in options) return enqueueMapped(options.map);

    const referents = new KindReader(resource, []);
    const indexer: Indexer = {
      ofObject: (object) =>
        [options.referencedBy(object)]
          .flat()
          .flatMap((target) => (target ? referents.keyFor(target, object.metadata.namespace) : [])),
    };
    this.#referenceIndexers.push(indexer);
    for (const { store } of this.primary.informers) store.index(indexer);
    return enqueueMapped(({ metadata }) =>
      this.primary.lookup(indexer, keyOf(metadata)).map((object) => object.metadata),
    );
  }

  #route({ source, handler }: Binding, change: Change): void {
    if (!this.#admits(source, change)) return;
    const { metadata, type, writeId } = change;
    const options = { because: change.describe(source.resource.kind) };
    if (source.role === "for") return this.#surroundings.wake(keyOf(metadata), options, writeId);
    const queue = this.#queue(options, writeId);
    if (source.role === "owns") {
      for (const state of type === "update"
        ? [change.oldMetadata ?? metadata, metadata]
        : [metadata]) {
        for (const owner of ownerRefOf(state, this.primary.resource)) queue.add(owner);
      }
      return;
    }
    const { event } = change;
    if (event.type === "update") handler.update?.(event, queue);
    else handler[event.type]?.(event, queue);
  }

  #admits({ role, options: { predicate } }: Source, change: Change): boolean {
    if (!predicate || predicate(change.event)) return true;
    if (role !== "for") return false;
    // A predicate cannot hide the changes on which finalizers and policies depend.
    const { type, old, object } = change.event;
    const { isGoverned, finalizers } = this.#definition;
    if (type === "delete" || (finalizers.length > 0 && object.metadata.deletionTimestamp))
      return true;
    return isGoverned && old !== undefined && this.#surroundings.policies.hasChanged(old, object);
  }

  #queue(defaults: AddOptions, writeId?: string): HandlerQueue {
    const add = (ref: ObjectRef, options?: AddOptions) => {
      const key = this.primary.keyFor(ref, undefined);
      this.#surroundings.wake(key, options ? { ...defaults, ...options } : defaults, writeId);
    };
    return { add, cache: this.cache };
  }
}
