import { timestamp } from "@keelson/types";
import { durationMs } from "../policy/duration.ts";
import { isApproved } from "./approval.ts";
import type { StageStatus, TaskStatus } from "./run.ts";
import { conditionOf, holds, marked, type ApprovalNeed, type Step } from "./step.ts";
import type { Stage } from "./strategy.ts";

type Outcome = { task: TaskStatus; awaits?: string };

function awaitApproval(step: Step, task: TaskStatus, need: ApprovalNeed): Outcome {
  if (holds(task, "ApprovalRequestApproved")) return { task };
  step.approvals.push(need);
  const mark = (part: TaskStatus, type: string) =>
    marked(step, part, [type, "True", `StageTask${type}`]);
  const created = mark(task, "ApprovalRequestCreated");
  const request = step.requests.find(({ metadata }) => metadata.name === need.name);
  return request && isApproved(request)
    ? { task: mark(created, "ApprovalRequestApproved") }
    : { task: created, awaits: `approval of ${need.name}` };
}

function awaitTime(step: Step, task: TaskStatus, stage: Stage, { clusters }: StageStatus): Outcome {
  if (holds(task, "WaitTimeElapsed")) return { task };
  const waitTime = stage.afterStageTasks?.find(({ type }) => type === "TimedWait")?.waitTime ?? "";
  const lastFinish = clusters.reduce(
    (latest, cluster) =>
      Math.max(latest, Date.parse(conditionOf(cluster, "Succeeded")?.lastTransitionTime ?? "")),
    0,
  );
  // Stored times are cut to whole seconds, and the wait must not be.
  const end = lastFinish + 1000 + durationMs(waitTime);
  if (end <= step.now) {
    return {
      task: marked(step, task, ["WaitTimeElapsed", "True", "AfterStageTaskWaitTimeElapsed"]),
    };
  }
  step.wakeTimes.push(end);
  return { task, awaits: `its timed wait to end at ${timestamp(end)}` };
}

/** Advances the tasks on one side of a stage, all together, and says what they still wait for. */
export function advanceTasks(
  step: Step,
  stage: Stage,
  status: StageStatus,
  when: ApprovalNeed["when"],
): { status: StageStatus; awaits?: string } {
  const field = `${when}StageTaskStatus` as const;
  const outcomes = status[field]?.map((task) =>
    task.approvalRequestName
      ? awaitApproval(step, task, { name: task.approvalRequestName, stage: stage.name, when })
      : awaitTime(step, task, stage, status),
  );
  return {
    status: { ...status, [field]: outcomes?.map(({ task }) => task) },
    awaits: outcomes?.flatMap(({ awaits }) => awaits ?? []).join(" and ") || undefined,
  };
}
