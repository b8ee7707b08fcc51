import {
  Counter,
  exponentialBuckets,
  Gauge,
  Histogram,
  type Registry,
} from "@prometheus-io/client";

const PREFIX = "controller_runtime_webhook_";

/** controller-runtime's webhook metrics. Servers that share a registry share them. */
export class WebhookMetrics {
  readonly #requests: Counter<string>;
  readonly #inFlight: Gauge<string>;
  readonly #latency: Histogram<string>;

  constructor(registry: Registry) {
    const metric = <M>(
      Type: new (options: { name: string; help: string; labelNames: string[] }) => M,
      suffix: string,
      options: { help: string; labelNames?: string[]; buckets?: number[] },
    ): M => {
      const all = {
        name: PREFIX + suffix,
        labelNames: ["webhook"],
        registers: [registry],
        ...options,
      };
      return (registry.getSingleMetric(all.name) as M | undefined) ?? new Type(all);
    };
    this.#requests = metric(Counter, "requests_total", {
      help: "Webhook requests, by HTTP status",
      labelNames: ["webhook", "code"],
    });
    this.#inFlight = metric(Gauge, "requests_in_flight", { help: "Webhook requests being served" });
    this.#latency = metric(Histogram, "latency_seconds", {
      help: "Time to answer a webhook request",
      buckets: exponentialBuckets(0.001, 2.5, 12),
    });
  }

  /** Counts a request as begun, and returns the function that counts it as answered. */
  begin(webhook: string): (code: number) => void {
    this.#inFlight.inc({ webhook });
    const stopTimer = this.#latency.startTimer({ webhook });
    return (code) => {
      stopTimer();
      this.#inFlight.dec({ webhook });
      this.#requests.inc({ webhook, code });
    };
  }
}
