import { jsonEqual, keyOf, type ObjectRef } from "@keelson/types";
import type { RunStatus, UpdateRun } from "./run.ts";

/** A write costs more with each cluster, so it gathers progress for longer. */
const PER_CLUSTER_MS = 10;

const DETAILS = new Set(["clusters", "message"]);
const outlineOf = (status: RunStatus | undefined): unknown =>
  JSON.parse(
    JSON.stringify(status ?? {}, (key, value: unknown) => (DETAILS.has(key) ? undefined : value)),
  );

/**
 * Holds the progress of single clusters back from a run's status for a while. Losing it does no
 * harm, since a run finds from the bindings which clusters it has started.
 */
export class UnwrittenProgress {
  readonly #runs = new Map<string, { version?: string; status: RunStatus; dueAt: number }>();

  /** The run's status with what was held back, unless the run has changed since. */
  statusOf({ metadata, status }: UpdateRun): RunStatus | undefined {
    const held = this.#runs.get(keyOf(metadata));
    return held && held.version === metadata.resourceVersion ? held.status : status;
  }

  /** How long `next` may wait. At 0, write it. */
  hold(run: UpdateRun, next: RunStatus, now: number): number {
    const { metadata, status } = run;
    const dueAt =
      this.#runs.get(keyOf(metadata))?.dueAt ??
      now + PER_CLUSTER_MS * (next.policyObservedClusterCount ?? 0);
    if (dueAt <= now || !jsonEqual(outlineOf(next), outlineOf(status)) || jsonEqual(next, status)) {
      this.forget(metadata);
      return 0;
    }
    this.#runs.set(keyOf(metadata), { version: metadata.resourceVersion, status: next, dueAt });
    return dueAt - now;
  }

  forget(run: ObjectRef): void {
    this.#runs.delete(keyOf(run));
  }
}
