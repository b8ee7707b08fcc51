import { keyOf, type ObjectRef } from "@keelson/types";

/**
 * Remembers since when this process has followed each rollout. While no operator runs, no cluster
 * is told of a change and no report comes back, so that time must not count against a deadline.
 */
export function createWatchClock() {
  const firstSeen = new Map<string, number>();
  return {
    since: (ref: ObjectRef, now: number) => firstSeen.getOrInsert(keyOf(ref), now),
    forget: (ref: ObjectRef) => void firstSeen.delete(keyOf(ref)),
    clear: () => firstSeen.clear(),
  };
}

export type WatchClock = ReturnType<typeof createWatchClock>;
