import type { Client, ClientScope } from "@keelson/client";
import type { PolicyResolver } from "@keelson/reconcile-policy";
import type { ObjectRef } from "@keelson/types";
import type { Logger } from "pino";
import type { DeclaredCache } from "../cache/cache.ts";
import { throughMetadata, withoutManagedFields } from "../cache/json-spans.ts";
import type { CachedCluster, Cluster } from "../cluster.ts";
import type { ControllerDefinition } from "../controller/definition.ts";
import type { Doubts } from "../controller/doubts.ts";
import type { EchoFilter } from "../controller/echoes.ts";
import type { Follows } from "../controller/follows.ts";
import type { Sources } from "../controller/sources.ts";
import type { Claim, Coordinator } from "../election/coordinator.ts";
import type { EventRecorder } from "../events.ts";
import type { RuntimeMetrics } from "../metrics.ts";
import type { QueueItem } from "../queue.ts";
import type { GoneContext, Manager, RunningController } from "./context.ts";

/** What a manager lends to its controllers. */
export interface ManagerServices {
  readonly manager: Manager;
  readonly log: Logger;
  readonly metrics: RuntimeMetrics;
  readonly events: EventRecorder;
  readonly policies: PolicyResolver;
  readonly coordinator: Coordinator;
  forget(controller: RunningController): void;
}

/** The running controller, as a run needs it. */
export interface RunHost {
  readonly definition: ControllerDefinition;
  readonly cluster: CachedCluster;
  readonly services: ManagerServices;
  readonly sources: Sources;
  readonly follows: Follows;
  readonly echoes: EchoFilter;
  readonly doubts: Doubts;
  enqueue(ref: ObjectRef): void;
}

/** One turn of one key. Its costlier parts are made on first use, since most runs need few. */
export class Run implements GoneContext {
  readonly host: RunHost;
  readonly key: string;
  readonly ref: ObjectRef;
  readonly cache: DeclaredCache;
  readonly signal: AbortSignal;
  requeueAfterMs: number | undefined;
  readonly #because: string | undefined;
  readonly #claim: Claim;
  #client: Client | undefined;
  #log: Logger | undefined;

  constructor(host: RunHost, { key, because }: QueueItem, claim: Claim, signal: AbortSignal) {
    this.host = host;
    this.key = key;
    this.ref = refOf(key);
    this.cache = host.sources.cache.inNamespace(this.ref.namespace);
    this.signal = signal;
    this.#because = because;
    this.#claim = claim;
  }

  get cluster(): Cluster {
    return this.host.cluster;
  }

  get manager(): Manager {
    return this.host.services.manager;
  }

  get fieldManager(): string {
    return this.host.definition.options.fieldManager ?? this.host.definition.name;
  }

  get client(): Client {
    return (this.#client ??= this.#scope(this.cluster, this.signal, this.ref.namespace));
  }

  /** Like `client`, but what it writes comes back without `managedFields`, as from the cache. */
  get childClient(): Client {
    return this.#scope(this.cluster, this.signal, this.ref.namespace, withoutManagedFields);
  }

  /** Its writes come back as metadata alone, and a run that timed out can still say so. */
  get statusClient(): Client {
    const hasTimedOut = (this.signal.reason as Error | undefined)?.name === "TimeoutError";
    const signal = hasTimedOut ? AbortSignal.timeout(10_000) : this.signal;
    return this.#scope(this.cluster, signal, undefined, throughMetadata);
  }

  get log(): Logger {
    const { services, definition } = this.host;
    const bindings = { controller: definition.name, object: this.key, because: this.#because };
    return (this.#log ??= services.log.child(bindings));
  }

  readonly clientFor = (cluster: Cluster): Client => this.#scope(cluster, this.signal);

  get requeue(): () => void {
    const { host, ref } = this;
    return () => host.enqueue(ref);
  }

  readonly requeueAfter = (delayMs: number): void => {
    this.requeueAfterMs = Math.min(delayMs, this.requeueAfterMs ?? Infinity);
  };

  readonly follow: GoneContext["follow"] = (resource, options = {}) => {
    const { informers } = (options.cluster ?? this.cluster) as CachedCluster;
    const run = {
      key: this.key,
      namespace: this.ref.namespace,
      signal: this.signal,
      cache: this.cache,
    };
    return this.host.follows.follow(run, informers, resource, options);
  };

  #scope(
    { client }: Cluster,
    signal: AbortSignal,
    namespace?: string,
    trimReply?: ClientScope["trimReply"],
  ): Client {
    const { fieldManager } = this;
    return client.with({
      signal,
      namespace,
      fieldManager,
      trimReply,
      beforeWrite: this.#claim.assertHeld,
      afterDoubtfulWrite:
        client === this.cluster.client
          ? (write) => this.host.doubts.add(this.key, write)
          : undefined,
    });
  }
}

/** The object that a queue's key stands for. */
export function refOf(key: string): ObjectRef {
  const slash = key.indexOf("/");
  return slash < 0 ? { name: key } : { namespace: key.slice(0, slash), name: key.slice(slash + 1) };
}
