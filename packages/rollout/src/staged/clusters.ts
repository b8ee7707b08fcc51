import { jsonEqual } from "@keelson/types";
import { describeObstacle } from "../plan/health.ts";
import type { ClusterView } from "../plan/observe.ts";
import { haltingFailures } from "../policy/failures.ts";
import { overridesIn } from "./initialize.ts";
import type { ClusterStatus } from "./run.ts";
import { conditionOf, holds, marked, type Pause, type Step } from "./step.ts";
import type { Stage } from "./strategy.ts";

const STUCK_AFTER_MS = 5 * 60_000;

/** How many of a stage's clusters may update at once. */
export function concurrencyOf({ maxConcurrency }: Stage, size: number): number {
  return typeof maxConcurrency === "number"
    ? maxConcurrency
    : Math.max(1, Math.floor((Number.parseInt(maxConcurrency, 10) * size) / 100));
}

const started = (step: Step, cluster: ClusterStatus) =>
  marked(step, cluster, ["Started", "True", "ClusterUpdatingStarted"]);

const succeeded = (step: Step, cluster: ClusterStatus, message?: string) =>
  marked(step, cluster, ["Succeeded", "True", "ClusterUpdatingSucceeded", message]);

const failed = (step: Step, cluster: ClusterStatus, message: string) =>
  marked(step, cluster, ["Succeeded", "False", "ClusterUpdatingFailed", message]);

const isInFlight = (cluster: ClusterStatus) =>
  holds(cluster, "Started") && !conditionOf(cluster, "Succeeded");

function start(step: Step, cluster: ClusterStatus, view: ClusterView): ClusterStatus {
  if (!view.isUpdated) step.moves.push(view);
  const next = started(step, { ...cluster, ...overridesIn(view.desired ?? {}) });
  if (view.skipped) return succeeded(step, next, "it is offline, and catches up on return");
  return view.isUpdated && view.ready ? succeeded(step, next) : next;
}

/** Takes note of what has become of a cluster, without starting it. */
function review(step: Step, cluster: ClusterStatus): ClusterStatus {
  if (conditionOf(cluster, "Succeeded")) return cluster;
  const view = step.live.get(cluster.clusterName);
  if (!view || view.state === "Unscheduled") {
    return succeeded(step, cluster, "it was skipped, because it has left the placement");
  }
  // It may have been bound just before a crash, so it counts as started from now on.
  if (view.isUpdated) return start(step, cluster, view);
  if (!holds(cluster, "Started")) return cluster;
  const { spec } = view.binding;
  const isRewritten =
    spec.state === "Bound" &&
    (spec.resourceSnapshotName !== step.resourceSnapshotName ||
      !jsonEqual(overridesIn(spec), overridesIn(cluster)));
  if (isRewritten) return failed(step, cluster, "something else changed its binding");
  // It was relabelled, or evicted and picked again.
  return view.held ? cluster : start(step, cluster, view);
}

function failOverdue(step: Step, clusters: readonly ClusterStatus[], inFlight: number) {
  const views = clusters.flatMap(({ clusterName }) => step.live.get(clusterName) ?? []);
  const failures = haltingFailures(views, { ...step, inFlight });
  if (!failures) return clusters;
  const messages = new Map(failures.map(({ cluster, message }) => [cluster, message]));
  return clusters.map((cluster) => {
    const message = messages.get(cluster.clusterName);
    return message ? failed(step, cluster, message) : cluster;
  });
}

function pauseOf(step: Step, clusters: readonly ClusterStatus[]): Pause | undefined {
  const open = clusters.filter((cluster) => !holds(cluster, "Succeeded"));
  const failure = open.find((cluster) => conditionOf(cluster, "Succeeded"));
  if (failure) {
    const cause = conditionOf(failure, "Succeeded")?.message;
    return { kind: "Failed", message: `failed on ${failure.clusterName}: ${cause}` };
  }
  const oldest = open.find(isInFlight);
  const view = step.live.get((oldest ?? open[0])?.clusterName ?? "");
  if (!view) return undefined;
  if (!step.isRunning) {
    return oldest
      ? { kind: "Stopping", message: `is finishing ${view.cluster}` }
      : { kind: "Stopped", message: "is stopped" };
  }
  if (!oldest) {
    return { kind: "Waiting", message: `waits to update ${view.cluster}: ${view.hold?.message}` };
  }
  const stuckAt =
    Date.parse(conditionOf(oldest, "Started")?.lastTransitionTime ?? "") + STUCK_AFTER_MS;
  if (stuckAt > step.now) step.wakeTimes.push(stuckAt);
  if (stuckAt > step.now || view.soaking) return { kind: "Progressing", message: "is updating" };
  const cause = view.offline ?? describeObstacle(view.binding, view);
  return { kind: "Stuck", message: `is stuck on ${view.cluster}: ${cause}` };
}

/** Moves a stage's sliding window of clusters on. Without a pause, all have succeeded. */
export function advanceClusters(
  step: Step,
  stage: Stage,
  before: readonly ClusterStatus[],
): { clusters: readonly ClusterStatus[]; pause?: Pause } {
  const concurrency = concurrencyOf(stage, before.length);
  const reviewed = failOverdue(
    step,
    before.map((cluster) => review(step, cluster)),
    concurrency,
  );
  const mayStart = step.isRunning && pauseOf(step, reviewed)?.kind !== "Failed";
  let slots = mayStart ? concurrency - reviewed.filter(isInFlight).length : 0;
  const clusters = reviewed.map((cluster) => {
    const view = step.live.get(cluster.clusterName);
    if (slots <= 0 || cluster.conditions || !view || view.held) return cluster;
    if (!view.skipped) slots--;
    return start(step, cluster, view);
  });
  return { clusters, pause: pauseOf(step, clusters) };
}

/** Removes every dropped cluster at once. Without a pause, all are gone. */
export function advanceDeletions(
  step: Step,
  before: readonly ClusterStatus[],
): { clusters: readonly ClusterStatus[]; pause?: Pause } {
  const leaving = new Map(step.leaving.map((view) => [view.cluster, view]));
  const names = new Set([...before.map(({ clusterName }) => clusterName), ...leaving.keys()]);
  const known = new Map(before.map((cluster) => [cluster.clusterName, cluster]));
  const clusters = [...names].map((clusterName) => {
    const cluster = known.get(clusterName) ?? { clusterName };
    const view = leaving.get(clusterName);
    if (!view) return succeeded(step, cluster);
    if (!view.deleting && (view.held || !step.isRunning)) return cluster;
    if (!view.deleting) step.moves.push(view);
    return view.skipped ? succeeded(step, started(step, cluster)) : started(step, cluster);
  });
  const open = clusters.find((cluster) => !holds(cluster, "Succeeded"));
  if (!open) return { clusters };
  const kind = step.isRunning ? "Progressing" : clusters.some(isInFlight) ? "Stopping" : "Stopped";
  return { clusters, pause: { kind, message: `waits for the removal of ${open.clusterName}` } };
}
