import { timestamp, type Condition } from "@keelson/types";
import { advanceClusters, advanceDeletions } from "./clusters.ts";
import type { RunStatus, StageStatus } from "./run.ts";
import { ended, holds, marked, type Pause, type Step } from "./step.ts";
import type { Stage } from "./strategy.ts";
import { advanceTasks } from "./tasks.ts";

type StageOutcome = { status: StageStatus; pause?: Pause };

const PROGRESS: Record<Pause["kind"], [Condition["status"], stageReason: string]> = {
  Progressing: ["True", "Started"],
  Waiting: ["False", "Waiting"],
  Stuck: ["False", "Started"],
  Stopping: ["Unknown", "Stopping"],
  Stopped: ["False", "Stopped"],
  Failed: ["False", "Failed"],
};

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

/** Moves the first unfinished stage on, and the later ones for as long as each one ends. */
export function advanceStages(step: Step, status: RunStatus): RunStatus {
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
