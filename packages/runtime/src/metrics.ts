import { Counter, exponentialBuckets, Gauge, Histogram, Registry } from "@prometheus-io/client";

/** How a reconcile ended. `requeue` is a lost race, and `panic` an error that points to a bug. */
export type Outcome = "success" | "requeue_after" | "requeue" | "error" | "terminal" | "panic";

/** What a running controller shows when it is scraped. */
interface Probe {
  readonly concurrency: number;
  depths(): [priority: number, depth: number][];
  /** When each running reconcile began, on the monotonic clock. */
  startTimes(): number[];
}

export interface ControllerMetrics {
  added(): void;
  timedOut(): void;
  finished(outcome: Outcome, waitedMs: number, tookMs: number): void;
  remove(): void;
}

const RESULTS = ["success", "error", "requeue", "requeue_after"];
const OF_CONTROLLER = ["controller"];
const OF_QUEUE = ["name", "controller"];
const sum = (values: number[]) => values.reduce((total, value) => total + value, 0);
const agesOf = (probes: Probe[]) =>
  probes.flatMap((probe) => probe.startTimes()).map((start) => (performance.now() - start) / 1000);

/** A manager's metrics, under controller-runtime's names so that existing dashboards work. */
export class RuntimeMetrics {
  readonly registry = new Registry();
  /** Controllers that share a name, on several clusters for instance, share their series. */
  readonly #probes = new Map<Probe, string>();

  readonly #counter = (name: string, help: string, labelNames: string[]) =>
    new Counter({ name, help, labelNames, registers: [this.registry] });

  readonly #histogram = (name: string, help: string, labelNames: string[]) =>
    new Histogram({
      name,
      help,
      labelNames,
      buckets: exponentialBuckets(0.001, 2.5, 14),
      registers: [this.registry],
    });

  readonly requests = this.#counter("rest_client_requests_total", "API requests", [
    "code",
    "method",
    "host",
  ]);
  readonly leading = new Gauge({
    name: "leader_election_master_status",
    help: "1 while this replica holds the lease",
    labelNames: ["name"],
    registers: [this.registry],
  });

  readonly #total = this.#counter("controller_runtime_reconcile_total", "Reconciles", [
    "controller",
    "result",
  ]);
  readonly #errors = this.#counter(
    "controller_runtime_reconcile_errors_total",
    "Failed reconciles",
    OF_CONTROLLER,
  );
  readonly #terminal = this.#counter(
    "controller_runtime_terminal_reconcile_errors_total",
    "Failures that are not retried",
    OF_CONTROLLER,
  );
  readonly #panics = this.#counter(
    "controller_runtime_reconcile_panics_total",
    "Failures that point to a bug",
    OF_CONTROLLER,
  );
  readonly #timeouts = this.#counter(
    "controller_runtime_reconcile_timeouts_total",
    "Reconciles that timed out",
    OF_CONTROLLER,
  );
  readonly #time = this.#histogram(
    "controller_runtime_reconcile_time_seconds",
    "Length of a reconcile",
    OF_CONTROLLER,
  );
  readonly #adds = this.#counter("workqueue_adds_total", "Keys queued", OF_QUEUE);
  readonly #retries = this.#counter(
    "workqueue_retries_total",
    "Keys queued again after a failure",
    OF_QUEUE,
  );
  readonly #waited = this.#histogram(
    "workqueue_queue_duration_seconds",
    "Wait for a worker",
    OF_QUEUE,
  );
  readonly #worked = this.#histogram(
    "workqueue_work_duration_seconds",
    "Time with a worker",
    OF_QUEUE,
  );

  constructor() {
    this.#gauge(
      "controller_runtime_active_workers",
      "Running reconciles",
      OF_CONTROLLER,
      (probes) => agesOf(probes).length,
    );
    this.#gauge(
      "controller_runtime_max_concurrent_reconciles",
      "Workers",
      OF_CONTROLLER,
      (probes) => sum(probes.map((probe) => probe.concurrency)),
    );
    this.#gauge(
      "workqueue_unfinished_work_seconds",
      "Total age of running reconciles",
      OF_QUEUE,
      (probes) => sum(agesOf(probes)),
    );
    this.#gauge(
      "workqueue_longest_running_processor_seconds",
      "Age of the oldest running reconcile",
      OF_QUEUE,
      (probes) => Math.max(0, ...agesOf(probes)),
    );
    const depth = new Gauge({
      name: "workqueue_depth",
      help: "Keys waiting for a worker",
      labelNames: [...OF_QUEUE, "priority"],
      registers: [this.registry],
      collect: () => {
        depth.reset();
        for (const [probe, name] of this.#probes) {
          for (const [priority, count] of [[0, 0], ...probe.depths()]) {
            depth.inc({ name, controller: name, priority }, count);
          }
        }
      },
    });
  }

  forController(controller: string, probe: Probe): ControllerMetrics {
    this.#probes.set(probe, controller);
    const own = { controller };
    const queue = { name: controller, controller };
    // Series that exist from the start let `rate()` see the first failure.
    for (const result of RESULTS) this.#total.inc({ controller, result }, 0);
    for (const counter of [this.#errors, this.#terminal, this.#panics, this.#timeouts])
      counter.inc(own, 0);
    this.#retries.inc(queue, 0);
    return {
      added: () => this.#adds.inc(queue),
      timedOut: () => this.#timeouts.inc(own),
      remove: () => this.#probes.delete(probe),
      finished: (outcome, waitedMs, tookMs) => {
        const result = outcome === "terminal" || outcome === "panic" ? "error" : outcome;
        this.#total.inc({ controller, result });
        if (result === "error") this.#errors.inc(own);
        if (outcome === "panic") this.#panics.inc(own);
        if (outcome === "terminal") this.#terminal.inc(own);
        else if (result === "error" || result === "requeue") this.#retries.inc(queue);
        this.#time.observe(own, tookMs / 1000);
        this.#worked.observe(queue, tookMs / 1000);
        this.#waited.observe(queue, Math.max(0, waitedMs) / 1000);
      },
    };
  }

  #gauge(
    name: string,
    help: string,
    labelNames: string[],
    measure: (probes: Probe[]) => number,
  ): void {
    const gauge = new Gauge({
      name,
      help,
      labelNames,
      registers: [this.registry],
      collect: () => {
        gauge.reset();
        for (const [controller, probes] of Map.groupBy(
          this.#probes.keys(),
          (probe) => this.#probes.get(probe) ?? "",
        )) {
          gauge.labels(...labelNames.map(() => controller)).set(measure(probes));
        }
      },
    });
  }
}
