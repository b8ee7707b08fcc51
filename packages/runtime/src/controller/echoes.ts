import type { KubeObject } from "@keelson/types";
import type { AddOptions } from "../queue.ts";

const idOf = ({ metadata }: KubeObject) => `${metadata.uid}@${metadata.resourceVersion}`;

/**
 * Keeps a reconcile from being woken by its own writes. A watch can deliver a write before its
 * reply names it, so wake-ups that arrive during a run are judged when the run has ended.
 */
export class EchoFilter {
  /** By key, the writes of its latest run whose echo has not been seen. */
  readonly #written = new Map<string, string[]>();
  readonly #deferred = new Map<string, Map<string, AddOptions>>();
  /** A handler may queue a key several times for one event. */
  #lastEcho: { key: string; write: KubeObject } | undefined;

  begin(key: string): void {
    this.#deferred.set(key, new Map());
  }

  wrote(key: string, object: KubeObject): void {
    // Bounded, since a predicate or a relist can swallow an echo.
    this.#written.set(key, [...(this.#written.get(key) ?? []).slice(-255), idOf(object)]);
  }

  /** Whether this wake-up is dropped or deferred, and so must not be queued now. */
  absorbs(key: string, write: KubeObject, options: AddOptions): boolean {
    if (this.#lastEcho?.write === write && this.#lastEcho.key === key) return true;
    if (this.#deferred.get(key)?.set(idOf(write), options)) return true;
    if (!this.#written.has(key) || !this.#consume(key, idOf(write))) return false;
    this.#lastEcho = { key, write };
    return true;
  }

  /** Ends a run, and returns the wake-ups that others caused meanwhile. */
  end(key: string): AddOptions[] {
    const deferred = [...(this.#deferred.get(key) ?? [])];
    this.#deferred.delete(key);
    return deferred.filter(([id]) => !this.#consume(key, id)).map(([, options]) => options);
  }

  forget(key: string): void {
    this.#written.delete(key);
  }

  #consume(key: string, id: string): boolean {
    const written = this.#written.get(key) ?? [];
    const index = written.indexOf(id);
    if (index < 0) return false;
    written.splice(index, 1);
    if (written.length === 0) this.#written.delete(key);
    return true;
  }
}
