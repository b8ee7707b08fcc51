import type { Reader, Release } from "@keelson/revisions";
import { controllerOf, jsonEqual, timestamp, type Condition } from "@keelson/types";
import {
  DEFAULT_APPLY_STRATEGY,
  FleetLabel,
  policyIndexOf,
  scopeOf,
  type Placement,
} from "@keelson/types/fleet";
import { nextChangeAt, observeClusters, SCHEDULING, type ClusterView } from "../plan/observe.ts";
import { finishedSchedule } from "../plan/schedule.ts";
import { policyOf, rulesOf } from "../policy/rules.ts";
import { releaseAcross } from "../revision-record.ts";
import type { ApprovalRequest } from "./approval.ts";
import { advanceClusters, advanceDeletions } from "./clusters.ts";
import { placementOfRun, stagedKindsIn } from "./kinds.ts";
import type { RunStatus, StageStatus, UpdateRun } from "./run.ts";
import { holds, marked, type ApprovalNeed, type Pause, type Step } from "./step.ts";
import type { Stage } from "./strategy.ts";
import { advanceTasks } from "./tasks.ts";

/** A run's next status, and what must be done before that is true. */
export interface RunPlan {
  readonly status: RunStatus;
  readonly moves?: readonly ClusterView[];
  readonly approvals?: readonly ApprovalNeed[];
  readonly wakeAt?: number;
}

type StageOutcome = { status: StageStatus; pause?: Pause };

const PROGRESS: Record<Pause["kind"], [Condition["status"], stageReason: string]> = {
  Progressing: ["True", "Started"],
  Waiting: ["False", "Waiting"],
  Stuck: ["False", "Started"],
  Stopping: ["Unknown", "Stopping"],
  Stopped: ["False", "Stopped"],
  Failed: ["False", "Failed"],
};

/** What an initialized run rolls out, if its snapshots still exist. */
export function releaseOfRun(reader: Reader, run: UpdateRun): Release | undefined {
  const { resourceSnapshotIndexUsed: index, stagesStatus = [] } = run.status ?? {};
  const clusters = stagesStatus.flatMap((stage) => stage.clusters);
  const master = `${run.spec.placementName}-${index}-snapshot`;
  return releaseAcross(reader, placementOfRun(run), master, clusters);
}

/** The requests that this very run has made. An earlier run of the same name approves nothing. */
export function requestsOf(reader: Reader, { metadata }: UpdateRun): ApprovalRequest[] {
  const { name, namespace, uid } = metadata;
  return reader
    .list(stagedKindsIn(scopeOf(metadata)).Approval, {
      namespace,
      labels: { [FleetLabel.updateRun]: name },
    })
    .filter((request) => controllerOf(request)?.uid === uid);
}

function ended<T extends RunStatus | StageStatus>(
  step: Pick<Step, "now" | "generation">,
  part: T,
  [status, reason, message]: ["True" | "False", string, string?],
): T {
  const stopped = marked(step, part, ["Progressing", "False", reason, message]);
  return marked(step, stopped, ["Succeeded", status, reason, message]);
}

/** A run's status once it has failed. */
export function failedRun(run: UpdateRun, message: string, now: number): RunStatus {
  const step = { now, generation: run.metadata.generation };
  return ended(step, run.status ?? {}, ["False", "UpdateRunFailed", message]);
}

function advanceStage(step: Step, stage: Stage, initial: StageStatus): StageOutcome {
  const waiting = (awaits: string): Pause => ({ kind: "Waiting", message: `waits for ${awaits}` });
  const stopped: Pause = { kind: "Stopped", message: "is stopped" };
  if (!step.isRunning && !initial.startTime) return { status: initial, pause: stopped };

  const before = advanceTasks(step, stage, initial, "before");
  if (before.awaits) return { status: before.status, pause: waiting(before.awaits) };

  const { clusters, pause } = advanceClusters(step, stage, initial.clusters);
  const status = {
    ...before.status,
    clusters,
    startTime: initial.startTime ?? timestamp(step.now),
  };
  if (pause || !step.isRunning) return { status, pause: pause ?? stopped };

  const after = advanceTasks(step, stage, status, "after");
  return { status: after.status, pause: after.awaits ? waiting(after.awaits) : undefined };
}

function advanceDeletionStage(step: Step, initial: StageStatus): StageOutcome {
  const { clusters, pause } = advanceDeletions(step, initial.clusters);
  const startTime = initial.startTime ?? timestamp(step.now);
  return { status: { ...initial, clusters, startTime }, pause };
}

function conclude(step: Step, { status, pause }: StageOutcome, success = "Succeeded"): StageStatus {
  const last = { ...status, endTime: timestamp(step.now) };
  if (!pause) return ended(step, last, ["True", `StageUpdating${success}`]);
  const { kind, message } = pause;
  if (kind === "Failed") return ended(step, last, ["False", "StageUpdatingFailed", message]);
  const [progress, reason] = PROGRESS[kind];
  const value = kind === "Stuck" ? "True" : progress;
  return marked(step, status, ["Progressing", value, `StageUpdating${reason}`, message]);
}

function advanceStages(step: Step, status: RunStatus): RunStatus {
  const { stagesStatus = [], deletionStageStatus, stagedUpdateStrategySnapshot } = status;
  let pause: Pause | undefined;
  const advance = (part: StageStatus, stage?: Stage): StageStatus => {
    if (pause || holds(part, "Succeeded")) return part;
    if (stage && part.clusters.length === 0) {
      return conclude(step, { status: part }, "SkippedNoClusters");
    }
    const outcome = stage ? advanceStage(step, stage, part) : advanceDeletionStage(step, part);
    const subject = stage ? `stage ${stage.name}` : "the last stage";
    pause = outcome.pause && { ...outcome.pause, message: `${subject} ${outcome.pause.message}` };
    return conclude(step, { status: outcome.status, pause });
  };
  const next = {
    ...status,
    stagesStatus: stagesStatus.map((part, index) =>
      advance(part, stagedUpdateStrategySnapshot?.stages[index]),
    ),
    deletionStageStatus: deletionStageStatus && advance(deletionStageStatus),
  };
  if (!pause) return ended(step, next, ["True", "UpdateRunSucceeded"]);
  const { kind, message } = pause;
  return kind === "Failed"
    ? ended(step, next, ["False", "UpdateRunFailed", message])
    : marked(step, next, ["Progressing", PROGRESS[kind][0], `UpdateRun${kind}`, message]);
}

/** Why what a run froze no longer holds. Clusters that join or leave are no such reason. */
function invalidation(reader: Reader, placement: Placement, status: RunStatus) {
  const schedule = finishedSchedule(reader, placement);
  if (schedule && `${policyIndexOf(schedule)}` !== status.policySnapshotIndexUsed) {
    return "the placement's policy has changed";
  }
  const isSame = jsonEqual(
    placement.spec.strategy?.applyStrategy ?? DEFAULT_APPLY_STRATEGY,
    status.appliedStrategy ?? DEFAULT_APPLY_STRATEGY,
  );
  return isSame ? undefined : "the placement's applyStrategy has changed";
}

/** A placement's clusters as a run of this release sees them. */
export function observeForRun(
  reader: Reader,
  placement: Placement,
  { release, now, judgedSince }: { release: Release; now: number; judgedSince?: number },
) {
  const rules = rulesOf(placement, policyOf(reader, placement.metadata)?.spec, now);
  const hold = finishedSchedule(reader, placement) ? undefined : SCHEDULING;
  const applyStrategy = placement.spec.strategy?.applyStrategy ?? DEFAULT_APPLY_STRATEGY;
  const clusters = observeClusters(reader, placement, {
    release,
    rules,
    now,
    hold,
    judgedSince,
  }).map((view) =>
    // Only runs carry a new apply strategy to these bindings.
    !view.isUpdated ||
    jsonEqual(view.binding.spec.applyStrategy ?? DEFAULT_APPLY_STRATEGY, applyStrategy)
      ? view
      : { ...view, isUpdated: false, outdated: true },
  );
  return { rules, clusters };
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
