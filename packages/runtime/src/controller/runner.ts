import { setMaxListeners } from "node:events";
import { isConflict } from "@keelson/client";
import { messageOf, type KubeObject, type ObjectRef } from "@keelson/types";
import type { CachedCluster } from "../cluster.ts";
import type { Claim } from "../election/coordinator.ts";
import { LeaseLostError, MissingPermissionError, TerminalError } from "../errors.ts";
import type { ControllerMetrics, Outcome } from "../metrics.ts";
import { WorkQueue, type AddOptions, type QueueItem } from "../queue.ts";
import type { AddControllerOptions, RunningController } from "../reconcile/context.ts";
import { reconcileObject } from "../reconcile/lifecycle.ts";
import { ObjectRun } from "../reconcile/object-run.ts";
import { refOf, Run, type ManagerServices, type RunHost } from "../reconcile/run.ts";
import type { ControllerDefinition } from "./definition.ts";
import { Doubts } from "./doubts.ts";
import { EchoFilter } from "./echoes.ts";
import { Follows } from "./follows.ts";
import { busyClock, Pace } from "./pace.ts";
import { Sources, type Wake } from "./sources.ts";

const RESYNC_MS = 10 * 60 * 60 * 1000;
/** Reconciles that need no request would otherwise keep lease renewals and probes waiting. */
const TIME_SLICE_MS = 10;
/** So would parsing a whole cache for its handlers. */
const REPLAY_SLICE = 250;

/** One controller at work on one cluster: its queue and its workers. */
export class Runner implements RunningController, RunHost {
  readonly definition: ControllerDefinition;
  readonly cluster: CachedCluster;
  readonly services: ManagerServices;
  readonly sources: Sources;
  readonly follows: Follows;
  readonly echoes = new EchoFilter();
  readonly doubts: Doubts;
  readonly ready: Promise<void>;
  isSynced = false;
  problem: Error | undefined;
  watchError: Error | undefined;
  readonly #queue = new WorkQueue(() => this.#pumpSoon());
  readonly #pace = new Pace();
  readonly #active = new Map<Promise<void>, number>();
  readonly #abort = new AbortController();
  readonly #readiness = Promise.withResolvers<void>();
  readonly #metrics: ControllerMetrics;
  readonly #resync: NodeJS.Timeout;
  readonly #onStateChange: AddControllerOptions["onStateChange"];
  #replay: Iterator<void> | undefined;
  #hasStarted = false;
  #isPumpScheduled = false;
  #sliceEndsAt = 0;
  #stopped: Promise<void> | undefined;

  constructor(
    definition: ControllerDefinition,
    cluster: CachedCluster,
    services: ManagerServices,
    onStateChange?: AddControllerOptions["onStateChange"],
  ) {
    this.definition = definition;
    this.cluster = cluster;
    this.services = services;
    this.#onStateChange = onStateChange;
    this.ready = this.#readiness.promise;
    // Nobody has to await readiness.
    this.ready.catch(() => undefined);
    setMaxListeners(0, this.#abort.signal);
    this.doubts = new Doubts(cluster);
    this.follows = new Follows(this.#wake);
    this.sources = new Sources(definition, {
      pool: cluster.informers,
      policies: services.policies,
      wake: this.#wake,
      onStateChange: () => this.#followSources(),
      onError: (err) =>
        services.log.error({ controller: definition.name, err }, "an event handler failed"),
    });
    this.#metrics = services.metrics.forController(definition.name, {
      concurrency: this.#concurrency,
      depths: () => this.#queue.depths(),
      startTimes: () => [...this.#active.values()],
    });
    const { resyncMs = RESYNC_MS } = definition.options;
    this.#resync = setInterval(() => this.#replay ?? this.requeueAll("resync"), resyncMs).unref();
    queueMicrotask(() => this.#followSources());
  }

  enqueue(ref: ObjectRef, options?: AddOptions): void {
    this.#wake(this.sources.primary.keyFor(ref, undefined), { because: "enqueue", ...options });
  }

  notify(object: KubeObject): void {
    // Until it has started, the controller is about to look at everything anyway.
    if (this.#hasStarted) this.sources.notify(object);
  }

  requeueAll(because: string): void {
    if (!this.#hasStarted) return;
    this.#replay = this.sources.replay(because);
    this.#continueReplay(this.#replay);
  }

  stop({ graceMs = 5000 } = {}): Promise<void> {
    return (this.#stopped ??= this.#drain(graceMs));
  }

  get #concurrency(): number {
    return this.definition.options.concurrency ?? 8;
  }

  readonly #wake: Wake = (key, options, writeId) => {
    if (this.#stopped || (writeId && this.echoes.absorbs(key, writeId, options))) return;
    this.#metrics.added();
    this.#queue.add(key, options);
  };

  #followSources(): void {
    if (this.#stopped) return;
    const state = this.sources.state();
    const errors = state === true ? [] : state;
    const problem = errors.find((error) => error instanceof MissingPermissionError) ?? errors[0];
    const { watchError } = this.sources;
    const hasChanged =
      this.isSynced !== (state === true) ||
      problem?.message !== this.problem?.message ||
      watchError?.message !== this.watchError?.message;
    this.isSynced = state === true;
    this.problem = problem;
    this.watchError = watchError;
    if (problem instanceof MissingPermissionError) this.#readiness.reject(problem);
    if (this.isSynced && !this.#hasStarted) {
      this.#hasStarted = true;
      this.requeueAll("start");
      this.#readiness.resolve();
    }
    this.#pumpSoon();
    try {
      if (hasChanged) this.#onStateChange?.(this);
    } catch (err) {
      this.services.log.error({ controller: this.definition.name, err }, "onStateChange failed");
    }
  }

  /** Runs wait for its end, so that a key which many objects lead to runs once. */
  #continueReplay(replay: Iterator<void>): void {
    if (this.#stopped || replay !== this.#replay) return;
    for (let step = 0; step < REPLAY_SLICE; step++) {
      if (!replay.next().done) continue;
      this.#replay = undefined;
      return this.#pumpSoon();
    }
    setImmediate(() => this.#continueReplay(replay));
  }

  #pumpSoon(): void {
    if (this.#isPumpScheduled) return;
    this.#isPumpScheduled = true;
    setImmediate(() => {
      this.#isPumpScheduled = false;
      this.#sliceEndsAt = performance.now() + TIME_SLICE_MS;
      this.#pump();
    });
  }

  #pump(): void {
    if (this.#replay) return;
    while (this.isSynced && !this.#stopped && this.#active.size < this.#concurrency) {
      const now = performance.now();
      if (now > this.#sliceEndsAt) return this.#pumpSoon();
      const item = this.#queue.take();
      if (!item) return;
      const busyBefore = busyClock();
      const finish = (objectsRead = 0) => {
        const effort = { objectsRead, busyMs: busyClock() - busyBefore };
        this.#active.delete(work);
        this.#queue.done(item.key, this.#pace.restMs(effort, performance.now()));
        this.#pump();
      };
      const work: Promise<void> = this.#work(item, now).then(finish, (err: unknown) => {
        // Such as a `shardKey` that throws. It fails the same way until the object changes.
        const about = { controller: this.definition.name, object: item.key, err };
        this.services.log.error(about, "could not start a reconcile");
        finish();
      });
      this.#active.set(work, now);
    }
  }

  #claim(key: string, object: KubeObject | undefined): Claim | undefined {
    const { replicas = "leader", shardKey } = this.definition.options;
    const { coordinator } = this.services;
    if (replicas !== "sharded" || !shardKey) return coordinator.claim(replicas, () => key);
    return object
      ? coordinator.claim(replicas, () => shardKey(object))
      : coordinator.claim("all", () => key);
  }

  /** Resolves to the number of cached objects that the run read. */
  async #work(item: QueueItem, startedAt: number): Promise<number> {
    const { key } = item;
    if (this.doubts.has(key) && !(await this.#resolveDoubts(item))) return 0;
    const object = this.sources.primary.get(key);
    if (!object) this.#forget(key);
    const claim = this.#claim(key, object);
    if (object && !claim) this.#forget(key);
    if (!claim || (!object && !this.definition.onGone)) {
      claim?.release();
      this.#queue.forget(key);
      this.follows.settle(key, true);
      return 0;
    }

    const { timeoutMs } = this.definition.options;
    const deadline = timeoutMs ? AbortSignal.timeout(timeoutMs) : undefined;
    const signal = deadline ? AbortSignal.any([this.#abort.signal, deadline]) : this.#abort.signal;
    const run = object
      ? new ObjectRun(this, item, claim, signal, object)
      : new Run(this, item, claim, signal);
    this.echoes.begin(key);
    let outcome: Outcome;
    try {
      await (run instanceof ObjectRun
        ? reconcileObject(run)
        : this.definition.onGone?.(run.ref, run));
      this.#queue.forget(key);
      outcome = run.requeueAfterMs === undefined ? "success" : "requeue_after";
      if (this.services.log.isLevelEnabled("debug")) run.log.debug("reconciled");
    } catch (error) {
      outcome = this.#fail(run, item, error);
      if (deadline?.aborted) this.#metrics.timedOut();
    }
    claim.release();
    this.follows.settle(key, outcome === "success" || outcome === "requeue_after");
    for (const options of this.echoes.end(key)) this.#wake(key, options);
    if (run.requeueAfterMs !== undefined) {
      this.#wake(key, {
        because: "its timer",
        priority: item.priority,
        delayMs: run.requeueAfterMs,
      });
    }
    this.#metrics.finished(outcome, startedAt - item.dueAt, performance.now() - startedAt);
    return run.cache.objectsRead;
  }

  #forget(key: string): void {
    this.echoes.forget(key);
    this.definition.onForget?.(refOf(key), this.services.manager);
  }

  async #resolveDoubts({ key, priority }: QueueItem): Promise<boolean> {
    try {
      await this.doubts.resolve(key, this.#abort.signal);
      if (this.isSynced) return true;
    } catch (error) {
      const about = { controller: this.definition.name, object: key };
      this.services.log.debug(about, `cannot tell what became of a write: ${messageOf(error)}`);
    }
    if (!this.#stopped) this.#queue.retry(key, { priority, because: "retry" });
    return false;
  }

  #fail(run: Run, { key, priority }: QueueItem, error: unknown): Outcome {
    if (this.#stopped) return "requeue";
    if (error instanceof TerminalError) {
      this.#queue.forget(key);
      run.log.error(`reconcile failed, and waits for a change: ${error.message}`);
      return "terminal";
    }
    this.#queue.retry(key, { priority, because: "retry" });
    if (isConflict(error) || error instanceof LeaseLostError) {
      run.log.debug(`reconcile overtaken, will run again: ${messageOf(error)}`);
      return "requeue";
    }
    const isBug =
      error instanceof TypeError || error instanceof RangeError || !(error instanceof Error);
    run.log.error(isBug ? { err: error } : {}, `reconcile failed: ${messageOf(error)}`);
    return isBug ? "panic" : "error";
  }

  async #drain(graceMs: number): Promise<void> {
    clearInterval(this.#resync);
    this.#readiness.reject(new Error(`controller ${this.definition.name} was stopped`));
    const abort = () =>
      this.#abort.abort(new Error(`controller ${this.definition.name} is stopping`));
    const grace = setTimeout(abort, graceMs);
    // Code that ignores its signal must not hold up a shutdown; its client is aborted anyway.
    const gaveUp = Promise.withResolvers<void>();
    const patience = setTimeout(gaveUp.resolve, graceMs + 2000);
    await Promise.race([Promise.all(this.#active.keys()), gaveUp.promise]);
    clearTimeout(grace);
    clearTimeout(patience);
    abort();
    this.#queue.clear();
    this.sources.release();
    this.follows.release();
    this.#metrics.remove();
    this.services.forget(this);
    await this.definition.onStop?.(this.services.manager);
  }
}
