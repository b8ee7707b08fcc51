import type { Placement } from "@keelson/types/fleet";

/** The top-level reason of each step after scheduling, by its status. Scripts wait on these. */
export const STEP_REASONS = {
  RolloutStarted: {
    True: "RolloutStarted",
    False: "RolloutNotStartedYet",
    Unknown: "RolloutStartedUnknown",
  },
  Overridden: {
    True: "OverriddenSucceeded",
    False: "OverriddenFailed",
    Unknown: "OverriddenPending",
  },
  WorkSynchronized: {
    True: "WorkSynchronized",
    False: "WorkNotSynchronizedYet",
    Unknown: "WorkSynchronizedUnknown",
  },
  Applied: { True: "ApplySucceeded", False: "ApplyFailed", Unknown: "ApplyPending" },
  Available: {
    True: "ResourceAvailable",
    False: "ResourceNotAvailableYet",
    Unknown: "ResourceAvailableUnknown",
  },
  DiffReported: {
    True: "DiffReportingCompleted",
    False: "DiffReportingIncompleteOrFailed",
    Unknown: "DiffReportingPending",
  },
} as const;

export type Step = keyof typeof STEP_REASONS;

export const EXTERNAL_ROLLOUT = "RolloutControlledByExternalController";
export const CLUSTER_OFFLINE = "MemberClusterOffline";

/** The steps that each cluster of a placement goes through, in order. */
export function stepsOf({ spec }: Placement): readonly Step[] {
  const onMember: Step[] =
    spec.strategy?.applyStrategy?.type === "ReportDiff"
      ? ["DiffReported"]
      : ["Applied", "Available"];
  return ["RolloutStarted", "Overridden", "WorkSynchronized", ...onMember];
}

export const isExternal = ({ spec }: Placement): boolean => spec.strategy?.type === "External";
