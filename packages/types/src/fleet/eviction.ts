import type { ObjectOf } from "../resource.ts";
import { conditions, defineResource, immutable, withRules, z } from "../schema/index.ts";
import { clusterCount, placementGroup } from "./placement.ts";

const shared = { ...placementGroup, scope: "Cluster", alsoServed: ["v1alpha1"] } as const;

/** A request to take a cluster placement off one member. It is judged once. */
export const ClusterResourcePlacementEviction = defineResource({
  ...shared,
  kind: "ClusterResourcePlacementEviction",
  description: "A request to take a cluster placement off one member. It is judged once.",
  shortNames: ["crpe"],
  spec: immutable(
    z.object({
      placementName: z.string().min(1).max(255).describe("The ClusterResourcePlacement."),
      clusterName: z.string().min(1).max(255).describe("The member cluster."),
    }),
  ),
  status: z.object({ conditions: conditions().describe("Valid and Executed.") }),
  columns: { Valid: { condition: "Valid" }, Executed: { condition: "Executed" } },
});
export type ClusterResourcePlacementEviction = ObjectOf<typeof ClusterResourcePlacementEviction>;

/** Limits evictions from the cluster placement of the same name. */
export const ClusterResourcePlacementDisruptionBudget = defineResource({
  ...shared,
  kind: "ClusterResourcePlacementDisruptionBudget",
  description: "Limits evictions from the ClusterResourcePlacement of the same name.",
  shortNames: ["crpdb"],
  spec: withRules(
    z.object({
      maxUnavailable: clusterCount.optional().describe("How many clusters may be unavailable."),
      minAvailable: clusterCount.optional().describe("How many clusters must stay available."),
    }),
    {
      rule: "!(has(self.maxUnavailable) && has(self.minAvailable))",
      message: "give maxUnavailable or minAvailable, not both",
    },
  ),
});
export type ClusterResourcePlacementDisruptionBudget = ObjectOf<
  typeof ClusterResourcePlacementDisruptionBudget
>;
