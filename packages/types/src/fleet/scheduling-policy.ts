import type { DeepReadonly } from "../json.ts";
import { labelSelector, listSet, withRules } from "../schema/fields.ts";
import { z } from "../schema/index.ts";

const propertyRequirement = z.object({
  name: z.string().describe("The property's name."),
  operator: z.enum(["Gt", "Ge", "Eq", "Ne", "Lt", "Le"]).describe("How to compare it."),
  values: z.array(z.string()).min(1).max(1).describe("One quantity to compare it with."),
});

const clusterSelectorTerm = z.object({
  labelSelector: labelSelector().optional().describe("Tests on the cluster's labels."),
  propertySelector: z
    .object({ matchExpressions: z.array(propertyRequirement).describe("All must hold.") })
    .optional()
    .describe("Tests on the cluster's properties. A missing property never passes."),
  propertySorter: z
    .object({
      name: z.string().describe("The property's name."),
      sortOrder: z
        .enum(["Ascending", "Descending"])
        .describe("Descending prefers the greatest value, Ascending the least."),
    })
    .optional()
    .describe("Scales a preference's weight by a property."),
});

/** The schema of a selector of member clusters. */
export const clusterSelector = z.object({
  clusterSelectorTerms: z
    .array(clusterSelectorTerm)
    .max(10)
    .describe("A cluster must match one term. With no terms, every cluster matches."),
});

const preference = z.object({
  weight: z.int().min(-100).max(100).describe("Added to the score of a matching cluster."),
  preference: withRules(clusterSelectorTerm, {
    rule: "!has(self.propertySelector)",
    message: "a preference takes no propertySelector",
  }).describe("The clusters that get the weight."),
});

const clusterAffinity = z.object({
  requiredDuringSchedulingIgnoredDuringExecution: withRules(clusterSelector, {
    rule: "self.clusterSelectorTerms.all(term, !has(term.propertySorter))",
    message: "a required term takes no propertySorter",
  })
    .optional()
    .describe("Only these clusters can be picked."),
  preferredDuringSchedulingIgnoredDuringExecution: z
    .array(preference)
    .max(100)
    .optional()
    .describe("With PickN, clusters with a higher sum of weights are picked first."),
});

const spreadConstraint = z.object({
  topologyKey: z.string().describe("The cluster label whose values are the domains."),
  maxSkew: z.int().min(1).default(1).describe("The greatest difference between two domains."),
  whenUnsatisfiable: z
    .enum(["DoNotSchedule", "ScheduleAnyway"])
    .default("DoNotSchedule")
    .describe("Whether a cluster that exceeds maxSkew is refused, or picked last."),
});

const toleration = withRules(
  z.object({
    key: z.string().max(317).optional().describe("The taint's key. Empty means every key."),
    operator: z.enum(["Equal", "Exists"]).default("Equal").describe("Exists ignores the value."),
    value: z.string().max(63).optional().describe("The taint's value."),
    effect: z.enum(["NoSchedule"]).optional().describe("The taint's effect. Empty means any."),
  }),
  {
    rule: "self.operator != 'Exists' || !has(self.value) || self.value == ''",
    message: "the operator Exists takes no value",
  },
  {
    rule: "self.operator == 'Exists' || (has(self.key) && self.key != '')",
    message: "an empty key needs the operator Exists",
  },
);

const isSet = (list: string) => `has(self.${list}) && size(self.${list}) > 0`;

const onlyWith = (type: string, field: string, used: string) => ({
  rule: `self.placementType == '${type}' || !(${used})`,
  message: `${field} needs the placementType ${type}`,
});

const PREFERENCES = "affinity.clusterAffinity.preferredDuringSchedulingIgnoredDuringExecution";

/** The schema of a policy as a snapshot holds it. */
export const policyFields = z.object({
  placementType: z
    .enum(["PickAll", "PickN", "PickFixed"])
    .default("PickAll")
    .describe("Every matching cluster, the best numberOfClusters, or those in clusterNames."),
  clusterNames: listSet(
    z
      .string()
      .max(63)
      .regex(/^[a-z0-9]([-a-z0-9.]*[a-z0-9])?$/),
  )
    .max(100)
    .optional()
    .describe("The clusters of PickFixed."),
  numberOfClusters: z.int().min(0).optional().describe("How many clusters PickN picks."),
  affinity: z
    .object({ clusterAffinity: clusterAffinity.optional().describe("Rules on clusters.") })
    .optional()
    .describe("Which clusters are required or preferred."),
  topologySpreadConstraints: z
    .array(spreadConstraint)
    .optional()
    .describe("With PickN, spreads the picks over the values of cluster labels."),
  tolerations: z
    .array(toleration)
    .max(100)
    .optional()
    .describe("The taints that do not keep a cluster from being picked."),
});

/** The schema of a placement's policy. */
export const schedulingPolicy = withRules(
  policyFields,
  { rule: "self.placementType == oldSelf.placementType", message: "placementType is immutable" },
  {
    rule: "(self.placementType == 'PickN') == has(self.numberOfClusters)",
    message: "numberOfClusters is required with PickN, and allowed only there",
  },
  onlyWith("PickFixed", "clusterNames", isSet("clusterNames")),
  onlyWith("PickN", "topologySpreadConstraints", isSet("topologySpreadConstraints")),
  onlyWith(
    "PickN",
    "a preferred affinity",
    `has(self.affinity) && has(self.affinity.clusterAffinity) && ${isSet(PREFERENCES)}`,
  ),
  {
    rule: `self.placementType != 'PickFixed' || !(has(self.affinity) || (${isSet("tolerations")}))`,
    message: "PickFixed takes no affinity and no tolerations",
  },
  {
    rule: "!has(oldSelf.tolerations) || oldSelf.tolerations.all(old, has(self.tolerations) && old in self.tolerations)",
    message: "tolerations can be added, but not changed or removed",
  },
);

/** The schema of what the scheduler decided about one cluster. */
export const clusterDecision = z.object({
  clusterName: z.string().describe("The member cluster."),
  selected: z.boolean().describe("Whether it was picked."),
  clusterScore: z
    .object({
      affinityScore: z.int().optional().describe("The sum of its preferences' weights."),
      priorityScore: z.int().optional().describe("Its score for topology spread."),
    })
    .optional()
    .describe("Its scores under PickN."),
  reason: z.string().describe("Why it was picked or not."),
});

/** Which clusters a placement wants. */
export type SchedulingPolicy = DeepReadonly<z.output<typeof schedulingPolicy>>;

/** Tests on one cluster. All of them must hold. */
export type ClusterSelectorTerm = DeepReadonly<z.output<typeof clusterSelectorTerm>>;

/** What the scheduler decided about one cluster. */
export type ClusterDecision = DeepReadonly<z.output<typeof clusterDecision>>;
