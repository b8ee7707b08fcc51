import type { DeepReadonly, ObjectOf } from "@keelson/types";
import { applyStrategy, namespacedName, placementGroup } from "@keelson/types/fleet";
import { conditions, defineResource, immutable, time, withRules, z } from "@keelson/types/schema";
import { strategySpec, taskType } from "./strategy.ts";

const spec = withRules(
  z.object({
    placementName: immutable(z.string().min(1).max(63)).describe(
      "The placement to roll out. Its strategy must be External.",
    ),
    stagedRolloutStrategyName: immutable(z.string().min(1).max(253)).describe(
      "The strategy that gives the stages.",
    ),
    resourceSnapshotIndex: immutable(
      z
        .string()
        .max(20)
        .regex(/^[0-9]*$/),
    )
      .default("")
      .describe("The resource snapshot to roll out. If empty, the hub's resources as they are."),
    state: z
      .enum(["Initialize", "Run", "Stop"])
      .default("Initialize")
      .describe("Initialize only works out the stages. Stop lets updating clusters finish."),
  }),
  {
    rule: "self.state == oldSelf.state || self.state == 'Run' || (self.state == 'Stop' && oldSelf.state == 'Run')",
    message: "the state can go from Initialize to Run, and between Run and Stop",
  },
);

const clusterStatus = z.object({
  clusterName: z.string().describe("The member cluster."),
  clusterResourceOverrideSnapshots: z
    .array(z.string())
    .optional()
    .describe("Its snapshots of cluster-scoped overrides."),
  resourceOverrideSnapshots: z
    .array(namespacedName)
    .optional()
    .describe("Its snapshots of namespaced overrides."),
  conditions: conditions().describe("Started and Succeeded."),
});

const taskStatus = z.object({
  type: taskType,
  approvalRequestName: z.string().optional().describe("The request to approve."),
  conditions: conditions().describe(
    "ApprovalRequestCreated and ApprovalRequestApproved, or WaitTimeElapsed.",
  ),
});

const stageStatus = z.object({
  stageName: z.string().describe("The stage."),
  startTime: time().optional().describe("When it began to update clusters."),
  endTime: time().optional().describe("When it ended, its tasks included."),
  clusters: z.array(clusterStatus).describe("Its clusters, in order."),
  beforeStageTaskStatus: z.array(taskStatus).optional().describe("The tasks before it."),
  afterStageTaskStatus: z.array(taskStatus).optional().describe("The tasks after it."),
  conditions: conditions().describe("Progressing and Succeeded."),
});

const status = z.object({
  policySnapshotIndexUsed: z.string().describe("The policy snapshot that picked the clusters."),
  policyObservedClusterCount: z.int().describe("How many clusters it had picked."),
  resourceSnapshotIndexUsed: z.string().describe("The resource snapshot that is rolled out."),
  appliedStrategy: applyStrategy.describe("The placement's apply strategy when the run began."),
  stagedUpdateStrategySnapshot: strategySpec.describe("The stages when the run began."),
  stagesStatus: z.array(stageStatus).describe("The progress of each stage."),
  deletionStageStatus: stageStatus.describe("The last stage, which removes dropped clusters."),
  conditions: conditions().describe("Initialized, Progressing and Succeeded."),
});

const run = {
  ...placementGroup,
  description: "Rolls one revision of a placement out, stage by stage.",
  spec,
  status,
  rules: [
    { rule: "size(self.metadata.name) <= 63", message: "the name must have at most 63 characters" },
  ],
  columns: {
    Placement: "spec.placementName",
    Snapshot: "status.resourceSnapshotIndexUsed",
    State: "spec.state",
    Initialized: { condition: "Initialized" },
    Progressing: { condition: "Progressing" },
    Succeeded: { condition: "Succeeded" },
    Message: { condition: "Progressing", field: "message", wide: true },
  },
} as const;

/** Rolls a ClusterResourcePlacement out, stage by stage. */
export const ClusterStagedUpdateRun = defineResource({
  ...run,
  kind: "ClusterStagedUpdateRun",
  scope: "Cluster",
  shortNames: ["csur"],
  alsoServed: ["v1", "v1alpha1"],
});

/** Rolls a ResourcePlacement out, stage by stage. */
export const StagedUpdateRun = defineResource({
  ...run,
  kind: "StagedUpdateRun",
  shortNames: ["sur"],
  alsoServed: ["v1"],
});

/** A staged run of either scope. */
export type UpdateRun = ObjectOf<typeof StagedUpdateRun>;
export type RunStatus = NonNullable<UpdateRun["status"]>;
export type StageStatus = DeepReadonly<z.output<typeof stageStatus>>;
export type ClusterStatus = DeepReadonly<z.output<typeof clusterStatus>>;
export type TaskStatus = DeepReadonly<z.output<typeof taskStatus>>;
