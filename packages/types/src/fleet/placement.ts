import type { DeepReadonly } from "../json.ts";
import type { ObjectOf } from "../resource.ts";
import { defineResource, intOrString, labelSelector, time, withRules, z } from "../schema/index.ts";
import { PLACEMENT_GROUP } from "./keys.ts";
import { placementStatus } from "./placement-status.ts";
import { schedulingPolicy } from "./scheduling-policy.ts";
import { applyStrategy, reportBackStrategy } from "./work.ts";

/** What the kinds of the placement group share. */
export const placementGroup = {
  group: PLACEMENT_GROUP,
  version: "v1beta1",
  categories: ["fleet", "fleet-placement"],
};

/** The schema of a number of clusters, or a percentage of them. */
export const clusterCount = withRules(intOrString(/^((100|[0-9]{1,2})%|[0-9]+)$/), {
  rule: "type(self) == string || self >= 0",
  message: "must not be negative",
});

/** The number that a count or percentage of `total` stands for. Percentages round up. */
export function scaledCount(count: number | string, total: number): number {
  return typeof count === "string" && count.endsWith("%")
    ? Math.ceil((Number.parseInt(count) * total) / 100)
    : Number(count);
}

/** The schema of one selector of hub objects. */
export const resourceSelector = withRules(
  z.object({
    group: z.string().describe("The API group, empty for the core group."),
    version: z.string().describe("The API version."),
    kind: z.string().describe("The kind."),
    name: z.string().optional().describe("One object's name."),
    labelSelector: labelSelector().optional().describe("Selects objects by their labels."),
    selectionScope: z
      .enum(["NamespaceWithResources", "NamespaceOnly", "NamespaceWithResourceSelectors"])
      .default("NamespaceWithResources")
      .describe("For a Namespace: with all in it, alone, or with what other selectors name in it."),
  }),
  {
    rule: "!has(self.labelSelector) || !has(self.name) || self.name == ''",
    message: "give name or labelSelector, not both",
  },
);

const rollingUpdate = z.object({
  maxUnavailable: clusterCount.default("25%").describe("How many clusters may be down at once."),
  maxSurge: clusterCount.default("25%").describe("How many extra clusters may run meanwhile."),
  unavailablePeriodSeconds: z
    .int()
    .min(0)
    .default(60)
    .describe("How long until objects whose health is not tracked count as ready."),
});

const strategy = withRules(
  z.object({
    type: z
      .enum(["RollingUpdate", "External"])
      .default("RollingUpdate")
      .describe("External leaves the rollout to staged update runs."),
    rollingUpdate: rollingUpdate.optional().describe("The pace of a rolling update."),
    applyStrategy: applyStrategy.optional().describe("How members apply the objects."),
    deleteStrategy: z
      .object({
        propagationPolicy: z
          .enum(["Delete", "Abandon"])
          .default("Delete")
          .describe("Abandon leaves the placed objects on the members."),
      })
      .optional()
      .describe("What deleting the placement does."),
    reportBackStrategy: reportBackStrategy.optional(),
  }),
  {
    rule: "self.type != 'External' || !has(self.rollingUpdate)",
    message: "rollingUpdate needs the type RollingUpdate",
  },
);

const isExternal = (spec: string) => `has(${spec}.strategy) && ${spec}.strategy.type == 'External'`;

const spec = withRules(
  z.object({
    resourceSelectors: z.array(resourceSelector).min(1).max(100).describe("What to place."),
    policy: schedulingPolicy.optional().describe("Where to place it. Everywhere by default."),
    strategy: strategy.optional().describe("How changes reach the clusters."),
    revisionHistoryLimit: z
      .int()
      .min(1)
      .max(1000)
      .default(10)
      .describe("How many snapshots of each kind to keep."),
    statusReportingScope: z
      .enum(["ClusterScopeOnly", "NamespaceAccessible"])
      .default("ClusterScopeOnly")
      .describe("NamespaceAccessible copies a cluster placement's status into its namespace."),
  }),
  { rule: "!has(oldSelf.policy) || has(self.policy)", message: "policy cannot be removed" },
  {
    rule: `!(${isExternal("oldSelf")}) || (${isExternal("self")})`,
    message: "the strategy External cannot be changed back",
  },
);

const nameIsLabel = {
  rule: "size(self.metadata.name) <= 63",
  message: "the name must have at most 63 characters",
};

const placement = (kind: string) => ({
  ...placementGroup,
  kind,
  alsoServed: ["v1"],
  status: placementStatus,
  columns: {
    Gen: { jsonPath: ".metadata.generation", type: "integer" },
    Type: { jsonPath: ".spec.policy.placementType", type: "string" },
    Scheduled: { condition: `${kind}Scheduled` },
    Started: { condition: `${kind}RolloutStarted` },
    Applied: { condition: `${kind}Applied` },
    Available: { condition: `${kind}Available` },
    Diff: { condition: `${kind}DiffReported`, wide: true },
  },
});

/** Places cluster-scoped objects and whole namespaces of the hub on member clusters. */
export const ClusterResourcePlacement = defineResource({
  ...placement("ClusterResourcePlacement"),
  description: "Places cluster-scoped objects and whole namespaces on member clusters.",
  scope: "Cluster",
  shortNames: ["crp"],
  spec: withRules(
    spec,
    {
      rule: "self.statusReportingScope == oldSelf.statusReportingScope",
      message: "statusReportingScope is immutable",
    },
    {
      rule: "self.statusReportingScope != 'NamespaceAccessible' || self.resourceSelectors.exists_one(s, s.kind == 'Namespace')",
      message: "NamespaceAccessible needs exactly one Namespace selector",
    },
  ),
  rules: [nameIsLabel],
});

/** Places objects of its own namespace on member clusters. */
export const ResourcePlacement = defineResource({
  ...placement("ResourcePlacement"),
  description: "Places objects of its own namespace on member clusters.",
  shortNames: ["rp"],
  spec,
  rules: [nameIsLabel],
});

/** A copy of a cluster placement's status, for the users of the namespace that it places. */
export const ClusterResourcePlacementStatus = defineResource({
  ...placementGroup,
  kind: "ClusterResourcePlacementStatus",
  description: "A copy of a cluster placement's status in the namespace that it places.",
  alsoServed: ["v1"],
  shortNames: ["crps"],
  fields: {
    sourceStatus: placementStatus.describe("The placement's status."),
    lastUpdatedTime: time().describe("When the copy last changed."),
  },
});

/** A placement of either scope. */
export type Placement = ObjectOf<typeof ClusterResourcePlacement>;

/** One selector of hub objects. */
export type ResourceSelector = DeepReadonly<z.output<typeof resourceSelector>>;

/** A placement's rolling update settings, with the defaults where it has none. */
export function rollingUpdateOf({ spec }: Placement): Readonly<z.output<typeof rollingUpdate>> {
  return spec.strategy?.rollingUpdate ?? rollingUpdate.parse({});
}
