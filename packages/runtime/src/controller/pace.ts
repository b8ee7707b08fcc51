const FEW_OBJECTS = 500;
const MS_PER_OBJECT = 0.1;
const LONGEST_REST_MS = 10_000;

/**
 * A reconcile that reads `n` objects and is woken by each of them would cost `n²`. So a key rests
 * after a large run, and what changes meanwhile is handled in one. A controller's keys share the
 * allowance, which keeps many large ones from filling the processor together.
 */
export class Pace {
  #spentUntil = 0;

  /** How long a key rests after a run that read this many cached objects. */
  restMs(objectsRead: number, now: number): number {
    if (objectsRead <= FEW_OBJECTS) return 0;
    const owedMs = Math.max(0, this.#spentUntil - now);
    const restMs = Math.min(owedMs + objectsRead * MS_PER_OBJECT, LONGEST_REST_MS);
    this.#spentUntil = now + restMs;
    return restMs;
  }
}
