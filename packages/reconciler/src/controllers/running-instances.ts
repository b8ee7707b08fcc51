import type { Controller, GoneContext, RunningController } from "@keelson/runtime";
import { EventEmitter, once } from "node:events";

interface Entry {
  readonly fingerprint: string;
  readonly running: RunningController;
  readonly changes: EventEmitter;
}

/** The instance controllers that one manager runs, by the name of their registration. */
export class RunningInstances {
  readonly #entries = new Map<string, Entry>();

  /**
   * Makes sure that the controller with this fingerprint runs, and waits until it has synced.
   * Throws what keeps it from that; it goes on trying, and wakes the registration with any news.
   */
  async ensure(
    name: string,
    { fingerprint, controller }: { fingerprint: string; controller: Controller },
    { manager, signal, requeue }: GoneContext,
  ): Promise<void> {
    let entry = this.#entries.get(name);
    if (entry?.fingerprint !== fingerprint) {
      await this.stop(name);
      const changes = new EventEmitter();
      const onStateChange = () => {
        const isAwaited = changes.emit("change");
        if (!isAwaited) requeue();
      };
      entry = { fingerprint, changes, running: manager.add(controller, { onStateChange }) };
      this.#entries.set(name, entry);
    }
    const { running, changes } = entry;
    while (!running.isSynced && !running.problem) await once(changes, "change", { signal });
    if (running.problem) throw running.problem;
  }

  async stop(name: string): Promise<void> {
    const entry = this.#entries.get(name);
    this.#entries.delete(name);
    await entry?.running.stop();
  }
}
