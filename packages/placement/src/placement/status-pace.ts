import type { EventHandler, HandlerQueue } from "@keelson/runtime";
import { keyOf, type KubeObject, type ObjectRef } from "@keelson/types";
import { placementOf, type PlacementStatus } from "@keelson/types/fleet";

const SHORTEST_MS = 200;
const PER_CLUSTER_MS = 10;
const LONGEST_MS = 3000;

/** Gathers progress before a status write. A write costs more with each cluster, so it waits more. */
export class StatusPace {
  readonly #known = new Map<string, { readonly ref: ObjectRef; readonly clusters: number }>();

  readonly #wakeParent = ({ object }: { object: KubeObject }, queue: HandlerQueue): void => {
    const placement = placementOf(object);
    if (placement) this.wake(placement, queue);
  };

  /** For snapshots and bindings. */
  readonly handler: EventHandler = {
    create: this.#wakeParent,
    update: this.#wakeParent,
    delete: this.#wakeParent,
  };

  wake(placement: ObjectRef, queue: HandlerQueue): void {
    const delayMs = PER_CLUSTER_MS * (this.#known.get(keyOf(placement))?.clusters ?? 0);
    queue.add(placement, { delayMs: Math.min(Math.max(delayMs, SHORTEST_MS), LONGEST_MS) });
  }

  /** Those that it has not learnt of are queued already. */
  wakeAll(queue: HandlerQueue): void {
    for (const { ref } of this.#known.values()) this.wake(ref, queue);
  }

  learn({ name, namespace }: ObjectRef, status: PlacementStatus | undefined): void {
    const ref = { name, namespace };
    this.#known.set(keyOf(ref), { ref, clusters: status?.placementStatuses?.length ?? 0 });
  }

  forget(placement: ObjectRef): void {
    this.#known.delete(keyOf(placement));
  }
}
