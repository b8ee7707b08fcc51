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

/** The moves that a rolling update has yet to make, and the counts that limit them. */
export class Backlog<B extends PlannedBinding> {
  #leaving: B[] = [];
  /** Outdated and down already, so they need no budget. */
  readonly #broken: B[] = [];
  readonly #outdated: B[] = [];
  readonly #arriving: B[] = [];
  #hasIdleLeaver = false;
  #wanted = 0;
  #ready = 0;
  #readyAndStaying = 0;
  #occupied = 0;

  constructor(bindings: readonly B[]) {
    for (const binding of bindings) {
      this.count(binding, 1);
      if (!binding.deleting && !binding.held) this.#queueOf(binding)?.push(binding);
    }
    this.#hasIdleLeaver = this.#leaving.some(({ ready }) => !ready);
  }

  /** Adds a binding to the counts, or takes it out of them. */
  count({ state, deleting, ready, failed, diffMode }: PlannedBinding, sign: 1 | -1): void {
    if (state !== "Unscheduled") this.#wanted += sign;
    if (state === "Scheduled") return;
    if (!failed && !diffMode) this.#occupied += sign;
    if (!ready || deleting) return;
    this.#ready += sign;
    if (state === "Bound") this.#readyAndStaying += sign;
  }

  /** Removes the moves that the counts allow now. It leaves the counts as they were. */
  take(limits: RollingLimits): { picked: B[]; budget: Budget } {
    const target = limits.target ?? this.#wanted;
    const maxUnavailable = scaledCount(limits.maxUnavailable, target);
    const maxSurge = scaledCount(limits.maxSurge, target);
    const budget = {
      target,
      maxUnavailable,
      maxSurge,
      ready: this.#ready,
      occupied: this.#occupied,
    };
    const down = budget.ready - (target - maxUnavailable);

    const idle = this.#readyAndStaying >= target ? this.#takeIdleLeavers() : [];
    const broken = this.#broken.splice(0);
    const leaving = this.#leaving.splice(0, down);
    const outdated = this.#outdated.splice(0, down - leaving.length);
    // A failed cluster that gets another try takes its surge slot back.
    const retried = broken.filter(({ failed }) => failed).length;
    const arriving = this.#arriving.splice(0, target + maxSurge - budget.occupied - retried);
    return { picked: idle.concat(broken, leaving, outdated, arriving), budget };
  }

  #queueOf({ state, outdated, failed, unavailable }: B): B[] | undefined {
    if (state !== "Bound") return state === "Scheduled" ? this.#arriving : this.#leaving;
    if (outdated) return failed || unavailable ? this.#broken : this.#outdated;
    return undefined;
  }

  #takeIdleLeavers(): B[] {
    if (!this.#hasIdleLeaver) return [];
    const idle = this.#leaving.filter(({ ready }) => !ready);
    this.#leaving = this.#leaving.filter(({ ready }) => ready);
    this.#hasIdleLeaver = false;
    return idle;
  }
}
