import { timestamp } from "@keelson/types";
import { ClusterResourcePlacement } from "@keelson/types/fleet";

export const NOW = Date.parse("2030-01-01T00:00:00Z");

export function condition(type, status = "True", reason = "Test", more = {}) {
  return { type, status, reason, message: "", lastTransitionTime: timestamp(NOW), ...more };
}

export function agentStatus(heartbeat = NOW) {
  const conditions = [condition("Joined"), condition("Healthy")];
  return [{ type: "MemberAgent", lastReceivedHeartbeat: timestamp(heartbeat), conditions }];
}

export function member(
  name,
  { labels, taints, properties = {}, heartbeat, status, metadata } = {},
) {
  return {
    metadata: { name, labels, ...metadata },
    spec: { heartbeatPeriodSeconds: 60, taints },
    status: {
      agentStatus: agentStatus(heartbeat),
      properties: Object.fromEntries(
        Object.entries(properties).map(([key, value]) => [key, { value }]),
      ),
      ...status,
    },
  };
}

/** A placement with the defaults that the API server would fill in. */
export function placement(spec = {}) {
  return ClusterResourcePlacement.schema.parse({
    apiVersion: ClusterResourcePlacement.apiVersion,
    kind: ClusterResourcePlacement.kind,
    metadata: { name: "shop", uid: "1", generation: 3 },
    spec: {
      resourceSelectors: [{ group: "", version: "v1", kind: "Namespace", name: "shop" }],
      ...spec,
    },
  });
}

export const policy = (fields) => placement({ policy: fields }).spec.policy;

export function binding(targetCluster, { conditions = [], spec, metadata, status } = {}) {
  return {
    metadata: { name: `shop-${targetCluster}`, generation: 2, ...metadata },
    spec: {
      state: "Bound",
      targetCluster,
      schedulingPolicySnapshotName: "shop-0",
      resourceSnapshotName: "shop-4-snapshot",
      clusterDecision: { clusterName: targetCluster, selected: true, reason: "" },
      ...spec,
    },
    status: {
      conditions: conditions.map((item) => ({ observedGeneration: 2, ...item })),
      ...status,
    },
  };
}

export const requiring = (...clusterSelectorTerms) => ({
  clusterAffinity: { requiredDuringSchedulingIgnoredDuringExecution: { clusterSelectorTerms } },
});

export const preferring = (...preferences) => ({
  clusterAffinity: { preferredDuringSchedulingIgnoredDuringExecution: preferences },
});
