import type { EventHandler, HandlerQueue } from "@keelson/runtime";
import { jsonEqual, keyOf, type KubeObject, type ObjectRef } from "@keelson/types";
import { placementOf, type Placement, type PlacementStatus } from "@keelson/types/fleet";

const SHORTEST_MS = 200;
const PER_CLUSTER_MS = 10;
const LONGEST_MS = 3000;
// An API server spends about half a millisecond on each cluster in a status, at every write.
const SHARED_MS_PER_CLUSTER = 3;
const FEW_CLUSTERS = 20;
const LONGEST_SHARED_MS = 120_000;

const listedIn = (status: PlacementStatus | undefined) => status?.placementStatuses?.length ?? 0;

/**
 * Gathers progress before a status write. A write costs more with each cluster, so it waits more.
 * Large placements also wait for each other, or their status would crowd out the rollout itself.
 */
export class StatusPace {
  readonly #known = new Map<string, { readonly ref: ObjectRef; readonly clusters: number }>();
  #spentUntil = 0;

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
    const clusters = this.#known.get(keyOf(placement))?.clusters ?? 0;
    const ownMs = Math.min(Math.max(PER_CLUSTER_MS * clusters, SHORTEST_MS), LONGEST_MS);
    const sharedMs = clusters > FEW_CLUSTERS ? this.#spentUntil - performance.now() : 0;
    queue.add(placement, { delayMs: Math.max(ownMs, sharedMs) });
  }

  /** Those that it has not learnt of are queued already. */
  wakeAll(queue: HandlerQueue): void {
    for (const { ref } of this.#known.values()) this.wake(ref, queue);
  }

  /** Learns of a placement by its stored status, unless it knows better. */
  learn({ name, namespace }: ObjectRef, status: PlacementStatus | undefined): void {
    const ref = { name, namespace };
    if (!this.#known.has(keyOf(ref)))
      this.#known.set(keyOf(ref), { ref, clusters: listedIn(status) });
  }

  /** Learns of a placement's next status, and of how many clusters it was made from. */
  spend({ metadata, status }: Placement, next: PlacementStatus, reported: number): void {
    // One that is too large to list its clusters costs as much to make, even if it is not written.
    if (reported <= listedIn(next) && jsonEqual(next, status)) return;
    const ref = { name: metadata.name, namespace: metadata.namespace };
    const clusters = Math.max(reported, listedIn(next));
    this.#known.set(keyOf(ref), { ref, clusters });
    const now = performance.now();
    const costMs = SHARED_MS_PER_CLUSTER * clusters;
    this.#spentUntil = Math.min(Math.max(this.#spentUntil, now) + costMs, now + LONGEST_SHARED_MS);
  }

  forget(placement: ObjectRef): void {
    this.#known.delete(keyOf(placement));
  }
}
