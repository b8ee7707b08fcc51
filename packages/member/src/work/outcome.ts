import type { Unstructured } from "@keelson/types";
import type { PatchDetail, WorkResourceIdentifier } from "@keelson/types/fleet";
import type { Verdict } from "../health/verdict.ts";

/** What became of one manifest. */
export interface Outcome {
  /** The reason of its Applied condition, or of DiffReported. */
  readonly reason: string;
  readonly message: string;
  /** `waiting`: it needs something that is on its way. `held`: the policy forbids the write. */
  readonly result: "done" | "waiting" | "held" | "failed";
  /** Whether trying again could help, though no watched object changes. */
  readonly retry?: boolean;
  /** The member's copy. */
  readonly live?: Unstructured;
  readonly drifts?: readonly PatchDetail[];
  readonly diffs?: readonly PatchDetail[];
  readonly verdict?: Verdict;
}

/** An outcome with the manifest that it belongs to. */
export interface Report extends Outcome {
  readonly identifier: WorkResourceIdentifier;
}

/** Why objects that a Work no longer lists are still there. */
export interface Pruning {
  readonly heldPrune?: string;
  readonly pruneError?: Error;
}

export const failure = (reason: string, message: string): Outcome => ({
  result: "failed",
  reason,
  message,
});

export const notYet = (message: string): Outcome => ({
  result: "waiting",
  reason: "PreparingToProcess",
  message,
});
