import type { GoneContext } from "@keelson/runtime";
import { keyOf } from "@keelson/types";
import { belongingTo, scopeOf, type Placement } from "@keelson/types/fleet";
import { fingerprintOfSummaries } from "../selection/fingerprint.ts";
import { followedHub } from "../selection/followed-hub.ts";
import { listedHub } from "../selection/hub.ts";
import type { SelectionOptions } from "../selection/propagation.ts";
import { findSelected, selectResources } from "../selection/select.ts";
import { lastSelected, pruneHistory, recordSelection, snapshotHolding } from "./history.ts";

/** Options of `createSnapshotter`. */
export interface SnapshotterOptions extends SelectionOptions {
  /** How long a selection must stay the same before it is snapshotted. 250 by default. */
  readonly quietMs?: number;
  /** How long edits that never pause can put a snapshot off. 5,000 by default. */
  readonly maxWaitMs?: number;
}

/** Keeps placements' resource snapshots in step with the hub, from within their reconciles. */
export interface Snapshotter {
  /**
   * Selects, snapshots once edits pause, and prunes the history. It is `pending` while an edit
   * waits for its snapshot. An External placement gets no snapshot from here. Throws an
   * `InvalidSelectorsError`, or the error of a failed request.
   */
  sync(placement: Placement, context: GoneContext): Promise<{ readonly pending: boolean }>;
  /** Deletes all of a placement's resource snapshots. */
  remove(placement: Placement, context: GoneContext): Promise<void>;
}

/** A run of edits that has no snapshot yet. */
interface Edits {
  readonly fingerprint: string;
  readonly firstAt: number;
  readonly lastAt: number;
}

/** Makes a snapshotter. Its controller must cache bindings, and snapshots as `snapshotOutlines`. */
export function createSnapshotter(options: SnapshotterOptions): Snapshotter {
  const { quietMs = 250, maxWaitMs = 5000 } = options;
  const unrecorded = new Map<string, Edits>();

  function msUntilDue(key: string, fingerprint: string): number {
    const now = performance.now();
    let edits = unrecorded.get(key);
    if (edits?.fingerprint !== fingerprint) {
      edits = { fingerprint, firstAt: edits?.firstAt ?? now, lastAt: now };
      unrecorded.set(key, edits);
    }
    return Math.ceil(Math.min(edits.lastAt + quietMs, edits.firstAt + maxWaitMs) - now);
  }

  return {
    async sync(placement, context) {
      const key = keyOf(placement.metadata);
      const selecting = { ...options, previous: () => lastSelected(context.cache, placement) };
      const followed = followedHub(context);
      const fingerprint = fingerprintOfSummaries(
        await findSelected(followed, placement, selecting),
      );

      const isExternal = placement.spec.strategy?.type === "External";
      if (!isExternal && !snapshotHolding(context.cache, placement, fingerprint)) {
        const waitMs = msUntilDue(key, fingerprint);
        if (waitMs > 0) {
          context.requeueAfter(waitMs);
          return { pending: true };
        }
        // The contents are fetched for this alone, so that none stay in memory.
        const hub = { ...followed, objects: listedHub(context.client).objects };
        const objects = await selectResources(hub, placement, selecting);
        await recordSelection(context, placement, objects, options);
      }
      unrecorded.delete(key);
      await pruneHistory(context, placement);
      return { pending: false };
    },

    async remove({ metadata }, { cache, client }) {
      const { ResourceSnapshot } = scopeOf(metadata);
      for (const snapshot of cache.list(ResourceSnapshot, belongingTo(metadata))) {
        await client.delete(ResourceSnapshot, snapshot.metadata);
      }
      unrecorded.delete(keyOf(metadata));
    },
  };
}
