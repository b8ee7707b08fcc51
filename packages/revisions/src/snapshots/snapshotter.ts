import type { GoneContext } from "@keelson/runtime";
import { keyOf } from "@keelson/types";
import {
  belongingTo,
  scopeOf,
  type Placement,
  type ResourceIdentifier,
} from "@keelson/types/fleet";
import { hashOf } from "../hash.ts";
import { followedHub } from "../selection/followed-hub.ts";
import type { SelectionOptions } from "../selection/propagation.ts";
import { findSelected, forSnapshot } from "../selection/select.ts";
import { lastSelected, pruneHistory, recordSelection, snapshotHolding } from "./history.ts";
import { identifierOf } from "./outline.ts";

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
   * Selects, snapshots once edits pause, and prunes the history. An External placement gets no
   * snapshot from here. Throws an `InvalidSelectorsError`, or the error of a failed request.
   */
  sync(
    placement: Placement,
    context: GoneContext,
  ): Promise<{
    /** Whether an edit still waits for its snapshot. */
    readonly pending: boolean;
    readonly selected: readonly ResourceIdentifier[];
  }>;
  /** Deletes all of a placement's resource snapshots. */
  remove(placement: Placement, context: GoneContext): Promise<void>;
}

/** What is remembered of a placement's selection between reconciles. */
interface Seen {
  /** Of the objects' versions. While it stays the same, nothing is stripped or hashed. */
  readonly fingerprint: string;
  readonly hash: string;
  readonly selected: readonly ResourceIdentifier[];
  readonly changedAt: number;
  /** Since when the selection has had no snapshot. */
  pendingSince: number | undefined;
}

/** Makes a snapshotter. Its controller must cache bindings, and snapshots as `snapshotOutlines`. */
export function createSnapshotter(options: SnapshotterOptions): Snapshotter {
  const { quietMs = 250, maxWaitMs = 5000 } = options;
  const selections = new Map<string, Seen>();

  async function observe(placement: Placement, context: GoneContext) {
    const previous = () => lastSelected(context.cache, placement);
    const found = await findSelected(followedHub(context), placement, { ...options, previous });
    const fingerprint = hashOf(
      found
        .map(({ apiVersion, metadata }) => apiVersion + metadata.uid + metadata.resourceVersion)
        .join(),
    );
    const key = keyOf(placement.metadata);
    const last = selections.get(key);
    if (last?.fingerprint === fingerprint) return { found, seen: last };

    const objects = forSnapshot(found);
    const hash = hashOf(objects);
    const seen: Seen = {
      fingerprint,
      hash,
      selected: objects.map(identifierOf),
      changedAt: last?.hash === hash ? last.changedAt : performance.now(),
      pendingSince: last?.pendingSince,
    };
    selections.set(key, seen);
    return { found, seen };
  }

  return {
    async sync(placement, context) {
      const { found, seen } = await observe(placement, context);
      const { hash, selected, changedAt } = seen;
      const isExternal = placement.spec.strategy?.type === "External";
      if (!isExternal && !snapshotHolding(context.cache, placement, hash)) {
        const now = performance.now();
        seen.pendingSince ??= now;
        const waitMs = Math.min(changedAt + quietMs, seen.pendingSince + maxWaitMs) - now;
        if (waitMs > 0) {
          context.requeueAfter(Math.ceil(waitMs));
          return { pending: true, selected };
        }
        await recordSelection(context, placement, forSnapshot(found), options);
      }
      seen.pendingSince = undefined;
      await pruneHistory(context, placement);
      return { pending: false, selected };
    },

    async remove({ metadata }, { cache, client }) {
      const { ResourceSnapshot } = scopeOf(metadata);
      for (const snapshot of cache.list(ResourceSnapshot, belongingTo(metadata))) {
        await client.delete(ResourceSnapshot, snapshot.metadata);
      }
      selections.delete(keyOf(metadata));
    },
  };
}
