import type { Client } from "@keelson/client";
import type { Followed, GoneContext } from "@keelson/runtime";
import { stringifyJson, type KubeObject, type ObjectMeta, type ObjectRef } from "@keelson/types";
import {
  ClusterResourceOverrideSnapshot,
  ResourceOverrideSnapshot,
  scopeOf,
  type AnyResourceSnapshot,
} from "@keelson/types/fleet";
import { LRUCache } from "lru-cache";
import type { Reader } from "../reader.ts";
import { namedRelease, type Release, type SnapshotNames } from "../release.ts";
import { snapshotOutlines } from "./outline.ts";

const MAX_HELD_BYTES = 32 * 1024 * 1024;
const HOLD_MS = 60_000;

/**
 * Gives a release with whole snapshots, or `undefined` if one is missing. Its arrival then wakes
 * the object being reconciled.
 */
export type ReleaseLoader = (
  context: GoneContext,
  placement: ObjectRef,
  names: SnapshotNames,
) => Promise<Release | undefined>;

async function followedSnapshots({ follow }: GoneContext, placement: ObjectRef): Promise<Reader> {
  const { ResourceSnapshot } = scopeOf(placement);
  const byKind = new Map<unknown, Followed<KubeObject>>([
    [ResourceSnapshot, await follow(ResourceSnapshot, snapshotOutlines)],
    [ClusterResourceOverrideSnapshot, await follow(ClusterResourceOverrideSnapshot)],
    [ResourceOverrideSnapshot, await follow(ResourceOverrideSnapshot)],
  ]);
  return {
    get: (kind, ref) => byKind.get(kind)?.get(ref),
    list: (kind, filter) => byKind.get(kind)?.list(filter) ?? [],
  };
}

/** Makes a loader that fetches a snapshot once for a whole rollout, and forgets it afterwards. */
export function createReleaseLoader(): ReleaseLoader {
  const held = new LRUCache<string, AnyResourceSnapshot, { client: Client; metadata: ObjectMeta }>({
    maxSize: MAX_HELD_BYTES,
    sizeCalculation: (snapshot) => stringifyJson(snapshot).length,
    ttl: HOLD_MS,
    ttlAutopurge: true,
    updateAgeOnGet: true,
    ignoreFetchAbort: true,
    async fetchMethod(uid, _stale, { context: { client, metadata } }) {
      const snapshot = await client.find(scopeOf(metadata).ResourceSnapshot, metadata);
      return snapshot?.metadata.uid === uid ? snapshot : undefined;
    },
  });

  return async (context, placement, names) => {
    const release = namedRelease(await followedSnapshots(context, placement), placement, names);
    if (!release) return undefined;
    // Not the run's own client: other runs wait for the same fetch.
    const { client } = context.cluster;
    const [master, ...extras] = await Promise.all(
      release.snapshots.map(({ metadata }) =>
        held.fetch(metadata.uid ?? "", { context: { client, metadata } }),
      ),
    );
    const isComplete = master && extras.every((part) => part !== undefined);
    return isComplete ? { ...release, snapshots: [master, ...extras] } : undefined;
  };
}
