import { resourceSelector } from "@keelson/types/fleet";

const apiVersion = "placement.kubernetes-fleet.io/v1beta1";

export const configMap = (name: string, data = {}, namespace = "shop") => ({
  apiVersion: "v1",
  kind: "ConfigMap",
  metadata: { name, namespace },
  data,
});

export const envelope = (name: string, namespace: string | undefined, ...objects) => ({
  apiVersion,
  kind: namespace ? "ResourceEnvelope" : "ClusterResourceEnvelope",
  metadata: { name, namespace },
  data: Object.fromEntries(objects.map((object, at) => [`${at}.yaml`, object])),
});

export const named = (kind: string, name?: string, more = {}) => ({
  group: "",
  version: "v1",
  kind,
  name,
  ...more,
});

export const everywhere = { clusterSelectorTerms: [] };

export const on = (matchLabels) => ({ clusterSelectorTerms: [{ labelSelector: { matchLabels } }] });

export const rule = (clusterSelector, ...jsonPatchOverrides) => ({
  clusterSelector,
  overrideType: "JSONPatch",
  jsonPatchOverrides,
});

export const add = (path: string, value) => ({ op: "add", path, value });

export const override = (name: string, selector, overrideRules, more = {}, namespace = "shop") => ({
  apiVersion,
  kind: "ResourceOverride",
  metadata: { name, namespace },
  spec: { resourceSelectors: [selector], policy: { overrideRules }, ...more },
});

export const clusterOverride = (name: string, selector, overrideRules, more = {}) => ({
  apiVersion,
  kind: "ClusterResourceOverride",
  metadata: { name },
  spec: { clusterResourceSelectors: [selector], policy: { overrideRules }, ...more },
});

export const placement = (metadata, selectors, more = {}) => ({
  apiVersion,
  kind: metadata.namespace ? "ResourcePlacement" : "ClusterResourcePlacement",
  metadata,
  spec: { resourceSelectors: selectors.map((item) => resourceSelector.parse(item)), ...more },
});

export const binding = (placementName: string, spec = {}) => ({
  apiVersion,
  kind: "ClusterResourceBinding",
  metadata: {
    name: `${placementName}-east`,
    labels: { "kubernetes-fleet.io/parent-CRP": placementName },
  },
  spec: {
    state: "Bound",
    targetCluster: "east",
    schedulingPolicySnapshotName: `${placementName}-0`,
    clusterDecision: { clusterName: "east", selected: true, reason: "picked" },
    ...spec,
  },
});
