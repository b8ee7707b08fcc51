import type { Json } from "../json.ts";
import type { ObjectOf } from "../resource.ts";
import {
  conditions,
  defineResource,
  embeddedObject,
  freeForm,
  labelSelector,
  listMap,
  withRules,
  z,
} from "../schema/index.ts";
import { placementGroup } from "./placement.ts";

const resourceSnapshot = {
  ...placementGroup,
  description: "One revision of what a placement selects, or one part of a large revision.",
  spec: z.object({
    selectedResources: z
      .array(embeddedObject())
      .describe("The selected objects, without what is particular to the hub."),
  }),
  status: z.object({ conditions: conditions().describe("Not used.") }),
};

export const ClusterResourceSnapshot = defineResource({
  ...resourceSnapshot,
  kind: "ClusterResourceSnapshot",
  scope: "Cluster",
  shortNames: ["crs"],
  alsoServed: ["v1"],
});
export type ClusterResourceSnapshot = ObjectOf<typeof ClusterResourceSnapshot>;

export const ResourceSnapshot = defineResource({
  ...resourceSnapshot,
  kind: "ResourceSnapshot",
  shortNames: ["rs"],
});
export type ResourceSnapshot = ObjectOf<typeof ResourceSnapshot>;

/** A resource snapshot of either scope. The two have the same shape. */
export type AnyResourceSnapshot = ClusterResourceSnapshot;

const patch = z.object({
  op: z.enum(["add", "remove", "replace"]).describe("The operation, as in RFC 6902."),
  path: withRules(
    z.string().max(1024),
    {
      rule: "self.matches('^(/[^/]+)+$')",
      message: "a path starts with / and has no empty segment",
    },
    {
      rule: "!self.matches('^/(kind|apiVersion|status|metadata)(/|$)') || self.matches('^/metadata/(labels|annotations)(/|$)')",
      message: "kind, apiVersion, status and metadata other than labels and annotations are fixed",
    },
  ).describe("A JSON pointer to the field."),
  value: z
    .custom<Json>()
    .optional()
    .describe(
      "The new value. ${MEMBER-CLUSTER-NAME} and ${MEMBER-CLUSTER-LABEL-KEY-<key>} are replaced.",
    ),
});

const clusterTerm = withRules(
  z.object({
    labelSelector: labelSelector().describe("The labels that a MemberCluster must have."),
    propertySelector: freeForm().optional().describe("Refused in an override."),
    propertySorter: freeForm().optional().describe("Refused in an override."),
  }),
  {
    rule: "!has(self.propertySelector) && !has(self.propertySorter)",
    message: "an override selects clusters by labelSelector only",
  },
);

const rule = withRules(
  z.object({
    clusterSelector: z
      .object({
        clusterSelectorTerms: z
          .array(clusterTerm)
          .max(10)
          .optional()
          .describe("A cluster must match one term. With no terms, every cluster matches."),
      })
      .optional()
      .describe("The clusters that the rule is for. Without it, the rule is for none."),
    overrideType: z
      .enum(["JSONPatch", "Delete"])
      .default("JSONPatch")
      .describe("JSONPatch changes the object. Delete leaves it out."),
    jsonPatchOverrides: z.array(patch).min(1).max(20).optional().describe("The changes, in order."),
  }),
  {
    rule: "has(self.jsonPatchOverrides) == (self.overrideType == 'JSONPatch')",
    message: "JSONPatch needs jsonPatchOverrides, and Delete takes none",
  },
);

/** One rule of an override: which clusters, and what changes for them. */
export type OverrideRule = ResourceOverride["spec"]["policy"]["overrideRules"][number];

const policy = z
  .object({ overrideRules: z.array(rule).min(1).max(20).describe("The rules, applied in order.") })
  .describe("What differs, and on which clusters.");

const objectSelector = z.object({
  group: z.string().describe("The API group, empty for the core group."),
  version: z.string().min(1).describe("The API version in which the object is placed."),
  kind: z.string().min(1).describe("The kind."),
  name: z.string().min(1).describe("The object's name."),
});

const clusterObjectSelector = withRules(
  objectSelector.extend({
    labelSelector: labelSelector().optional().describe("Refused in an override."),
    selectionScope: z
      .enum(["NamespaceWithResources", "NamespaceOnly"])
      .optional()
      .describe("For a Namespace: with everything in it, which is the default, or alone."),
  }),
  { rule: "!has(self.labelSelector)", message: "an override selects objects by name only" },
);

const selectors = <S extends z.ZodType<z.output<typeof objectSelector>>>(selector: S) =>
  listMap(selector, "group", "version", "kind", "name")
    .min(1)
    .max(20)
    .describe("The objects to change. For an envelope, name the objects inside it.");

const placementOf = (...scopes: ["Cluster", ..."Namespaced"[]]) =>
  z
    .object({
      name: z.string().min(1).max(253).describe("The placement's name."),
      scope: z
        .enum(scopes)
        .default("Cluster")
        .describe("Cluster for a ClusterResourcePlacement, Namespaced for a ResourcePlacement."),
    })
    .optional()
    .describe("The one placement to change. Without it, all that place the object. Immutable.");

const clusterOverrideSpec = z.object({
  placement: placementOf("Cluster"),
  clusterResourceSelectors: selectors(clusterObjectSelector),
  policy,
});

const overrideSpec = z.object({
  placement: placementOf("Cluster", "Namespaced"),
  resourceSelectors: selectors(objectSelector),
  policy,
});

// The name becomes a label's value, on an override's snapshots and on an envelope's Work.
const nameFitsLabel = {
  rule: "size(self.metadata.name) <= 63",
  message: "the name must have at most 63 characters",
};

const override = {
  ...placementGroup,
  alsoServed: ["v1", "v1alpha1"],
  rules: [
    nameFitsLabel,
    {
      rule: "has(self.spec.placement) ? has(oldSelf.spec.placement) && self.spec.placement == oldSelf.spec.placement : !has(oldSelf.spec.placement)",
      message: "spec.placement cannot be changed",
    },
  ],
};

export const ClusterResourceOverride = defineResource({
  ...override,
  kind: "ClusterResourceOverride",
  description: "Changes cluster-scoped objects, or all in a namespace, on some member clusters.",
  scope: "Cluster",
  spec: clusterOverrideSpec,
});
export type ClusterResourceOverride = ObjectOf<typeof ClusterResourceOverride>;

export const ResourceOverride = defineResource({
  ...override,
  kind: "ResourceOverride",
  description: "Changes objects of its own namespace on some member clusters.",
  spec: overrideSpec,
});
export type ResourceOverride = ObjectOf<typeof ResourceOverride>;

/** An override of either scope. */
export type AnyOverride = ClusterResourceOverride | ResourceOverride;

const overrideSnapshot = <S extends z.ZodType>(spec: S) => ({
  ...placementGroup,
  description: "One revision of an override.",
  alsoServed: override.alsoServed,
  spec: z.object({
    overrideSpec: spec.describe("The override's spec at that revision."),
    overrideHash: z.string().describe("The SHA-256 hash of overrideSpec."),
  }),
});

export const ClusterResourceOverrideSnapshot = defineResource({
  ...overrideSnapshot(clusterOverrideSpec),
  kind: "ClusterResourceOverrideSnapshot",
  scope: "Cluster",
});
export type ClusterResourceOverrideSnapshot = ObjectOf<typeof ClusterResourceOverrideSnapshot>;

export const ResourceOverrideSnapshot = defineResource({
  ...overrideSnapshot(overrideSpec),
  kind: "ResourceOverrideSnapshot",
});
export type ResourceOverrideSnapshot = ObjectOf<typeof ResourceOverrideSnapshot>;

/** An override snapshot of either scope. */
export type AnyOverrideSnapshot = ClusterResourceOverrideSnapshot | ResourceOverrideSnapshot;

const envelope = {
  ...placementGroup,
  rules: [nameFitsLabel],
  fields: {
    data: z
      .record(z.string(), embeddedObject())
      .meta({ maxProperties: 50 })
      .describe("The objects to place, under any keys."),
  },
};

export const ClusterResourceEnvelope = defineResource({
  ...envelope,
  kind: "ClusterResourceEnvelope",
  description: "Carries cluster-scoped objects that must not take effect on the hub.",
  scope: "Cluster",
});
export type ClusterResourceEnvelope = ObjectOf<typeof ClusterResourceEnvelope>;

export const ResourceEnvelope = defineResource({
  ...envelope,
  kind: "ResourceEnvelope",
  description: "Carries objects of its own namespace that must not take effect on the hub.",
});
export type ResourceEnvelope = ObjectOf<typeof ResourceEnvelope>;

/** The kinds of snapshots, overrides and envelopes. */
export const revisionResources = [
  ClusterResourceSnapshot,
  ResourceSnapshot,
  ClusterResourceOverride,
  ResourceOverride,
  ClusterResourceOverrideSnapshot,
  ResourceOverrideSnapshot,
  ClusterResourceEnvelope,
  ResourceEnvelope,
] as const;
