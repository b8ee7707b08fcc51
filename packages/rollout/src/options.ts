import type { SelectionOptions } from "@keelson/revisions";

/** Options of the rollout's controllers. */
export interface RolloutOptions {
  /** How many placements, and how many staged runs, are reconciled at once. 8 by default. */
  readonly maxConcurrentReconciles?: number;
  /** What placements may select, for the snapshots that staged runs make. */
  readonly selection: SelectionOptions;
}
