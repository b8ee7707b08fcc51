import { keyOf, type AnyResource, type KubeObject, type ObjectRef } from "@keelson/types";
import type { DeclaredCache } from "../cache/cache.ts";
import type { InformerPool } from "../cache/informer-pool.ts";
import type { Change } from "../cache/change.ts";
import type { Informer, InformerListener } from "../cache/informer.ts";
import { KindReader, passesFilter, type ListFilter } from "../cache/reader.ts";
import { MultiMap } from "../multi-map.ts";
import type { SourceOptions } from "./definition.ts";
import type { Wake } from "./sources.ts";

/** Reads a followed kind. A later change to what you read wakes the object being reconciled. */
export interface Followed<T> {
  get(target: string | ObjectRef): T | undefined;
  list(filter?: ListFilter): T[];
}

/** What one object's reconcile took from one watch. */
interface Interest {
  readonly key: string;
  readonly subscription: Subscription;
  readonly predicate: SourceOptions["predicate"];
  readonly names: string[];
  readonly filters: ListFilter[];
  /** Set while the reconcile waits for the watch to sync. */
  onStateChange?: () => void;
}

/** One follower's broken selector or predicate wakes that follower, and keeps no other asleep. */
function passesOrFails(test: () => boolean): boolean {
  try {
    return test();
  } catch {
    return true;
  }
}

/** One informer, and the objects that follow it. */
class Subscription implements InformerListener {
  readonly interests = new Set<Interest>();
  readonly byName = new MultiMap<Interest>();
  readonly byListedNamespace = new MultiMap<Interest>();
  readonly informer: Informer;
  readonly pool: InformerPool;
  readonly #wake: Wake;
  #wasSynced: boolean;

  constructor(informer: Informer, pool: InformerPool, wake: Wake) {
    this.informer = informer;
    this.pool = pool;
    this.#wake = wake;
    this.#wasSynced = informer.isSynced;
    informer.listeners.add(this);
  }

  onChange(change: Change): void {
    const { metadata, oldMetadata = metadata } = change;
    const concerns = (filter: ListFilter) =>
      passesOrFails(() => passesFilter(metadata, filter) || passesFilter(oldMetadata, filter));
    const listers = (metadata.namespace ? ["", metadata.namespace] : [""])
      .flatMap((scope) => [...this.byListedNamespace.get(scope)])
      .filter(({ filters }) => filters.some(concerns));
    const because = change.describe(this.informer.selection.resource.kind);
    for (const { key, predicate } of [...this.byName.get(keyOf(metadata)), ...listers]) {
      if (!predicate || passesOrFails(() => predicate(change.event)))
        this.#wake(key, { because }, change.writeId);
    }
  }

  onStateChange(): void {
    const { isSynced, selection } = this.informer;
    const because = `the watch of ${selection.resource.plural} ${isSynced ? "synced" : "stopped"}`;
    for (const { key, onStateChange } of this.interests) {
      if (onStateChange) onStateChange();
      else if (isSynced !== this.#wasSynced) this.#wake(key, { because });
    }
    this.#wasSynced = isSynced;
  }
}

function untilSynced(interest: Interest, signal: AbortSignal): Promise<void> {
  const { informer } = interest.subscription;
  return new Promise((resolve, reject) => {
    const check = () => {
      const failure = signal.aborted ? (signal.reason as Error) : informer.error;
      if (!informer.isSynced && !failure) return;
      interest.onStateChange = undefined;
      signal.removeEventListener("abort", check);
      if (informer.isSynced) resolve();
      else reject(failure);
    };
    interest.onStateChange = check;
    signal.addEventListener("abort", check);
    check();
  });
}

/** The watches that a controller's reconciles opened on demand. */
export class Follows {
  readonly #subscriptions = new Map<Informer, Subscription>();
  /** By key: what its last successful run, its last failed run and the current one asked for. */
  readonly #held = new Map<string, { kept: Interest[]; failed: Interest[]; current: Interest[] }>();
  readonly #wake: Wake;

  constructor(wake: Wake) {
    this.#wake = wake;
  }

  async follow(
    run: { key: string; namespace: string | undefined; signal: AbortSignal; cache: DeclaredCache },
    pool: InformerPool,
    resource: AnyResource,
    options: SourceOptions,
  ): Promise<Followed<KubeObject>> {
    const { key, namespace, signal, cache } = run;
    signal.throwIfAborted();
    const interests = pool.acquire(resource, options).map((informer): Interest => {
      const subscription = this.#subscriptions.getOrInsertComputed(
        informer,
        () => new Subscription(informer, pool, this.#wake),
      );
      const interest = { key, subscription, predicate: options.predicate, names: [], filters: [] };
      subscription.interests.add(interest);
      return interest;
    });
    const held = this.#held.getOrInsert(key, { kept: [], failed: [], current: [] });
    held.current.push(...interests);

    for (const interest of interests) {
      if (!interest.subscription.informer.isSynced) await untilSynced(interest, signal);
    }
    const reader = new KindReader(
      resource,
      interests.map((item) => item.subscription.informer),
    );
    return {
      get(target) {
        const name = reader.keyFor(target, namespace);
        for (const interest of interests) {
          interest.names.push(name);
          interest.subscription.byName.add(name, interest);
        }
        cache.objectsRead++;
        return reader.get(name);
      },
      list(asked = {}) {
        const filter = resource.namespaced ? asked : { ...asked, namespace: undefined };
        for (const interest of interests) {
          interest.filters.push(filter);
          interest.subscription.byListedNamespace.add(filter.namespace ?? "", interest);
        }
        return cache.count(reader.list(filter));
      },
    };
  }

  /** Ends a run. One that failed may not have got to all that it needs, so it drops nothing. */
  settle(key: string, succeeded: boolean): void {
    const held = this.#held.get(key);
    if (!held) return;
    const { kept, failed, current } = held;
    if (!succeeded) this.#held.set(key, { kept, failed: current, current: [] });
    else if (current.length > 0) this.#held.set(key, { kept: current, failed: [], current: [] });
    else this.#held.delete(key);
    for (const interest of succeeded ? [...kept, ...failed] : failed) this.#drop(interest);
  }

  release(): void {
    for (const [informer, subscription] of this.#subscriptions) {
      subscription.pool.release(informer, subscription);
    }
    this.#subscriptions.clear();
    this.#held.clear();
  }

  #drop(interest: Interest): void {
    const { subscription, names, filters } = interest;
    for (const name of names) subscription.byName.delete(name, interest);
    for (const { namespace = "" } of filters)
      subscription.byListedNamespace.delete(namespace, interest);
    subscription.interests.delete(interest);
    if (subscription.interests.size > 0) return;
    this.#subscriptions.delete(subscription.informer);
    subscription.pool.release(subscription.informer, subscription);
  }
}
