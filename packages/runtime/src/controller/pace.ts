import { performance } from "node:perf_hooks";

const FEW_OBJECTS = 500;
const REST_PER_BUSY_MS = 4;
const MOST_MS_PER_OBJECT = 0.1;
const LONGEST_REST_MS = 10_000;

/** A clock that stands still while the event loop waits. */
export const busyClock = (): number => performance.now() - performance.nodeTiming.idleTime;

/** What a run took. */
export interface Effort {
  /** From the cache. */
  readonly objectsRead: number;
  /** On the `busyClock`, so it includes whatever else ran meanwhile. */
  readonly busyMs: number;
}

/**
 * A reconcile that reads `n` objects and is woken by each of them would cost `n²`. So a key rests
 * after a large run, and what changes meanwhile is handled in one. A controller's keys share the
 * allowance, which keeps many large ones from filling the processor together.
 */
export class Pace {
  #spentUntil = 0;

  /** How long a key rests after a run. */
  restMs({ objectsRead, busyMs }: Effort, now: number): number {
    if (objectsRead <= FEW_OBJECTS) return 0;
    const owedMs = Math.max(0, this.#spentUntil - now);
    const ownMs = Math.min(busyMs * REST_PER_BUSY_MS, objectsRead * MOST_MS_PER_OBJECT);
    const restMs = Math.min(owedMs + ownMs, LONGEST_REST_MS);
    this.#spentUntil = now + restMs;
    return restMs;
  }
}
