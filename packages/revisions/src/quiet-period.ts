/** How long edits are gathered before they are snapshotted. */
export interface QuietOptions {
  /** How long edits must pause. 250 by default. */
  readonly quietMs?: number;
  /** How long edits that never pause can put a snapshot off. 5,000 by default. */
  readonly maxWaitMs?: number;
}

/** A run of edits that has no snapshot yet. */
interface Edits {
  readonly state: unknown;
  readonly firstAt: number;
  readonly lastAt: number;
}

/** Times the runs of edits to many things, each under its key. */
export function createQuietPeriod({ quietMs = 250, maxWaitMs = 5000 }: QuietOptions) {
  const unrecorded = new Map<string, Edits>();
  return {
    /** How long a thing must yet stay in this state. It is due at 0 or less. */
    msUntilDue(key: string, state: unknown): number {
      const now = performance.now();
      let edits = unrecorded.get(key);
      if (!edits || edits.state !== state) {
        edits = { state, firstAt: edits?.firstAt ?? now, lastAt: now };
        unrecorded.set(key, edits);
      }
      return Math.ceil(Math.min(edits.lastAt + quietMs, edits.firstAt + maxWaitMs) - now);
    },
    end: (key: string) => void unrecorded.delete(key),
  };
}
