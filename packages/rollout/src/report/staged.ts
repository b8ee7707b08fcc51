import type { Reader } from "@keelson/revisions";
import { findCondition } from "@keelson/types";
import type { Placement } from "@keelson/types/fleet";
import { nextChangeAt, policyHold } from "../plan/observe.ts";
import { observeForRun, releaseOfRun } from "../staged/observe.ts";
import type { StageStatus, UpdateRun } from "../staged/run.ts";
import { conditionOf, holds } from "../staged/step.ts";
import { reportCluster, someOf, type Turn } from "./cluster.ts";
import type { Progress, StageReport } from "./types.ts";

function phaseOf(stage: StageStatus): StageReport["phase"] {
  const end = conditionOf(stage, "Succeeded");
  if (end?.status === "False") return "Failed";
  if (end) return end.reason.endsWith("NoClusters") ? "Skipped" : "Succeeded";
  const progress = conditionOf(stage, "Progressing");
  if (!progress) return "Pending";
  return progress.status === "False" ? "Waiting" : "Progressing";
}

/** Where each stage of a run stands. The last is listed only if it has clusters to remove. */
export function stagesOf({ status = {} }: UpdateRun): StageReport[] {
  const { stagesStatus = [], deletionStageStatus: last } = status;
  return [...stagesStatus, ...(last?.clusters.length ? [last] : [])].map((stage) => {
    const tasks = [...(stage.beforeStageTaskStatus ?? []), ...(stage.afterStageTaskStatus ?? [])];
    return {
      name: stage.stageName,
      phase: phaseOf(stage),
      message: conditionOf(stage, "Progressing")?.message ?? "",
      clusters: stage.clusters.map(({ clusterName }) => clusterName),
      succeeded: stage.clusters.filter((cluster) => holds(cluster, "Succeeded")).length,
      approval: tasks.find(
        (task) => holds(task, "ApprovalRequestCreated") && !holds(task, "ApprovalRequestApproved"),
      )?.approvalRequestName,
    };
  });
}

function verdictOf(run: UpdateRun): Pick<Progress, "phase" | "result" | "message"> {
  const subject = `run ${run.metadata.name}`;
  const end = findCondition(run, "Succeeded");
  if (end?.status === "True") {
    return { phase: "Complete", result: "Succeeded", message: `${subject} has succeeded` };
  }
  if (end) return { phase: "Failed", result: "Failed", message: `${subject}: ${end.message}` };
  const initialized = findCondition(run, "Initialized");
  if (initialized?.status !== "True") {
    const cause = initialized?.message ? `: ${initialized.message}` : "";
    return { phase: "Pending", message: `${subject} is not initialized yet${cause}` };
  }
  if (run.spec.state === "Initialize") {
    return { phase: "Waiting", message: `${subject} waits for its spec.state to be set to Run` };
  }
  const progress = findCondition(run, "Progressing");
  const message = progress ? `${subject}: ${progress.message}` : `${subject} is starting`;
  if (run.spec.state === "Stop") return { phase: "Paused", message };
  return { phase: progress?.status === "False" ? "Waiting" : "Progressing", message };
}

/** Where a staged run stands. Without `clusters`, the run does not say what they should run. */
export function stagedProgress(
  reader: Reader,
  placement: Placement,
  run: UpdateRun,
  now: number,
): Omit<Progress, "clusters"> & Partial<Progress> {
  const stages = stagesOf(run);
  const verdict = verdictOf(run);
  const revision = run.status?.resourceSnapshotIndexUsed;
  const summary = {
    ...verdict,
    revision,
    target: revision,
    run: { name: run.metadata.name, stages },
  };
  const release = releaseOfRun(reader, run);
  if (!release) return summary;

  const { rules, clusters } = observeForRun(reader, placement, { release, now });
  const stageOf = new Map(stages.flatMap((stage) => stage.clusters.map((name) => [name, stage])));
  const active = stages.find(({ phase }) => phase !== "Succeeded" && phase !== "Skipped");
  const updating = someOf(
    clusters
      .filter(
        ({ cluster, isUpdated, ready }) => isUpdated && !ready && stageOf.get(cluster) === active,
      )
      .map(({ cluster }) => cluster),
  );
  const turnIn = (stage: StageReport | undefined): Turn => {
    if (!stage) {
      const message = "it was picked or dropped after the run began, and waits for the next one";
      return { reason: "NotInRun", message };
    }
    if (verdict.result || !active || active.phase === "Pending") {
      return { reason: "StageHeld", message: verdict.message };
    }
    if (stage !== active) return { reason: "EarlierStage", message: active.message };
    if (verdict.phase === "Paused" || !updating) {
      return { reason: "StageHeld", message: active.message };
    }
    const message = `maxConcurrency of stage ${active.name} is used up by ${updating}`;
    return { reason: "MaxConcurrency", message };
  };
  const hold = verdict.result ? undefined : policyHold(rules);
  return {
    ...summary,
    ...(hold && { phase: "Paused", message: hold.message }),
    clusters: clusters.map((view) => {
      const stage = stageOf.get(view.cluster);
      return { ...reportCluster(view, now, () => turnIn(stage)), stage: stage?.name };
    }),
    changesAt: nextChangeAt(clusters, now),
  };
}
