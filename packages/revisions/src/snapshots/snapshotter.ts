import type { GoneContext } from "@keelson/runtime";
import { keyOf, type KubeObject, type ObjectRef } from "@keelson/types";
import { belongingTo, scopeOf, type Placement } from "@keelson/types/fleet";
import { createQuietPeriod, type QuietOptions } from "../quiet-period.ts";
import { fingerprintOfSummaries } from "../selection/fingerprint.ts";
import { followedHub } from "../selection/followed-hub.ts";
import { listedHub } from "../selection/hub.ts";
import type { SelectionOptions } from "../selection/propagation.ts";
import { findSelected, selectResources } from "../selection/select.ts";
import { followKinds } from "../selection/served-kinds.ts";
import { lastSelected, pruneHistory, recordSelection, snapshotHolding } from "./history.ts";
import { knowsDefinitions } from "./lost-kinds.ts";
import { mastersOf, partCountOf } from "./parts.ts";

const REST_MS_PER_EXTRA_PART = 1000;
const LONGEST_REST_MS = 30_000;

/**
 * Each revision stores the whole selection again. Made back to back, large ones would crowd out
 * other placements, and fill etcd faster than it is compacted.
 */
function restMsAfter(master: KubeObject | undefined): number {
  if (!master) return 0;
  const restMs = Math.min((partCountOf(master) - 1) * REST_MS_PER_EXTRA_PART, LONGEST_REST_MS);
  const ageMs = Date.now() - Date.parse(master.metadata.creationTimestamp ?? "");
  // A hub whose clock is ahead must not hold edits back for longer.
  return ageMs >= 0 && ageMs < restMs ? restMs - ageMs : 0;
}

/** Options of `createSnapshotter`. */
export interface SnapshotterOptions extends SelectionOptions, QuietOptions {}

/** Keeps placements' resource snapshots in step with the hub, from within their reconciles. */
export interface Snapshotter {
  /**
   * Selects, snapshots once edits pause, and prunes the history. It is `pending` while an edit
   * waits for its snapshot. An External placement gets no snapshot from here. Throws an
   * `InvalidSelectorsError`, such as a `KindLostError`, or the error of a failed request.
   */
  sync(placement: Placement, context: GoneContext): Promise<{ readonly pending: boolean }>;
  /** Deletes all of a placement's resource snapshots. */
  remove(placement: Placement, context: GoneContext): Promise<void>;
  /** Drops what it keeps in memory for a placement. Call it from the controller's `onForget`. */
  forget(placement: ObjectRef): void;
}

/** Makes a snapshotter. Its controller must cache bindings, and snapshots as `snapshotOutlines`. */
export function createSnapshotter(options: SnapshotterOptions): Snapshotter {
  const quiet = createQuietPeriod(options);

  return {
    async sync(placement, context) {
      const key = keyOf(placement.metadata);
      const selecting = { ...options, previous: () => lastSelected(context.cache, placement) };
      const served = await followKinds(context);
      const followed = followedHub(context, served);
      const fingerprint = fingerprintOfSummaries(
        await findSelected(followed, placement, selecting),
      );

      const holding = snapshotHolding(context.cache, placement, fingerprint);
      const isRecorded = holding && knowsDefinitions(holding, served);
      if (placement.spec.strategy?.type !== "External" && !isRecorded) {
        const [latest] = mastersOf(context.cache, placement.metadata);
        const waitMs = Math.max(quiet.msUntilDue(key, fingerprint), restMsAfter(latest));
        if (waitMs > 0) {
          context.requeueAfter(waitMs);
          return { pending: true };
        }
        // The contents are fetched for this alone, so that none stay in memory.
        const hub = { ...followed, objects: listedHub(context.client).objects };
        const objects = await selectResources(hub, placement, selecting);
        await recordSelection(context, placement, { objects, served }, options);
      }
      quiet.end(key);
      await pruneHistory(context, placement);
      return { pending: false };
    },

    async remove({ metadata }, { cache, client }) {
      const { ResourceSnapshot } = scopeOf(metadata);
      for (const snapshot of cache.list(ResourceSnapshot, belongingTo(metadata))) {
        await client.delete(ResourceSnapshot, snapshot.metadata);
      }
    },

    forget: (placement) => quiet.end(keyOf(placement)),
  };
}
