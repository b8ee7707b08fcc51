import { randomBytes } from "node:crypto";
import { hostname } from "node:os";
import { setTimeout as sleep } from "node:timers/promises";
import type { Client } from "@keelson/client";
import {
  createPolicyResolver,
  defaultPolicyFrom,
  type ReconcilePolicy,
} from "@keelson/reconcile-policy";
import { messageOf } from "@keelson/types";
import type { Registry } from "@prometheus-io/client";
import { pino, type Logger } from "pino";
import { RecentEntries } from "../cache/entry.ts";
import { CachedCluster, type Cluster } from "../cluster.ts";
import type { ControllerDefinition } from "../controller/definition.ts";
import { Runner } from "../controller/runner.ts";
import { soleReplica } from "../election/coordinator.ts";
import { Election, type ElectionOptions } from "../election/election.ts";
import { KindNotServedError, MissingPermissionError } from "../errors.ts";
import { EventRecorder } from "../events.ts";
import { RuntimeMetrics } from "../metrics.ts";
import type { AddControllerOptions, Manager } from "../reconcile/context.ts";
import type { ManagerServices } from "../reconcile/run.ts";
import { metricsRoute, probesRoute, serve, type Checks } from "./endpoints.ts";

/** Something that runs on every replica from before the caches start, such as a webhook server. */
export interface Service {
  start(manager: { readonly metrics: Registry; readonly log: Logger }): Promise<void>;
  stop(): Promise<void>;
}

/** What `createManager` takes. */
export interface ManagerOptions {
  /** It stays yours to close. */
  readonly client: Client;
  readonly controllers?: readonly ControllerDefinition[];
  /** Limits the caches that name no namespace of their own. All namespaces by default. */
  readonly namespace?: string | readonly string[];
  readonly services?: readonly Service[];
  /** Needed as soon as two replicas can run at once, as they do during a rolling update. */
  readonly leaderElection?: ElectionOptions;
  /** Where to serve `/metrics`, such as `:8080`. Off by default. */
  readonly metricsAddress?: string;
  /** Where to serve `/healthz` and `/readyz`, such as `:8081`. Off by default. */
  readonly probeAddress?: string;
  readonly healthChecks?: Checks;
  readonly readyChecks?: Checks;
  /** By default JSON lines on stderr, at the level in `LOG_LEVEL` or else `info`. */
  readonly log?: Logger;
  /** By default `DEFAULT_RECONCILE_POLICY`, or else `manage`. */
  readonly defaultPolicy?: ReconcilePolicy;
  /** How long `start` waits for the caches, 2 minutes by default. */
  readonly syncTimeoutMs?: number;
  /** How long `stop` lets running reconciles finish, 20 s by default. */
  readonly shutdownGraceMs?: number;
}

/** A logger that writes JSON lines to stderr. */
export function createLogger(level = process.env.LOG_LEVEL || "info"): Logger {
  const formatters = { level: (label: string) => ({ level: label }) };
  return pino(
    { level, base: undefined, formatters, timestamp: pino.stdTimeFunctions.isoTime },
    process.stderr,
  );
}

function newIdentity(): string {
  const host = hostname()
    .toLowerCase()
    .replace(/[^a-z\d]+/g, "-");
  return `${host.slice(0, 63)}-${randomBytes(4).toString("hex")}`;
}

const isSettled = ({ isSynced, problem }: Runner) =>
  isSynced || problem instanceof KindNotServedError;

class ControllerManager implements Manager {
  readonly cluster: CachedCluster;
  readonly log: Logger;
  readonly endpoints: { metrics?: string; probes?: string } = {};
  readonly #options: ManagerOptions;
  readonly #services: ManagerServices;
  readonly #recent = new RecentEntries();
  readonly #runners = new Set<Runner>();
  readonly #clusters = new Map<string, { cluster: CachedCluster; client: Client }>();
  /** What `start` opened ahead of the caches, to be closed in reverse. */
  readonly #closers: (() => Promise<void> | void)[] = [];
  readonly #synced = Promise.withResolvers<void>();
  #declared: Runner[] | undefined;
  #started: Promise<void> | undefined;
  #stopped: Promise<void> | undefined;

  constructor(options: ManagerOptions) {
    const {
      client,
      leaderElection,
      log = createLogger(),
      defaultPolicy = defaultPolicyFrom(process.env),
    } = options;
    const identity = newIdentity();
    const metrics = new RuntimeMetrics();
    this.#options = options;
    this.#synced.promise.catch(() => undefined);
    this.log = log;
    this.#services = {
      manager: this,
      log,
      metrics,
      events: new EventRecorder(identity, log),
      policies: createPolicyResolver({ defaultPolicy }),
      forget: (runner) => this.#runners.delete(runner as Runner),
      coordinator: leaderElection
        ? new Election(leaderElection, {
            client,
            identity,
            log,
            onGain: (isTakeover) => this.#takeUpWork(isTakeover),
            onChange: (name, isHeld) => {
              metrics.leading.set({ name }, Number(isHeld));
              if (!isHeld)
                for (const runner of this.#runners) runner.requeueAll("a lease was lost");
            },
          })
        : soleReplica,
    };
    if (leaderElection) metrics.leading.set({ name: leaderElection.name }, 0);
    this.cluster = this.#wrap("", client, log, options.namespace);
  }

  get policies() {
    return this.#services.policies;
  }

  get metrics(): Registry {
    return this.#services.metrics.registry;
  }

  async start(): Promise<void> {
    try {
      await (this.#started ??= this.#startUp());
    } catch (error) {
      await this.stop();
      throw error;
    }
  }

  stop(): Promise<void> {
    return (this.#stopped ??= this.#shutDown());
  }

  [Symbol.asyncDispose](): Promise<void> {
    return this.stop();
  }

  add(controller: ControllerDefinition, options: AddControllerOptions = {}): Runner {
    if (this.#stopped) throw new Error(`cannot add ${controller.name}: the manager is stopping`);
    const cluster = (options.cluster ?? this.cluster) as CachedCluster;
    const runner = new Runner(controller, cluster, this.#services, options.onStateChange);
    this.#runners.add(runner);
    return runner;
  }

  addCluster(name: string, client: Client): Cluster {
    if (this.#stopped) throw new Error(`cannot add cluster ${name}: the manager is stopping`);
    if (this.#clusters.has(name)) throw new Error(`the manager already has a cluster ${name}`);
    const cluster = this.#wrap(name, client, this.log.child({ cluster: name }));
    this.#clusters.set(name, { cluster, client });
    return cluster;
  }

  getCluster(name: string): Cluster | undefined {
    return this.#clusters.get(name)?.cluster;
  }

  async removeCluster(name: string): Promise<void> {
    const added = this.#clusters.get(name);
    if (!added) return;
    this.#clusters.delete(name);
    const runners = [...this.#runners].filter(({ cluster }) => cluster === added.cluster);
    await Promise.all(runners.map((runner) => runner.stop({ graceMs: 0 }).catch(this.#report)));
    added.cluster.informers.stop();
    await added.client.close();
  }

  #wrap(
    name: string,
    client: Client,
    log: Logger,
    namespace?: ManagerOptions["namespace"],
  ): CachedCluster {
    const { metrics, coordinator } = this.#services;
    const { host } = new URL(client.server);
    const observed = client.with({
      beforeWrite: coordinator.assertActive,
      onResponse: ({ method, code }) => metrics.requests.inc({ code, method, host }),
    });
    return new CachedCluster(name, observed, { log, namespace, recent: this.#recent });
  }

  async #startUp(): Promise<void> {
    await this.#serveEndpoints();
    for (const service of this.#options.services ?? []) {
      await service.start(this);
      this.#closers.push(() => service.stop());
    }
    await this.#startControllers();
    await this.#services.coordinator.start();
  }

  async #serveEndpoints(): Promise<void> {
    const { metricsAddress, probeAddress, healthChecks, readyChecks } = this.#options;
    const healthz = { ping() {}, ...healthChecks };
    const readyz = { caches: () => this.#assertSynced(), ...readyChecks };
    for (const [name, address, route] of [
      ["probes", probeAddress, probesRoute({ healthz, readyz })],
      ["metrics", metricsAddress, metricsRoute(this.metrics)],
    ] as const) {
      if (!address) continue;
      const { server, url } = await serve(address, route).catch((cause: unknown) => {
        throw new Error(`cannot serve ${name} on ${address}: ${messageOf(cause)}`, { cause });
      });
      this.endpoints[name] = url;
      this.#closers.push(() => server.close().closeAllConnections());
    }
  }

  #assertSynced(): void {
    if (!this.#declared) throw new Error("the controllers have not started");
    const behind = this.#declared.find((runner) => !isSettled(runner));
    if (!behind) return;
    const cause = behind.problem?.message ?? "its caches have not synced";
    throw new Error(`controller ${behind.definition.name}: ${cause}`, { cause: behind.problem });
  }

  async #startControllers(): Promise<void> {
    const { controllers = [], syncTimeoutMs = 120_000 } = this.#options;
    const check = () => {
      const denied = this.#declared?.find(
        ({ problem }) => problem instanceof MissingPermissionError,
      );
      if (denied) this.#synced.reject(denied.problem);
      else if (this.#declared?.every(isSettled)) this.#synced.resolve();
    };
    this.#declared = controllers.map((controller) =>
      this.add(controller, { onStateChange: check }),
    );
    check();
    const timeout = setTimeout(this.#synced.resolve, syncTimeoutMs);
    await this.#synced.promise.finally(() => clearTimeout(timeout));
    this.#assertSynced();
  }

  #takeUpWork(isTakeover: boolean): void {
    // Controllers pause until the new lists are in, so none acts on what the last holder changed.
    const added = Array.from(this.#clusters.values(), ({ cluster }) => cluster);
    if (isTakeover) for (const { informers } of [this.cluster, ...added]) informers.refresh();
    for (const runner of this.#runners) runner.requeueAll("a lease was gained");
  }

  readonly #report = (err: unknown) => this.log.error({ err }, "a step of the shutdown failed");

  async #shutDown(): Promise<void> {
    const { shutdownGraceMs: graceMs = 20_000 } = this.#options;
    this.#synced.reject(new Error("the manager was stopped"));
    const report = this.#report;
    await Promise.all([...this.#runners].map((runner) => runner.stop({ graceMs }).catch(report)));
    // A start that is under way may still open a server or take a Lease.
    await this.#started?.catch(() => undefined);
    await Promise.race([this.#services.events.flush(), sleep(2000, undefined, { ref: false })]);
    await Promise.all(
      [...this.#clusters.keys()].map((name) => this.removeCluster(name).catch(report)),
    );
    this.cluster.informers.stop();
    for (const close of this.#closers.toReversed()) await Promise.resolve(close()).catch(report);
    // Last, so that the lease is renewed for as long as anything may still write.
    await this.#services.coordinator.stop();
  }
}

/** Makes a manager. Nothing runs before `start`. */
export function createManager(options: ManagerOptions): Manager {
  return new ControllerManager(options);
}
