import type { Reader, Release } from "@keelson/revisions";
import { rollingUpdateOf, scaledCount, type Placement } from "@keelson/types/fleet";
import { wasAvailable } from "../plan/health.ts";
import { observeClusters, SCHEDULING, type ClusterView, type Hold } from "../plan/observe.ts";
import { planRound, type RoundPlan } from "../plan/plan-round.ts";
import { finishedSchedule } from "../plan/schedule.ts";
import { haltingFailures } from "../policy/failures.ts";
import type { PolicyStatus, RevisionRecord, RolloutPolicy } from "../policy/kinds.ts";
import { openLedger, recordCompletion, recordFailure, type Ledger } from "../policy/ledger.ts";
import { rulesOf, type Rules } from "../policy/rules.ts";
import { recordOf, releaseAcross, releaseOf } from "../revision-record.ts";

/** What a rolling update is decided from. */
export interface Situation {
  readonly reader: Reader;
  readonly placement: Placement;
  readonly policy: RolloutPolicy | undefined;
  /** What the hub holds now. */
  readonly source: Release;
  readonly now: number;
  /** No deadline runs from before this time. */
  readonly judgedSince?: number;
}

/** Where a rolling update stands, and its next round. */
export interface Assessment {
  readonly rules: Rules;
  readonly ledger: Ledger;
  /** What the clusters are moved to: the hub's revision, or the one that replaces it. */
  readonly target: Release;
  readonly clusters: readonly ClusterView[];
  readonly plan: RoundPlan<ClusterView>;
  /** Whether every cluster that counts is ready on the target. */
  readonly isComplete: boolean;
}

/** A policy's status, without the history of an earlier placement of the same name. */
export function statusFor(placement: Placement, policy: RolloutPolicy | undefined): PolicyStatus {
  const { status = {} } = policy ?? {};
  const placementUID = placement.metadata.uid;
  return status.placementUID === placementUID
    ? status
    : {
        placementUID,
        conditions: status.conditions,
        observedRequestTime: status.observedRequestTime,
      };
}

/** A new binding whose cluster already runs the placement is paced as an update. */
function asFound(view: ClusterView): ClusterView {
  return view.state === "Scheduled" && wasAvailable(view.binding)
    ? { ...view, state: "Bound", outdated: true, ready: !view.offline }
    : view;
}

/** The limits of a placement's rolling update, given how many of its clusters are left out. */
export function limitsOf(placement: Placement, clusters: readonly ClusterView[]) {
  const { placementType, numberOfClusters, clusterNames = [] } = placement.spec.policy ?? {};
  const wanted = placementType === "PickFixed" ? clusterNames.length : numberOfClusters;
  const skipped = clusters.filter((view) => view.skipped && view.state !== "Unscheduled").length;
  const target = wanted === undefined ? undefined : Math.max(0, wanted - skipped);
  const limits = { ...rollingUpdateOf(placement), target };
  // Clusters that were found running have to be bound some time, and surging cannot do that.
  const isStuck =
    scaledCount(limits.maxUnavailable, 1) === 0 &&
    clusters.some(({ state, binding }) => state !== binding.spec.state);
  return isStuck ? { ...limits, maxUnavailable: 1 } : limits;
}

function holdOf({ history: [head] }: Ledger, isTargetMissing: boolean): Hold | undefined {
  if (isTargetMissing) {
    return { reason: "Halted", message: `revision ${head.returnedTo?.id} no longer exists` };
  }
  return head.outcome === "Halted"
    ? { reason: "Halted", message: `revision ${head.revision.id} was halted` }
    : undefined;
}

function follow(situation: Situation, ledger: Ledger): Assessment {
  const { reader, placement, policy, source, now } = situation;
  const [head] = ledger.history;
  const given = rulesOf(placement, policy?.spec, now);
  const isJudged = head.outcome === "Progressing" && head.revision.id !== ledger.lastAvailable?.id;
  const rules = {
    ...given,
    ...(!isJudged && { deadlineSeconds: undefined }),
    ...(head.outcome === "Available" && { soakSeconds: 0 }),
    // The way back has proved itself already, and is urgent.
    ...(head.returnedTo && { soakSeconds: 0, nextOpening: undefined }),
  };
  const release = head.returnedTo ? releaseOf(reader, placement.metadata, head.returnedTo) : source;
  const target = release ?? source;
  const isScheduled = finishedSchedule(reader, placement) !== undefined;
  const clusters = observeClusters(reader, placement, {
    release: target,
    rules,
    now,
    hold: holdOf(ledger, !release) ?? (isScheduled ? undefined : SCHEDULING),
    judgedSince: Math.max(situation.judgedSince ?? 0, policy ? Date.parse(head.startTime) : 0),
  }).map(asFound);
  const counted = clusters.filter(({ skipped }) => !skipped);
  const plan = planRound(counted, limitsOf(placement, clusters));
  const isComplete =
    isScheduled &&
    release !== undefined &&
    counted.every(({ desired, isUpdated, ready, deleting, state }) =>
      desired ? isUpdated && ready : deleting || state === "Unscheduled",
    );
  return { rules, ledger, target, clusters, plan, isComplete };
}

/** Where a rolling update stands by its policy's record. It passes no verdict of its own. */
export function assess(situation: Situation): Assessment {
  const { placement, policy, source, now } = situation;
  const opening = { source: recordOf(source), request: policy?.spec.request, now };
  return follow(situation, openLedger(statusFor(placement, policy), opening));
}

/** What the fleet ran, whole and ready, when a policy that arrived with a change first saw it. */
function baselineOf(
  { reader, placement }: Situation,
  clusters: readonly ClusterView[],
): RevisionRecord | undefined {
  const bound = clusters.filter(({ state, skipped }) => state === "Bound" && !skipped);
  const specs = bound.map(({ binding }) => binding.spec);
  const [resourceSnapshotName, other] = new Set(specs.map((spec) => spec.resourceSnapshotName));
  const isSettled = bound.every(({ outdated, ready, diffMode }) => outdated && ready && !diffMode);
  if (!resourceSnapshotName || other || !isSettled) return undefined;
  const release = releaseAcross(reader, placement.metadata, resourceSnapshotName, specs);
  return release && recordOf(release);
}

/** Assesses a rolling update, and passes the verdict that is due: complete, halted or rolled back. */
export function decide(situation: Situation): Assessment {
  const { reader, placement, policy, now } = situation;
  const assessment = assess(situation);
  if (!policy) return assessment;
  const { rules, ledger, clusters, plan, isComplete } = assessment;

  if (isComplete && plan.current.length > 0) {
    const isRunning = plan.current.every(({ diffMode }) => !diffMode);
    return { ...assessment, ledger: recordCompletion(ledger, { isRunning, now }) };
  }
  const failures = haltingFailures(clusters, { rules, inFlight: plan.budget.maxUnavailable, now });
  if (failures) {
    const { lastAvailable } = ledger;
    const canReturn = rules.autoRollback && releaseOf(reader, placement.metadata, lastAvailable);
    const returnedTo = canReturn ? lastAvailable : undefined;
    return follow(situation, recordFailure(ledger, { failures, returnedTo, now }));
  }
  const isFirst = !statusFor(placement, policy).history;
  const lastAvailable = isFirst ? baselineOf(situation, clusters) : undefined;
  return lastAvailable ? { ...assessment, ledger: { ...ledger, lastAvailable } } : assessment;
}
