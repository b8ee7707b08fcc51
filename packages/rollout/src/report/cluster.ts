import { keyOf, timestamp } from "@keelson/types";
import type { Binding } from "@keelson/types/fleet";
import { describeObstacle } from "../plan/health.ts";
import type { ClusterView } from "../plan/observe.ts";
import type { RevisionRecord } from "../policy/kinds.ts";
import type { ClusterReport } from "./types.ts";

type Standing = Pick<ClusterReport, "phase" | "reason" | "message">;

/** Why a cluster that nothing holds has not been moved. */
export type Turn = Pick<ClusterReport, "reason" | "message">;

/** The names of these override snapshots, in the order of application. */
export function overrideNames(names: Partial<RevisionRecord>): string[] {
  const { clusterResourceOverrideSnapshots = [], resourceOverrideSnapshots = [] } = names;
  return [...clusterResourceOverrideSnapshots, ...resourceOverrideSnapshots.map(keyOf)];
}

/** What a binding runs, as a report shows it. */
export function runningOn({ spec }: Binding) {
  const index = /-(\d+)-snapshot$/.exec(spec.resourceSnapshotName ?? "")?.[1];
  return {
    name: spec.targetCluster,
    resourceIndex: index === undefined ? undefined : Number(index),
    overrides: overrideNames(spec),
  };
}

function standingOnTarget(view: ClusterView, now: number): Standing {
  const { ready, readyInMs, soaking, failed, failsAt = Infinity } = view;
  if (ready) return { phase: "Ready", message: "" };
  if (readyInMs !== undefined) {
    const until = timestamp(now + readyInMs);
    const untracked = `its health cannot be tracked, so it counts as ready at ${until}`;
    return soaking
      ? { phase: "Soaking", reason: "Soaking", message: `available, and soaking until ${until}` }
      : { phase: "Soaking", reason: "Untracked", message: untracked };
  }
  const message = describeObstacle(view.binding, view);
  if (failsAt <= now) {
    return {
      phase: "Failed",
      reason: "DeadlineExceeded",
      message: `past its deadline: ${message}`,
    };
  }
  return { phase: failed ? "Failed" : "Updating", reason: "NotAvailable", message };
}

function standingOf(view: ClusterView, now: number, turn: () => Turn): Standing {
  const { offline, skipped, deleting, isUpdated, hold, state } = view;
  if (offline) {
    const consequence = skipped ? "left out until it returns" : "counted as unavailable";
    return { phase: "Offline", reason: "Offline", message: `${consequence}: ${offline}` };
  }
  if (deleting) {
    return { phase: "Removing", reason: "Dropped", message: "its objects are being removed" };
  }
  if (isUpdated) return standingOnTarget(view, now);
  const { reason, message } = hold ?? turn();
  return { phase: state === "Unscheduled" ? "Removing" : "Waiting", reason, message };
}

/** Describes one cluster. `turn` is asked only if it waits for others. */
export function reportCluster(view: ClusterView, now: number, turn: () => Turn): ClusterReport {
  return { ...runningOn(view.binding), isUpdated: view.isUpdated, ...standingOf(view, now, turn) };
}

/** A few names in a sentence. */
export function someOf(names: readonly string[]): string {
  const shown = names.slice(0, 3).join(", ");
  return names.length > 3 ? `${shown} and ${names.length - 3} more` : shown;
}
