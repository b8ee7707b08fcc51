import type { ConditionUpdate } from "@keelson/types";
import {
  memberAgentStatus,
  staleAfterMs,
  type InternalMemberCluster,
  type MemberCluster,
} from "@keelson/types/fleet";

/** What the agent's last report means at time `now`. */
export function readReport(
  cluster: MemberCluster,
  internal: InternalMemberCluster | undefined,
  now: number,
): { joined: ConditionUpdate; healthy?: ConditionUpdate; freshForMs: number } {
  const agent = memberAgentStatus(internal);
  const said = (type: string) => agent?.conditions?.find((condition) => condition.type === type);
  const heartbeat = agent?.lastReceivedHeartbeat;
  const freshForMs = heartbeat ? Date.parse(heartbeat) + staleAfterMs(cluster) - now : 0;

  const { status = "Unknown" } = said("Joined") ?? {};
  const reason = {
    True: "MemberClusterJoined",
    False: "MemberClusterLeft",
    Unknown: "MemberClusterJoinStateUnknown",
  }[status];
  const waitsFor =
    said("Healthy")?.message || "No agent has reported, and no credentials are stored";
  const joined = { type: "Joined", status, reason, message: status === "Unknown" ? waitsFor : "" };
  if (!heartbeat) return { joined, freshForMs };

  const type = "Healthy";
  const health = said(type);
  const healthy: ConditionUpdate =
    freshForMs <= 0
      ? {
          type,
          status: "Unknown",
          reason: "HeartbeatStale",
          message: `No heartbeat since ${heartbeat}`,
        }
      : health?.status === "True"
        ? { type, status: "True", reason: "MemberClusterHealthy" }
        : { type, status: "False", reason: "MemberClusterUnhealthy", message: health?.message };
  return { joined, healthy, freshForMs };
}
