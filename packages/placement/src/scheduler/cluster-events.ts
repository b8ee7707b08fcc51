import type { EventHandler, HandlerQueue } from "@keelson/runtime";
import { findCondition, jsonEqual, keyOf, type ObjectRef } from "@keelson/types";
import { ineligibleReason, type MemberCluster, type SchedulingPolicy } from "@keelson/types/fleet";
import { mismatchReason, requiredTerms } from "./filter.ts";

function standing(cluster: MemberCluster, now: number) {
  const { metadata, spec, status } = cluster;
  return [
    metadata.labels,
    metadata.deletionTimestamp,
    spec.taints,
    ineligibleReason(cluster, now) === undefined,
    findCondition(cluster, "NamespaceCollectionSucceeded") !== undefined,
    status?.namespaces,
  ];
}

/** Changes that come together cost each placement one round. */
const GATHER_MS = 50;

/**
 * Wakes the placements that a cluster's change can concern. Nearly every heartbeat brings new
 * measurements, so those wake only a placement whose verdict on that cluster they change.
 */
export class ClusterEvents {
  /** The placements that have been scheduled. Any other is woken by its policy snapshot. */
  readonly #known = new Map<string, { ref: ObjectRef; policy: SchedulingPolicy }>();

  #wake(queue: HandlerQueue, isConcerned?: (policy: SchedulingPolicy) => boolean): void {
    for (const { ref, policy } of this.#known.values()) {
      if (isConcerned?.(policy) ?? true) queue.add(ref, { delayMs: GATHER_MS });
    }
  }

  readonly handler: EventHandler<MemberCluster> = {
    create: (_event, queue) => this.#wake(queue),
    delete: (_event, queue) => this.#wake(queue),
    update: ({ old, object }, queue) => {
      const now = Date.now();
      if (!jsonEqual(standing(old, now), standing(object, now))) return this.#wake(queue);
      this.#wake(
        queue,
        (policy) =>
          requiredTerms(policy).some((term) => term.propertySelector) &&
          mismatchReason(old, policy) !== mismatchReason(object, policy),
      );
    },
  };

  learn({ name, namespace }: ObjectRef, policy: SchedulingPolicy): void {
    const ref = { name, namespace };
    this.#known.set(keyOf(ref), { ref, policy });
  }

  forget(placement: ObjectRef): void {
    this.#known.delete(keyOf(placement));
  }
}
