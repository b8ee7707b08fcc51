import type { Children } from "../form-factors/children.ts";
import type { WorkloadObject } from "../object.ts";

/** What each call of a hook gets beside the object. */
export interface HookCall {
  /** The form factor's name, such as `deployment`. */
  readonly formFactor: string;
  readonly signal: AbortSignal;
}

/**
 * Takes part in the reconciles of a registration's instances. It changes status through
 * `object.getStatusManager()`, and refuses by throwing: see `HookError`.
 */
export interface HookReconciler {
  isPreReconciler(): boolean;
  isPostReconciler(): boolean;
  isFinalizer(): boolean;
  /** Runs before the children are applied. What it returns is applied in their place. */
  reconcile(object: WorkloadObject, desired: Children, call: HookCall): Promise<Children | void>;
  /** Runs once the children are applied and their conditions are set. */
  postReconcile(object: WorkloadObject, live: Children, call: HookCall): Promise<void>;
  /** Runs when the instance is deleted, until it succeeds. */
  finalize(object: WorkloadObject, call: HookCall): Promise<void>;
}

/** A hook that takes part in the phases for which you give a function. */
export function defineHook(
  phases: Partial<Pick<HookReconciler, "reconcile" | "postReconcile" | "finalize">>,
): HookReconciler {
  return {
    isPreReconciler: () => phases.reconcile !== undefined,
    isPostReconciler: () => phases.postReconcile !== undefined,
    isFinalizer: () => phases.finalize !== undefined,
    reconcile: async (...call) => phases.reconcile?.(...call),
    postReconcile: async (...call) => phases.postReconcile?.(...call),
    finalize: async (...call) => phases.finalize?.(...call),
  };
}
