import type { StrategyPicker } from "@keelson/apply";
import type { Client } from "@keelson/client";
import type { PolicyDecision, PolicyResolver } from "@keelson/reconcile-policy";
import type {
  AnyResource,
  ConditionUpdate,
  InputOf,
  JsonObject,
  KubeObject,
  ObjectOf,
  ObjectRef,
} from "@keelson/types";
import type { Registry } from "@prometheus-io/client";
import type { Logger } from "pino";
import type { Cache } from "../cache/cache.ts";
import type { Cluster } from "../cluster.ts";
import type { ControllerDefinition, SourceOptions } from "../controller/definition.ts";
import type { Followed } from "../controller/follows.ts";
import type { AddOptions } from "../queue.ts";

/** The type of an object's `status`, or any JSON object if its kind does not say. */
export type StatusOf<T> = "status" extends keyof T
  ? unknown extends T["status" & keyof T]
    ? JsonObject
    : Partial<NonNullable<T["status" & keyof T]>>
  : JsonObject;

/** The status to come. It is written once when the run ends, however it ends, if it changed. */
export interface StatusWriter<S = JsonObject> {
  readonly current: S;
  /** Sets top-level fields. `undefined` removes one. */
  set(fields: S): void;
  replace(status: S): void;
  /** Sets a condition, by default for the generation being reconciled. */
  condition(condition: ConditionUpdate): void;
  removeCondition(type: string): void;
  /** Sets `Ready=True`. */
  ready(reason?: string, message?: string): void;
  /** Sets `Ready=False`. */
  notReady(reason: string, message: string): void;
  /** Writes now, for what must be on record before the next step. */
  flush(): Promise<void>;
}

/** Records Kubernetes events on the object. It never waits and never throws. */
export interface EventWriter {
  normal(reason: string, note: string): void;
  warning(reason: string, note: string): void;
}

/** Options of a context's `apply`. */
export interface ChildOptions<T = KubeObject> {
  /** Whether to take over an existing object that has no controller. The default is to refuse. */
  adopt?(this: void, live: T): boolean;
  /** `false` applies without an owner reference and without asking who owns the object. */
  readonly owned?: boolean;
  /** Merges chosen fields differently from what the kind's schema says. */
  readonly strategy?: StrategyPicker;
  /**
   * Corrects what counts as the previous manifest, whose fields are removed if the new one lacks
   * them. `recorded` is `undefined` for an object that Keelson has never applied.
   */
  lastApplied?(this: void, recorded: JsonObject | undefined, live: T): JsonObject | undefined;
}

/** What `onGone` gets. */
export interface GoneContext {
  readonly cache: Cache;
  /** Bound to this run's signal and lease. Its default namespace is the object's. */
  readonly client: Client;
  readonly cluster: Cluster;
  readonly manager: Manager;
  /** Each line names the controller, the object and why this run happened. */
  readonly log: Logger;
  /** Aborted when the run times out or the controller stops. */
  readonly signal: AbortSignal;
  /** A client for another of the manager's clusters, bound to this run like `client`. */
  readonly clientFor: (cluster: Cluster) => Client;
  /** Runs again after this long at the latest. Of several calls, the shortest wins. */
  readonly requeueAfter: (delayMs: number) => void;
  /** Runs again as soon as possible. It can be kept, and called after this run has ended. */
  readonly requeue: () => void;
  /**
   * Watches a kind, or a cluster, that is known only at run time. The watch is shared, and closes
   * once no object's latest reconcile asks for it. Rejects if its first list fails.
   */
  readonly follow: <R extends AnyResource>(
    resource: R,
    options?: SourceOptions<ObjectOf<R>> & { readonly cluster?: Cluster },
  ) => Promise<Followed<ObjectOf<R>>>;
}

/** What a reconcile gets. Every member can be destructured. */
export interface Context<T = KubeObject> extends GoneContext {
  readonly status: StatusWriter<StatusOf<T>>;
  readonly events: EventWriter;
  /** The reconcile policy in force. It is `manage` unless the controller is governed. */
  readonly policy: PolicyDecision;
  /** What `skip` has held back in this run, as the `ReconcilePolicy` condition will list it. */
  readonly heldBack: string[];
  /**
   * Creates or merges a child of a declared kind, and returns it. It sends nothing when nothing
   * changed. Under `skip` it writes nothing, and returns the manifest if there is no such child.
   */
  readonly apply: <R extends AnyResource>(
    resource: R,
    manifest: InputOf<R>,
    options?: ChildOptions<ObjectOf<R>>,
  ) => Promise<ObjectOf<R>>;
  /** Creates a child once, as for `generateName`. Under `skip` it returns the manifest. */
  readonly create: <R extends AnyResource>(
    resource: R,
    manifest: InputOf<R>,
  ) => Promise<ObjectOf<R>>;
  /** The object's children of a declared kind, those detached by a policy included. */
  readonly children: <R extends AnyResource>(resource: R) => ObjectOf<R>[];
  /** Deletes the children of this kind that this run has not applied or created. */
  readonly prune: (resource: AnyResource) => Promise<void>;
}

/** A controller that a manager runs. */
export interface RunningController {
  /** Resolves once its caches have synced. Rejects if a permission is missing or it is stopped. */
  readonly ready: Promise<void>;
  /** Whether its caches are synced. While they are not, it reconciles nothing and keeps trying. */
  readonly isSynced: boolean;
  /** What keeps a cache from syncing, such as a missing permission or CRD. */
  readonly problem: Error | undefined;
  /** Why a watch is down. A synced controller goes on meanwhile, with what it last saw. */
  readonly watchError: Error | undefined;
  enqueue(ref: ObjectRef, options?: AddOptions): void;
  /** Raises a generic event: something outside the cluster concerns this watched object. */
  notify(object: KubeObject): void;
  /** Lets running reconciles finish for `graceMs` (5 s by default), then aborts them. */
  stop(options?: { graceMs?: number }): Promise<void>;
}

/** Options of `Manager.add`. */
export interface AddControllerOptions {
  /** The manager's own cluster by default. */
  readonly cluster?: Cluster;
  /** Called when `isSynced`, `problem` or `watchError` changes. */
  readonly onStateChange?: (controller: RunningController) => void;
}

/** Runs controllers on shared caches. */
export interface Manager extends AsyncDisposable {
  readonly cluster: Cluster;
  readonly metrics: Registry;
  readonly log: Logger;
  /** Resolves reconcile policies with this manager's default, for objects of other kinds. */
  readonly policies: PolicyResolver;
  /** The URLs that the metrics and probes are served on, once started. */
  readonly endpoints: { readonly metrics?: string; readonly probes?: string };
  /** Resolves once every controller is synced or only waits for a CRD. */
  start(): Promise<void>;
  stop(): Promise<void>;
  add(controller: ControllerDefinition, options?: AddControllerOptions): RunningController;
  /** Adds a cluster under an unused name. The manager closes its client when it is removed. */
  addCluster(name: string, client: Client): Cluster;
  getCluster(name: string): Cluster | undefined;
  /** Stops the cluster's controllers and watches. */
  removeCluster(name: string): Promise<void>;
}
