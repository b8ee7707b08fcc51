/** Start-up and resync work has this priority, so that fresh changes overtake it. */
export const BACKLOG_PRIORITY = -100;

const FIRST_BACKOFF_MS = 5;
const MAX_BACKOFF_MS = 1_000_000;
const MAX_TIMER_MS = 2 ** 31 - 1;

/** How a key is queued. */
export interface AddOptions {
  /** Higher goes first. The default is 0. */
  readonly priority?: number;
  readonly delayMs?: number;
  /** Why, for the log. */
  readonly because?: string;
}

/** A key whose turn has come. */
export interface QueueItem {
  readonly key: string;
  priority: number;
  because: string | undefined;
  /** When the key became, or will become, due. */
  dueAt: number;
  timer?: NodeJS.Timeout;
}

/** A first-in, first-out set. */
class Level {
  readonly items = new Set<QueueItem>();
  // Kept, since a new iterator would step over every slot already taken.
  #cursor: Iterator<QueueItem> | undefined;

  take(): QueueItem {
    this.#cursor ??= this.items.values();
    const item = this.#cursor.next().value as QueueItem;
    this.items.delete(item);
    return item;
  }
}

/**
 * Keys waiting for a worker. Duplicates merge, keeping the higher priority and the earlier time.
 * A key is never handed out twice at once; if added meanwhile it runs once more.
 */
export class WorkQueue {
  readonly #waiting = new Map<string, QueueItem>();
  readonly #taken = new Set<string>();
  readonly #levels = new Map<number, Level>();
  readonly #failures = new Map<string, number>();
  readonly #onDue: () => void;

  /** `onDue` is called whenever a key becomes available to `take`. */
  constructor(onDue: () => void) {
    this.#onDue = onDue;
  }

  add(key: string, { priority = 0, delayMs = 0, because }: AddOptions = {}): void {
    const dueAt = performance.now() + delayMs;
    const item = this.#waiting.get(key);
    if (!item) return this.#schedule({ key, priority, because, dueAt }, delayMs);
    const wasDue = !item.timer;
    if (wasDue && priority <= item.priority) return;
    this.#unlist(item);
    item.priority = Math.max(item.priority, priority);
    if (wasDue) {
      item.because = because;
      return this.#list(item);
    }
    if (dueAt >= item.dueAt && delayMs > 0) return;
    clearTimeout(item.timer);
    this.#schedule({ key, priority: item.priority, because, dueAt }, delayMs);
  }

  /** Adds a key after a delay that doubles with each failure since the last `forget`. */
  retry(key: string, options: Omit<AddOptions, "delayMs">): void {
    const failures = this.#failures.get(key) ?? 0;
    this.#failures.set(key, failures + 1);
    const delayMs = Math.min(FIRST_BACKOFF_MS * 2 ** failures, MAX_BACKOFF_MS);
    this.add(key, { ...options, delayMs });
  }

  forget(key: string): void {
    this.#failures.delete(key);
  }

  /** The most urgent key that is due. Call `done` with it afterwards. */
  take(): QueueItem | undefined {
    const priority = Math.max(...this.#levels.keys());
    const level = this.#levels.get(priority);
    if (!level) return undefined;
    const item = level.take();
    if (level.items.size === 0) this.#levels.delete(priority);
    this.#waiting.delete(item.key);
    this.#taken.add(item.key);
    return item;
  }

  /** Ends a key's turn. It is not handed out again for `restMs`. */
  done(key: string, restMs = 0): void {
    if (restMs > 0) return void setTimeout(() => this.done(key), restMs).unref();
    this.#taken.delete(key);
    const item = this.#waiting.get(key);
    if (item && !item.timer) this.#list(item);
  }

  /** How many keys are due, by priority. */
  depths(): [priority: number, depth: number][] {
    return Array.from(this.#levels, ([priority, { items }]) => [priority, items.size]);
  }

  clear(): void {
    for (const { timer } of this.#waiting.values()) clearTimeout(timer);
    this.#waiting.clear();
    this.#levels.clear();
  }

  #schedule(item: QueueItem, delayMs: number): void {
    this.#waiting.set(item.key, item);
    if (delayMs <= 0) return this.#list(item);
    item.timer = setTimeout(
      () => {
        item.timer = undefined;
        this.#list(item);
      },
      Math.min(Math.ceil(delayMs), MAX_TIMER_MS),
    );
  }

  #list(item: QueueItem): void {
    if (this.#taken.has(item.key)) return;
    this.#levels.getOrInsertComputed(item.priority, () => new Level()).items.add(item);
    this.#onDue();
  }

  #unlist(item: QueueItem): void {
    const level = this.#levels.get(item.priority);
    if (level?.items.delete(item) && level.items.size === 0) this.#levels.delete(item.priority);
  }
}
