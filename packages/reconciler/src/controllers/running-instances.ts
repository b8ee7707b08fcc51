import type { Controller, GoneContext, RunningController } from "@keelson/runtime";
import type { Resource } from "@keelson/types";
import { EventEmitter, once } from "node:events";

/** A controller to run for a registration. */
export interface ControllerPlan {
  readonly controller: Controller;
  /** Changes with anything that went into the controller. */
  readonly fingerprint: string;
  /** The kind that it puts finalizers on, if any. */
  readonly finalized?: Resource;
}

interface Entry extends ControllerPlan {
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
    plan: ControllerPlan,
    { manager, signal, requeue }: GoneContext,
  ): Promise<void> {
    let entry = this.#entries.get(name);
    if (entry?.fingerprint !== plan.fingerprint) {
      await this.stop(name);
      const changes = new EventEmitter();
      const onStateChange = () => {
        const isAwaited = changes.emit("change");
        if (!isAwaited) requeue();
      };
      entry = { ...plan, changes, running: manager.add(plan.controller, { onStateChange }) };
      this.#entries.set(name, entry);
    }
    const { running, changes } = entry;
    while (!running.isSynced && !running.problem) await once(changes, "change", { signal });
    if (running.problem) throw running.problem;
  }

  /** Stops a controller. It is forgotten only once `cleanUp` has succeeded. */
  async stop(name: string, cleanUp?: (plan: ControllerPlan) => Promise<void>): Promise<void> {
    const entry = this.#entries.get(name);
    if (!entry) return;
    // It must not count as running if its registration comes back before the clean-up is done.
    this.#entries.set(name, { ...entry, fingerprint: "" });
    await entry.running.stop();
    await cleanUp?.(entry);
    this.#entries.delete(name);
  }
}
