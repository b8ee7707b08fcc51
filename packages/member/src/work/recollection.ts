import type { KubeObject } from "@keelson/types";

const BURST = 100;
const INTERVAL_MS = 200;

/** What the runs of one generation of a Work have learnt. Losing it costs time, and no write. */
export class Recollection {
  readonly #inLine = new Map<string | undefined, { version?: string; fingerprint?: string }>();
  readonly #paidUntil = new Map<string | undefined, number>();

  /** Set if this very version was found to need no write. */
  recall({ metadata }: KubeObject): { readonly fingerprint?: string } | undefined {
    const known = this.#inLine.get(metadata.uid);
    return known?.version === metadata.resourceVersion ? known : undefined;
  }

  remember({ metadata }: KubeObject, fingerprint?: string): void {
    this.#inLine.set(metadata.uid, { version: metadata.resourceVersion, fingerprint });
  }

  /** Counts a repair, and says how long to pause. Another controller may undo each one at once. */
  pauseAfterRepair({ metadata }: KubeObject, now: number): number {
    const paidUntil = Math.max(this.#paidUntil.get(metadata.uid) ?? 0, now) + INTERVAL_MS;
    this.#paidUntil.set(metadata.uid, paidUntil);
    return Math.max(0, paidUntil - now - BURST * INTERVAL_MS);
  }
}
