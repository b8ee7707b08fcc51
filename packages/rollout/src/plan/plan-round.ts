import { scaledCount } from "@keelson/types/fleet";

/** What the planner needs to know about one binding. Absent flags are false. */
export interface PlannedBinding {
  readonly cluster: string;
  readonly state: "Scheduled" | "Bound" | "Unscheduled";
  readonly deleting?: boolean;
  /** Bound, but not to the revision that the cluster should run. */
  readonly outdated?: boolean;
  readonly ready?: boolean;
  /** It cannot become ready without a change, so it holds no surge slot. */
  readonly failed?: boolean;
  /** It has reported that it is not available, so replacing it takes nothing down. */
  readonly unavailable?: boolean;
  /** It only reports differences, so it holds no surge slot. */
  readonly diffMode?: boolean;
  /** The time until it turns ready unaided, if it will. */
  readonly readyInMs?: number;
  /** It counts toward the budgets, but must not be changed now. */
  readonly held?: boolean;
}

/** The limits of a rolling update. Percentages, such as `25%`, are of the target. */
export interface RollingLimits {
  /** How many clusters should run the placement. By default, the Scheduled and Bound ones. */
  readonly target?: number;
  readonly maxUnavailable: number | string;
  readonly maxSurge: number | string;
  readonly unavailablePeriodSeconds: number;
}

/** The figures behind a round's decision, as they stood before it. */
export interface Budget {
  readonly target: number;
  readonly maxUnavailable: number;
  readonly maxSurge: number;
  /** Ready clusters that are not being removed. */
  readonly ready: number;
  /** Clusters that count against `target + maxSurge`. */
  readonly occupied: number;
}

/** One round of a rolling update. */
export interface RoundPlan<B> {
  /** To act on now, in order: delete the Unscheduled, and bind the others to the new revision. */
  readonly picked: B[];
  /** They need binding, but must wait. */
  readonly stale: B[];
  /** Bound and up to date. */
  readonly current: B[];
  /** Whether any binding is still to be changed. */
  readonly needRoll: boolean;
  /** The longest that a caller without events may wait for the next round; 0 if all are ready. */
  readonly waitMs: number;
  readonly budget: Budget;
}

/** Counts and groups in one pass, since a round runs for every event of every binding. */
function survey<B extends PlannedBinding>(bindings: readonly B[], periodMs: number) {
  const groups = {
    current: [] as B[],
    outdated: [] as B[],
    leaving: [] as B[],
    arriving: [] as B[],
  };
  const tally = { wanted: 0, ready: 0, readyAndStaying: 0, occupied: 0, waitMs: Infinity };
  for (const binding of bindings) {
    const { state, deleting, ready } = binding;
    if (state !== "Unscheduled") tally.wanted++;
    if (state !== "Scheduled") {
      if (!binding.failed && !binding.diffMode) tally.occupied++;
      if (!ready) tally.waitMs = Math.min(tally.waitMs, periodMs, binding.readyInMs ?? Infinity);
      if (ready && !deleting) tally.ready++;
      if (ready && !deleting && state === "Bound") tally.readyAndStaying++;
    }
    if (deleting) continue;
    if (state === "Bound") (binding.outdated ? groups.outdated : groups.current).push(binding);
    else (state === "Scheduled" ? groups.arriving : groups.leaving).push(binding);
  }
  return { ...groups, ...tally };
}

/** Decides which bindings move now. Within each kind of move, they go in the order given. */
export function planRound<B extends PlannedBinding>(
  bindings: readonly B[],
  limits: RollingLimits,
): RoundPlan<B> {
  const fleet = survey(bindings, limits.unavailablePeriodSeconds * 1000);
  const { current, outdated, leaving, arriving, ready, occupied, waitMs } = fleet;
  const target = limits.target ?? fleet.wanted;
  const maxUnavailable = scaledCount(limits.maxUnavailable, target);
  const maxSurge = scaledCount(limits.maxSurge, target);
  let down = ready - (target - maxUnavailable);
  let up = target + maxSurge - occupied;

  const free: B[] = [];
  const paced: B[] = [];
  const stale: B[] = [];
  for (const binding of leaving) {
    if (binding.held) continue;
    if (!binding.ready && fleet.readyAndStaying >= target) free.push(binding);
    else if (down-- > 0) paced.push(binding);
  }
  for (const binding of outdated) {
    if (binding.held) stale.push(binding);
    else if (binding.failed || binding.unavailable) free.push(binding);
    else (down-- > 0 ? paced : stale).push(binding);
    // A failed cluster that gets another try takes its surge slot back.
    if (binding.failed && !binding.held) up--;
  }
  for (const binding of arriving) (!binding.held && up-- > 0 ? paced : stale).push(binding);

  const needRoll = outdated.length + leaving.length + arriving.length > 0;
  return {
    picked: free.concat(paced),
    stale,
    current,
    needRoll,
    waitMs: needRoll && waitMs < Infinity ? waitMs : 0,
    budget: { target, maxUnavailable, maxSurge, ready, occupied },
  };
}
