import { nextChangeAt, policyHold, type ClusterView } from "../plan/observe.ts";
import { describeSetback } from "../policy/ledger.ts";
import { recordOf } from "../revision-record.ts";
import { assess, limitsOf, type Assessment, type Situation } from "../rolling/assess.ts";
import { reportCluster, someOf, type Turn } from "./cluster.ts";
import type { Progress } from "./types.ts";

/** Explains the budgets, once for all the clusters that wait for them. */
function turnsOf({ clusters, plan }: Assessment): (view: ClusterView) => Turn {
  const { target, maxUnavailable, maxSurge, ready, occupied } = plan.budget;
  const picked = new Set(plan.picked);
  const counted = clusters.filter(({ skipped }) => !skipped);
  const namesOf = (test: (view: ClusterView) => boolean) =>
    counted.filter(test).map(({ cluster }) => cluster);
  const busy = namesOf((view) => view.state !== "Unscheduled" && (!view.ready || picked.has(view)));
  const missing = target - namesOf(({ state }) => state !== "Unscheduled").length;
  const causes = [
    busy.length > 0 && `waiting for ${someOf(busy)}`,
    missing > 0 && `${missing} of the ${target} wanted clusters could not be picked`,
    maxUnavailable === 0 && "no ready cluster can be updated in place",
  ].filter(Boolean);
  const down = [`maxUnavailable is ${maxUnavailable}, with ${ready} of ${target} ready`, ...causes];
  const up = `maxSurge is ${maxSurge}, with ${occupied} clusters placed for a target of ${target}`;
  return (view) => {
    if (picked.has(view)) return { reason: "Next", message: "it is next" };
    return view.state === "Scheduled"
      ? { reason: "MaxSurge", message: up }
      : { reason: "MaxUnavailable", message: down.join("; ") };
  };
}

function verdictOf(
  { placement, policy }: Situation,
  { ledger, rules, clusters, plan, isComplete }: Assessment,
): Pick<Progress, "phase" | "result" | "message"> {
  const [head] = ledger.history;
  const { id } = head.revision;
  const wanted = clusters.filter(({ state, deleting }) => state !== "Unscheduled" && !deleting);
  const done = wanted.filter(({ isUpdated, ready }) => isUpdated && ready).length;
  const count = `${done} of ${wanted.length} clusters`;
  const unpicked = plan.budget.target - wanted.filter(({ skipped }) => !skipped).length;
  const isDone = isComplete && !plan.needRoll;
  const stored = policy?.status?.history?.[0];
  const isRecorded = !policy || (stored?.revision.id === id && stored.outcome !== "Progressing");

  if (head.outcome === "Halted") {
    return { phase: "Halted", result: "Failed", message: describeSetback(head) };
  }
  if (head.returnedTo && isDone) {
    const message = describeSetback(head);
    return head.outcome === "Undone"
      ? { phase: "Undone", result: "Succeeded", message }
      : { phase: "RolledBack", result: "Failed", message };
  }
  const picksAll = limitsOf(placement, clusters).target === undefined;
  if (isDone && (picksAll ? plan.current.length === 0 : unpicked > 0)) {
    const lack = picksAll
      ? "no cluster that is online has been picked"
      : `${unpicked} more could not be picked`;
    return { phase: "Waiting", message: `revision ${id} is ready on ${count}, but ${lack}` };
  }
  if (isDone && (isRecorded || plan.current.length === 0)) {
    return {
      phase: "Complete",
      result: "Succeeded",
      message: `revision ${id} is ready on ${count}`,
    };
  }
  const hold = policyHold(rules);
  if (hold)
    return { phase: "Paused", message: `${hold.message}; revision ${id} is ready on ${count}` };
  return head.returnedTo
    ? { phase: "RollingBack", message: describeSetback(head) }
    : { phase: "Progressing", message: `revision ${id} is ready on ${count}` };
}

/** Where a rolling update stands. */
export function rollingProgress(situation: Situation): Progress {
  const { now } = situation;
  const assessment = assess(situation);
  const { ledger, target, clusters, plan } = assessment;
  const turnOf = turnsOf(assessment);
  const failed = new Set(ledger.history[0].failures?.map(({ cluster }) => cluster));
  return {
    ...verdictOf(situation, assessment),
    revision: ledger.history[0].revision.id,
    target: recordOf(target).id,
    budget: plan.budget,
    clusters: clusters.map((view) => {
      const isCulprit = ledger.history[0].outcome === "Halted" && failed.has(view.cluster);
      return reportCluster(isCulprit ? { ...view, failsAt: now } : view, now, () => turnOf(view));
    }),
    changesAt: nextChangeAt(clusters, now),
  };
}
