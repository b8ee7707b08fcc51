import { withCondition, type Condition } from "@keelson/types";
import type { ClusterView } from "../plan/observe.ts";
import type { Rules } from "../policy/rules.ts";
import type { ApprovalRequest } from "./approval.ts";

type WithConditions = { readonly conditions?: readonly Condition[] };

/** An approval that a run is waiting for, or is about to take up. */
export interface ApprovalNeed {
  readonly name: string;
  readonly stage: string;
  readonly when: "before" | "after";
}

/** One step of a run: what it is decided from, and the actions that it has decided on. */
export interface Step {
  readonly now: number;
  readonly generation: number | undefined;
  readonly resourceSnapshotName: string;
  readonly rules: Rules;
  /** Whether the run may start anything new. */
  readonly isRunning: boolean;
  /** The bindings that are not being deleted, by cluster. */
  readonly live: ReadonlyMap<string, ClusterView>;
  readonly leaving: readonly ClusterView[];
  readonly requests: readonly ApprovalRequest[];
  readonly moves: ClusterView[];
  readonly approvals: ApprovalNeed[];
  /** The times at which it should be taken again. */
  readonly wakeTimes: number[];
}

/** What keeps a stage from ending. */
export interface Pause {
  readonly kind: "Progressing" | "Waiting" | "Stuck" | "Stopping" | "Stopped" | "Failed";
  readonly message: string;
}

/** A condition of a part of a run's status. */
export function conditionOf({ conditions }: WithConditions, type: string): Condition | undefined {
  return conditions?.find((condition) => condition.type === type);
}

/** Whether a part of a run's status has this condition, and it is True. */
export function holds(part: WithConditions, type: string): boolean {
  return conditionOf(part, type)?.status === "True";
}

/** A part of a run's status with one condition set. */
export function marked<T extends WithConditions>(
  { now, generation }: Pick<Step, "now" | "generation">,
  part: T,
  [type, status, reason, message]: [string, Condition["status"], string, string?],
): T {
  const update = { type, status, reason, message, observedGeneration: generation };
  return { ...part, conditions: withCondition(part.conditions, update, now) };
}

/** A run or a stage that has succeeded or failed. */
export function ended<T extends WithConditions>(
  step: Pick<Step, "now" | "generation">,
  part: T,
  [status, reason, message]: ["True" | "False", string, string?],
): T {
  const stopped = marked(step, part, ["Progressing", "False", reason, message]);
  return marked(step, stopped, ["Succeeded", status, reason, message]);
}
