import { findCondition } from "../conditions.ts";
import type { DeepReadonly } from "../json.ts";
import type { ObjectOf } from "../resource.ts";
import { conditions, defineResource, quantity, time, z } from "../schema/index.ts";

const LABEL_NAME = "[A-Za-z0-9]([-A-Za-z0-9_.]{0,61}[A-Za-z0-9])?";
const LABEL_PREFIX = String.raw`[a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*`;

const taint = z.object({
  key: z
    .string()
    .max(317)
    .regex(new RegExp(`^(${LABEL_PREFIX}/)?${LABEL_NAME}$`))
    .describe("Written like a label's key."),
  value: z
    .string()
    .max(63)
    .regex(new RegExp(`^(${LABEL_NAME})?$`))
    .default("")
    .describe("Written like a label's value."),
  effect: z.enum(["NoSchedule"]).describe("Keeps away new placements that do not tolerate it."),
});
export type Taint = DeepReadonly<z.output<typeof taint>>;

const heartbeatPeriodSeconds = z
  .int()
  .min(1)
  .max(600)
  .default(60)
  .describe("How often the member reports its health and properties.");

const resourceList = z.record(z.string(), quantity()).optional();

const agentStatus = z.object({
  type: z.string().describe("MemberAgent."),
  conditions: conditions().describe("Joined and Healthy."),
  lastReceivedHeartbeat: time().optional().describe("When the agent last reported."),
});
export type AgentStatus = DeepReadonly<z.output<typeof agentStatus>>;

const report = {
  agentStatus: z.array(agentStatus).describe("What the member's agent says of itself."),
  properties: z
    .record(
      z.string(),
      z.object({
        value: z.string().describe("A quantity, for selectors and sorters."),
        observationTime: time().describe("When it was measured."),
      }),
    )
    .describe("Facts about the cluster, such as kubernetes-fleet.io/node-count."),
  resourceUsage: z
    .object({
      capacity: resourceList.describe("The sum over all nodes."),
      allocatable: resourceList.describe("The part of it that Pods may request."),
      available: resourceList.describe("The part of that which no Pod has requested."),
      observationTime: time().optional().describe("When it was measured."),
    })
    .describe("The cluster's CPU and memory."),
  namespaces: z
    .record(z.string(), z.string())
    .describe("The cluster's namespaces, if its agent collects them."),
};

const served = {
  group: "cluster.kubernetes-fleet.io",
  version: "v1beta1",
  alsoServed: ["v1"],
  categories: ["fleet", "fleet-cluster"],
};

/** The longest name that leaves room for `fleet-member-` in a namespace's name. */
const MAX_MEMBER_NAME_LENGTH = 50;

export const MemberCluster = defineResource({
  ...served,
  kind: "MemberCluster",
  scope: "Cluster",
  shortNames: ["cluster"],
  description: "A cluster of the fleet. Its labels drive affinity, spread, overrides and stages.",
  spec: z.object({
    identity: z
      .object({
        kind: z.string().describe("ServiceAccount, User or Group."),
        name: z.string().describe("The subject's name."),
        namespace: z.string().optional().describe("A ServiceAccount's namespace."),
        apiGroup: z.string().optional().describe("The API group of the kind."),
      })
      .describe("Who the member's agent is on the hub. It gets the member's namespace alone."),
    heartbeatPeriodSeconds,
    taints: z
      .array(taint)
      .max(100)
      .meta({
        "x-kubernetes-list-type": "map",
        "x-kubernetes-list-map-keys": ["key", "value", "effect"],
      })
      .optional()
      .describe("Keep new placements away."),
    deleteOptions: z
      .object({
        validationMode: z
          .enum(["Strict", "Skip"])
          .default("Strict")
          .describe("Keelson has no check to skip, so a member can leave under either."),
      })
      .optional()
      .describe("Checks before the member leaves."),
  }),
  status: z.object({
    conditions: conditions().describe("ReadyToJoin, Joined and Healthy."),
    ...report,
  }),
  rules: [
    {
      rule: `self.metadata.name.size() <= ${MAX_MEMBER_NAME_LENGTH} && !self.metadata.name.contains('.')`,
      message: `the name becomes part of a namespace's, so it can have ${MAX_MEMBER_NAME_LENGTH} characters and no dot`,
    },
  ],
  columns: {
    Joined: { condition: "Joined" },
    Healthy: { condition: "Healthy" },
    "Last-Seen": { jsonPath: ".status.agentStatus[0].lastReceivedHeartbeat", type: "date" },
    Nodes: {
      jsonPath: String.raw`.status.properties.kubernetes-fleet\.io/node-count.value`,
      type: "string",
    },
    "Available-CPU": { jsonPath: ".status.resourceUsage.available.cpu", type: "string" },
    "Available-Memory": { jsonPath: ".status.resourceUsage.available.memory", type: "string" },
    Health: { condition: "Healthy", field: "message", wide: true },
  },
});
export type MemberCluster = ObjectOf<typeof MemberCluster>;

export const InternalMemberCluster = defineResource({
  ...served,
  kind: "InternalMemberCluster",
  shortNames: ["imc"],
  description: "Where the hub tells a member to join or leave, and the member reports back.",
  spec: z.object({
    state: z.enum(["Join", "Leave"]).describe("What the hub wants of the member."),
    heartbeatPeriodSeconds,
  }),
  status: z.object({
    conditions: conditions().describe("How the collection of properties went."),
    ...report,
  }),
});
export type InternalMemberCluster = ObjectOf<typeof InternalMemberCluster>;

/** The `type` of the member agent's entry in `agentStatus`. */
export const MEMBER_AGENT = "MemberAgent";

/** What the member's agent last reported. */
export function memberAgentStatus(
  cluster: MemberCluster | InternalMemberCluster | undefined,
): AgentStatus | undefined {
  return cluster?.status?.agentStatus?.find(({ type }) => type === MEMBER_AGENT);
}

/** How long a member may be silent before it counts as stale: three heartbeats, and some slack. */
export function staleAfterMs(cluster: MemberCluster): number {
  return (3 * cluster.spec.heartbeatPeriodSeconds + 5) * 1000;
}

/**
 * Why what a member last said of its Work cannot be trusted: it has gone silent, or its API server
 * does not answer. It reads the hub's `Healthy` condition, so a watch sees every change of it.
 */
export function offlineReason(cluster: MemberCluster): string | undefined {
  const healthy = findCondition(cluster, "Healthy");
  return healthy && healthy.status !== "True" ? healthy.message || healthy.reason : undefined;
}

const ELIGIBILITY_GRACE_MS = 5 * 60_000;

/** Why a cluster gets no new placement at time `now`, or `undefined` if it is eligible. */
export function ineligibleReason(cluster: MemberCluster, now: number): string | undefined {
  if (cluster.metadata.deletionTimestamp) return "the cluster is leaving the fleet";
  const agent = memberAgentStatus(cluster);
  const condition = (type: string) => agent?.conditions?.find((item) => item.type === type);
  if (!agent?.lastReceivedHeartbeat || condition("Joined")?.status !== "True") {
    return "the cluster has not joined";
  }
  const silentMs = now - Date.parse(agent.lastReceivedHeartbeat);
  if (silentMs > Math.max(ELIGIBILITY_GRACE_MS, staleAfterMs(cluster))) {
    return `the cluster has sent no heartbeat since ${agent.lastReceivedHeartbeat}`;
  }
  const healthy = condition("Healthy");
  if (!healthy) return "the cluster has not reported its health";
  const unhealthyMs = healthy.status === "True" ? 0 : now - Date.parse(healthy.lastTransitionTime);
  return unhealthyMs > ELIGIBILITY_GRACE_MS
    ? `the cluster has been unhealthy since ${healthy.lastTransitionTime}`
    : undefined;
}
