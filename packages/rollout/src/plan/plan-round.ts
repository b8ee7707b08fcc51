import { Backlog, type Budget, type PlannedBinding, type RollingLimits } from "./backlog.ts";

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

function waitMsOf(bindings: readonly PlannedBinding[], periodMs: number): number {
  let soonest = Infinity;
  for (const { state, ready, readyInMs = Infinity } of bindings) {
    if (state !== "Scheduled" && !ready) soonest = Math.min(soonest, periodMs, readyInMs);
  }
  return soonest < Infinity ? soonest : 0;
}

/** Decides which bindings move now. Within each kind of move, they go in the order given. */
export function planRound<B extends PlannedBinding>(
  bindings: readonly B[],
  limits: RollingLimits,
): RoundPlan<B> {
  const { picked, budget } = new Backlog(bindings).take(limits);
  const live = bindings.filter(({ deleting }) => !deleting);
  const current = live.filter(({ state, outdated }) => state === "Bound" && !outdated);
  const moving = new Set(picked);
  const stale = live
    .filter(({ state, outdated }) => state === "Bound" && outdated)
    .concat(live.filter(({ state }) => state === "Scheduled"))
    .filter((binding) => !moving.has(binding));
  const needRoll = current.length < live.length;
  const waitMs = needRoll ? waitMsOf(bindings, limits.unavailablePeriodSeconds * 1000) : 0;
  return { picked, stale, current, needRoll, waitMs, budget };
}
