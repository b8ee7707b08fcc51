import { currentCondition, findCondition, type ObjectOf } from "@keelson/types";
import { placementGroup } from "@keelson/types/fleet";
import { conditions, defineResource, immutable, z } from "@keelson/types/schema";

const request = {
  ...placementGroup,
  description: "A staged run's request to go on. Approve it by setting the condition Approved.",
  spec: immutable(
    z.object({
      parentStageRollout: z.string().describe("The run that asks."),
      targetStage: z.string().describe("The stage that it asks about."),
    }),
  ),
  status: z.object({
    conditions: conditions().describe("A person sets Approved. The run adds ApprovalAccepted."),
  }),
  columns: {
    Run: "spec.parentStageRollout",
    Stage: "spec.targetStage",
    Approved: { condition: "Approved" },
  },
} as const;

/** A ClusterStagedUpdateRun's request to go on. */
export const ClusterApprovalRequest = defineResource({
  ...request,
  kind: "ClusterApprovalRequest",
  scope: "Cluster",
  shortNames: ["careq"],
  alsoServed: ["v1", "v1alpha1"],
});

/** A StagedUpdateRun's request to go on. */
export const ApprovalRequest = defineResource({
  ...request,
  kind: "ApprovalRequest",
  shortNames: ["areq"],
  alsoServed: ["v1"],
});

/** An approval request of either scope. */
export type ApprovalRequest = ObjectOf<typeof ApprovalRequest>;

/** Whether the run has taken up the approval, after which it cannot be withdrawn. */
export function isAccepted(request: ApprovalRequest): boolean {
  return findCondition(request, "ApprovalAccepted")?.status === "True";
}

/** Whether someone has approved the request. */
export function isApproved(request: ApprovalRequest): boolean {
  return isAccepted(request) || currentCondition(request, "Approved")?.status === "True";
}
