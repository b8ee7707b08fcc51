import type { AnyResource, JsonObject, KubeObject, ObjectRef } from "@keelson/types";
import type { Cache } from "../cache/cache.ts";
import type { CacheEvent } from "../cache/change.ts";
import type { CacheOptions } from "../cache/selection.ts";
import type { Context, GoneContext, Manager } from "../reconcile/context.ts";
import type { EventHandler } from "./handlers.ts";

/** How a controller runs. */
export interface ControllerOptions<T = KubeObject> {
  /** How many objects are reconciled at once, 8 by default. No object ever runs twice at once. */
  readonly concurrency?: number;
  /** Aborts a reconcile's signal after this long. There is no limit by default. */
  readonly timeoutMs?: number;
  /** Queues every object again at this interval, 10 hours by default. */
  readonly resyncMs?: number;
  /** The controller's name by default. */
  readonly fieldManager?: string;
  /**
   * Where it runs when the manager is sharded: on the `leader` alone (the default), on `all`
   * replicas, or `sharded` among them. Without shards it always runs on the leader.
   */
  readonly replicas?: "leader" | "all" | "sharded";
  /** Objects with the same shard key go to the same replica. By default it is the object's key. */
  shardKey?(this: void, object: T): string;
  /**
   * For a CRD that is not yours: cuts a status down to what its schema stores, before it is
   * compared and written. `undefined` means that the kind has no status to write.
   */
  pruneStatus?(this: void, status: JsonObject, object: T): JsonObject | undefined;
}

/** What is cached of a kind, and which of its events count. */
export interface SourceOptions<T = KubeObject> extends CacheOptions<T> {
  predicate?(this: void, event: CacheEvent<T>): boolean;
}

type Reference = string | ObjectRef | undefined;

/** How the events of a watched kind `T` lead to objects of the controller's own kind. */
export type Routing<T = KubeObject, Primary = KubeObject> =
  | { map(this: void, object: T, cache: Cache): Iterable<ObjectRef> }
  | { referencedBy(this: void, primary: Primary): Reference | readonly Reference[] }
  | { readonly handler: EventHandler<T> };

/** One kind that a controller caches. */
export type Source = { readonly resource: AnyResource } & (
  | { readonly role: "for" | "owns" | "reads"; readonly options: SourceOptions }
  | { readonly role: "watches"; readonly options: SourceOptions & Routing }
);

/** A right that a controller needs beyond what its sources imply. */
export interface Permission {
  readonly resource: Pick<AnyResource, "group" | "plural">;
  readonly verbs: readonly string[];
  readonly subresource?: string;
  readonly namespace?: string;
}

/** Cleans up before an object goes. Returning `false` keeps the finalizer until the next run. */
export type Finalize<T = KubeObject> = (
  object: T,
  context: Context<T>,
) => Promise<boolean | void> | boolean | void;

/** Everything that a controller's builder was told. */
export interface ControllerDefinition {
  readonly name: string;
  readonly options: ControllerOptions;
  /** The first source is the controller's own kind. */
  readonly sources: readonly [Source, ...Source[]];
  readonly permissions: readonly Permission[];
  readonly isGoverned: boolean;
  readonly finalizers: readonly {
    readonly name: string;
    readonly finalize: Finalize;
    readonly when?: (object: KubeObject) => boolean;
  }[];
  readonly onGone?: (ref: ObjectRef, context: GoneContext) => Promise<void> | void;
  readonly onForget?: (ref: ObjectRef, manager: Manager) => void;
  readonly onStop?: (manager: Manager) => Promise<void> | void;
  readonly reconcile: (object: KubeObject, context: Context) => Promise<void> | void;
}
