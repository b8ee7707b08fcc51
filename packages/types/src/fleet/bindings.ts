import type { KubeObject } from "../object.ts";
import type { ObjectOf } from "../resource.ts";
import { conditions, defineResource, z } from "../schema/index.ts";
import { FleetAnnotation, FleetLabel } from "./keys.ts";
import { placementGroup } from "./placement.ts";
import { clusterReport, namespacedName } from "./placement-status.ts";
import { clusterDecision, policyFields } from "./scheduling-policy.ts";
import { applyStrategy } from "./work.ts";

const policySnapshot = {
  ...placementGroup,
  description: "One version of a placement's policy, and the scheduler's decisions under it.",
  spec: z.object({
    policy: policyFields.optional().describe("The policy, without numberOfClusters."),
    policyHash: z.string().describe("A hash of it."),
  }),
  status: z.object({
    observedCRPGeneration: z.int().describe("The placement's generation that was scheduled."),
    conditions: conditions().describe("Scheduled says whether the policy is fulfilled."),
    targetClusters: z
      .array(clusterDecision)
      .max(1000)
      .describe("The picked clusters, then the others with the reason for each."),
  }),
  columns: { Scheduled: { condition: "Scheduled" } },
};

/** One version of a cluster placement's policy. */
export const ClusterSchedulingPolicySnapshot = defineResource({
  ...policySnapshot,
  kind: "ClusterSchedulingPolicySnapshot",
  scope: "Cluster",
  alsoServed: ["v1"],
  shortNames: ["csps"],
});

/** One version of a namespaced placement's policy. */
export const SchedulingPolicySnapshot = defineResource({
  ...policySnapshot,
  kind: "SchedulingPolicySnapshot",
  shortNames: ["sps"],
});

const binding = {
  ...placementGroup,
  description: "Ties a placement to one member cluster, and names what that cluster runs.",
  spec: z.object({
    state: z
      .enum(["Scheduled", "Bound", "Unscheduled"])
      .describe("Picked with nothing placed yet; running; or dropped and waiting to be removed."),
    targetCluster: z.string().describe("The member cluster."),
    schedulingPolicySnapshotName: z.string().describe("The policy that picked it."),
    clusterDecision: clusterDecision.describe("Why it was picked."),
    resourceSnapshotName: z.string().optional().describe("The resource snapshot to run."),
    clusterResourceOverrideSnapshots: z
      .array(z.string())
      .optional()
      .describe("The cluster override snapshots to apply."),
    resourceOverrideSnapshots: z
      .array(namespacedName)
      .optional()
      .describe("The override snapshots to apply."),
    applyStrategy: applyStrategy.optional().describe("How the member applies the objects."),
  }),
  status: clusterReport,
  columns: {
    Cluster: { jsonPath: ".spec.targetCluster", type: "string" },
    State: { jsonPath: ".spec.state", type: "string" },
    Snapshot: { jsonPath: ".spec.resourceSnapshotName", type: "string" },
    Applied: { condition: "Applied" },
    Available: { condition: "Available" },
  },
};

/** Ties a cluster placement to one member. */
export const ClusterResourceBinding = defineResource({
  ...binding,
  kind: "ClusterResourceBinding",
  scope: "Cluster",
  alsoServed: ["v1"],
  shortNames: ["crb"],
});

/** Ties a namespaced placement to one member. */
export const ResourceBinding = defineResource({
  ...binding,
  kind: "ResourceBinding",
  shortNames: ["rb"],
});

/** A policy snapshot of either scope. */
export type PolicySnapshot = ObjectOf<typeof ClusterSchedulingPolicySnapshot>;

/** A binding of either scope. */
export type Binding = ObjectOf<typeof ClusterResourceBinding>;

/** A policy snapshot's place in its placement's history. The highest is the latest. */
export function policyIndexOf({ metadata }: KubeObject): number {
  return Number(metadata.labels?.[FleetLabel.policyIndex] ?? -1);
}

/** Whether a binding's cluster has been given anything to run. */
export function wasBound({ spec, metadata }: Binding): boolean {
  const previous = metadata.annotations?.[FleetAnnotation.previousBindingState];
  return (spec.state === "Unscheduled" ? previous : spec.state) === "Bound";
}
