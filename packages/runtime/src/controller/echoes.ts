import type { KubeObject } from "@keelson/types";
import { writeIdOf } from "../cache/change.ts";
import type { AddOptions } from "../queue.ts";

// A predicate or a relist can swallow an echo, so the writes that await one are bounded.
const MAX_AWAITED = 256;

/**
 * Keeps a reconcile from being woken by its own writes. A watch can deliver a write before its
 * reply names it, so wake-ups that arrive during a run are judged when the run has ended.
 */
export class EchoFilter {
  /** By key, its own writes whose echo has not been seen. */
  readonly #written = new Map<string, string[]>();
  readonly #deferred = new Map<string, [writeId: string, options: AddOptions][]>();
  /** A handler may queue a key several times for one event. */
  #lastEcho: { key: string; writeId: string } | undefined;

  begin(key: string): void {
    this.#deferred.set(key, []);
  }

  wrote(key: string, { metadata }: KubeObject): void {
    const written = this.#written.getOrInsert(key, []);
    if (written.push(writeIdOf(metadata)) > MAX_AWAITED) written.shift();
  }

  /** Whether this wake-up is dropped or deferred, and so must not be queued now. */
  absorbs(key: string, writeId: string, options: AddOptions): boolean {
    return (
      this.#deferred.get(key)?.push([writeId, options]) !== undefined || this.#isEcho(key, writeId)
    );
  }

  /** Ends a run, and returns the wake-ups that others caused meanwhile. */
  end(key: string): AddOptions[] {
    const deferred = this.#deferred.get(key) ?? [];
    this.#deferred.delete(key);
    return deferred
      .filter(([writeId]) => !this.#isEcho(key, writeId))
      .map(([, options]) => options);
  }

  forget(key: string): void {
    this.#written.delete(key);
  }

  #isEcho(key: string, writeId: string): boolean {
    if (this.#lastEcho?.key === key && this.#lastEcho.writeId === writeId) return true;
    const written = this.#written.get(key);
    const index = written?.indexOf(writeId) ?? -1;
    if (!written || index < 0) return false;
    if (written.length === 1) this.#written.delete(key);
    else written.splice(index, 1);
    this.#lastEcho = { key, writeId };
    return true;
  }
}
