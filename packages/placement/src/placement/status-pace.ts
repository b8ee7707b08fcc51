import type { EventHandler, HandlerQueue } from "@keelson/runtime";
import { keyOf, type KubeObject, type ObjectRef } from "@keelson/types";
import { placementOf } from "@keelson/types/fleet";

const SHORTEST_MS = 200;
const PER_CLUSTER_MS = 10;
const LONGEST_MS = 3000;

/** Gathers progress before a status write. A write costs more with each cluster, so it waits more. */
export class StatusPace {
  readonly #clusters = new Map<string, number>();

  readonly #wake = ({ object }: { object: KubeObject }, queue: HandlerQueue): void => {
    const placement = placementOf(object);
    if (!placement) return;
    const delayMs = PER_CLUSTER_MS * (this.#clusters.get(keyOf(placement)) ?? 0);
    queue.add(placement, { delayMs: Math.min(Math.max(delayMs, SHORTEST_MS), LONGEST_MS) });
  };

  readonly handler: EventHandler = { create: this.#wake, update: this.#wake, delete: this.#wake };

  learn(placement: ObjectRef, clusters: number): void {
    this.#clusters.set(keyOf(placement), clusters);
  }

  forget(placement: ObjectRef): void {
    this.#clusters.delete(keyOf(placement));
  }
}
