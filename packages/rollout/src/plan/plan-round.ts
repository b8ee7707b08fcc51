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

function count<T>(items: readonly T[], test: (item: T) => boolean | undefined): number {
  return items.reduce((sum, item) => sum + (test(item) ? 1 : 0), 0);
}

/** Decides which bindings move now. Within each kind of move, they go in the order given. */
export function planRound<B extends PlannedBinding>(
  bindings: readonly B[],
  limits: RollingLimits,
): RoundPlan<B> {
  const placed = bindings.filter(({ state }) => state !== "Scheduled");
  const target = limits.target ?? count(bindings, ({ state }) => state !== "Unscheduled");
  const budget = {
    target,
    maxUnavailable: scaledCount(limits.maxUnavailable, target),
    maxSurge: scaledCount(limits.maxSurge, target),
    ready: count(placed, ({ ready, deleting }) => ready && !deleting),
    occupied: count(placed, ({ failed, diffMode }) => !failed && !diffMode),
  };
  const down = Math.max(0, budget.ready - (target - budget.maxUnavailable));

  const live = bindings.filter(({ deleting }) => !deleting);
  const bound = live.filter(({ state }) => state === "Bound");
  const outdated = bound.filter((binding) => binding.outdated);
  const leaving = live.filter(({ state }) => state === "Unscheduled");
  const arriving = live.filter(({ state }) => state === "Scheduled");

  const targetMet = count(bound, ({ ready }) => ready) >= target;
  const isFree = ({ state, ready, failed, unavailable }: B) =>
    state === "Bound" ? failed || unavailable : targetMet && !ready;
  const isMovable = ({ held }: B) => !held;
  const replaced = [
    ...[...outdated, ...leaving].filter((binding) => isMovable(binding) && isFree(binding)),
    ...[...leaving, ...outdated]
      .filter((binding) => isMovable(binding) && !isFree(binding))
      .slice(0, down),
  ];
  // A failed cluster that gets another try takes its surge slot back.
  const retried = count(replaced, ({ state, failed }) => state === "Bound" && failed);
  const up = Math.max(0, target + budget.maxSurge - budget.occupied - retried);
  const picked = [...replaced, ...arriving.filter(isMovable).slice(0, up)];

  const moving = new Set(picked);
  const needRoll = outdated.length + leaving.length + arriving.length > 0;
  const unready = needRoll ? placed.filter(({ ready }) => !ready) : [];
  return {
    picked,
    stale: [...outdated, ...arriving].filter((binding) => !moving.has(binding)),
    current: bound.filter((binding) => !binding.outdated),
    needRoll,
    waitMs: unready.reduce(
      (soonest, { readyInMs = Infinity }) => Math.min(soonest, readyInMs),
      unready.length > 0 ? limits.unavailablePeriodSeconds * 1000 : 0,
    ),
    budget,
  };
}
