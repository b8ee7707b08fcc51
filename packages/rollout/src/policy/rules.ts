import type { Reader } from "@keelson/revisions";
import { messageOf, type ObjectRef } from "@keelson/types";
import { scopeOf, type FleetScope, type Placement } from "@keelson/types/fleet";
import { ClusterRolloutPolicy, RolloutPolicy, type PolicySpec } from "./kinds.ts";
import { evaluateWindows, type NextOpening } from "./windows.ts";

const DEFAULT_DEADLINE_SECONDS = 600;

/** A policy's spec at one instant, with its defaults. */
export interface Rules {
  readonly paused: boolean;
  readonly soakSeconds: number;
  /** Absent if nothing ever counts as failed. */
  readonly deadlineSeconds?: number;
  readonly failureThreshold: number | string;
  readonly autoRollback: boolean;
  readonly skipOfflineClusters: boolean;
  readonly nextOpening?: NextOpening;
  /** Why the policy cannot be followed. No cluster is changed meanwhile. */
  readonly problem?: string;
}

/** The kind of policy that guards the placements of a scope. */
export function policyKindIn({ namespaced }: FleetScope): typeof RolloutPolicy {
  return namespaced ? RolloutPolicy : ClusterRolloutPolicy;
}

/** The policy that guards a placement, if it has one. */
export function policyOf(reader: Reader, placement: ObjectRef): RolloutPolicy | undefined {
  return reader.get(policyKindIn(scopeOf(placement)), placement);
}

/** Whether staged runs, rather than a rolling update, move this placement. */
export function isStaged({ spec }: Placement): boolean {
  return spec.strategy?.type === "External";
}

/** The rules for a placement. Without a policy they hold nothing back. */
export function rulesOf(placement: Placement, spec: PolicySpec = {}, now: number): Rules {
  const isGuarded = spec.autoRollback || spec.failureThreshold !== undefined;
  const rules = {
    paused: spec.paused ?? false,
    soakSeconds: spec.soakSeconds ?? 0,
    deadlineSeconds:
      spec.progressDeadlineSeconds ?? (isGuarded ? DEFAULT_DEADLINE_SECONDS : undefined),
    failureThreshold: spec.failureThreshold ?? 1,
    autoRollback: spec.autoRollback ?? false,
    skipOfflineClusters: spec.skipOfflineClusters ?? false,
  };
  if (rules.autoRollback && isStaged(placement)) {
    const problem =
      "spec.autoRollback: staged runs roll back by a run that names an older resourceSnapshotIndex";
    return { ...rules, problem };
  }
  if (!spec.maintenanceWindows) return rules;
  try {
    return { ...rules, nextOpening: evaluateWindows(spec.maintenanceWindows, now) };
  } catch (error) {
    return { ...rules, problem: messageOf(error) };
  }
}
