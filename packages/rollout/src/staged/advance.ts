import type { Reader } from "@keelson/revisions";
import { policyIndexOf, scopeOf, type Placement } from "@keelson/types/fleet";
import { isStrategyOf } from "../apply-strategy.ts";
import { nextChangeAt, type ClusterView } from "../plan/observe.ts";
import { finishedSchedule, unboundPick } from "../plan/schedule.ts";
import { placementOfRun } from "./kinds.ts";
import { observeForRun, releaseOfRun } from "./observe.ts";
import { requestsOf } from "./requests.ts";
import type { RunStatus, UpdateRun } from "./run.ts";
import { advanceStages } from "./stages.ts";
import { ended, type ApprovalNeed, type Step } from "./step.ts";

/** A run's next status, and what must be done before that is true. */
export interface RunPlan {
  readonly status: RunStatus;
  readonly moves?: readonly ClusterView[];
  readonly approvals?: readonly ApprovalNeed[];
  readonly wakeAt?: number;
}

/** A run's status once it has failed. */
export function failedRun(run: UpdateRun, message: string, now: number): RunStatus {
  const step = { now, generation: run.metadata.generation };
  return ended(step, run.status ?? {}, ["False", "UpdateRunFailed", message]);
}

/** Why what a run froze no longer holds. Clusters that join or leave are no such reason. */
function invalidation(reader: Reader, placement: Placement, status: RunStatus) {
  const schedule = finishedSchedule(reader, placement);
  if (schedule && `${policyIndexOf(schedule)}` !== status.policySnapshotIndexUsed) {
    return "the placement's policy has changed";
  }
  const isSame = isStrategyOf(placement, status.appliedStrategy);
  return isSame ? undefined : "the placement's applyStrategy has changed";
}

/** Decides the next step of an initialized run that was told to run or to stop. */
export function advanceRun(
  reader: Reader,
  run: UpdateRun,
  { now, judgedSince }: { now: number; judgedSince?: number },
): RunPlan {
  const { metadata, spec, status = {} } = run;
  const fail = (message: string) => ({ status: failedRun(run, message, now) });
  const placement = reader.get(scopeOf(metadata).Placement, placementOfRun(run));
  if (!placement || placement.metadata.deletionTimestamp) return fail("the placement was deleted");
  const problem = invalidation(reader, placement, status);
  if (problem) return fail(problem);
  const release = releaseOfRun(reader, run);
  if (!release) return fail("a snapshot that the run rolls out was deleted");

  const { rules, clusters } = observeForRun(reader, placement, { release, now, judgedSince });
  const bindings = clusters.map(({ binding }) => binding);
  // The scheduler is about to make it, or to pick anew.
  if (unboundPick(finishedSchedule(reader, placement), bindings)) return { status };
  const step: Step = {
    now,
    generation: metadata.generation,
    resourceSnapshotName: release.snapshots[0].metadata.name,
    rules,
    isRunning: spec.state === "Run",
    live: new Map(clusters.filter((view) => !view.deleting).map((view) => [view.cluster, view])),
    leaving: clusters.filter(({ state }) => state === "Unscheduled"),
    requests: requestsOf(reader, run),
    moves: [],
    approvals: [],
    wakeTimes: [nextChangeAt(clusters, now)],
  };
  const next = advanceStages(step, status);
  const { moves, approvals, wakeTimes } = step;
  return { status: next, moves, approvals, wakeAt: Math.min(...wakeTimes) };
}
