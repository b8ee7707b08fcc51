import type { Client } from "@keelson/client";
import { controller, createManager } from "@keelson/runtime";
import { eventually, type RequestCount } from "@keelson/testing";
import { findCondition, timestamp, type StringMap } from "@keelson/types";
import { InternalMemberCluster, MEMBER_AGENT, MemberCluster, Work } from "@keelson/types/fleet";
import pMap from "p-map";

/** Tells the hub operator's writes from those of simulated members, and from Leases. */
export function isOperatorWrite({ resource, subresource }: RequestCount): boolean {
  const isMembers =
    subresource === "status" && ["works", "internalmemberclusters"].includes(resource);
  return !isMembers && resource !== "leases";
}

const heartbeats = controller("simulated-heartbeats")
  .for(InternalMemberCluster)
  .reconcile(({ spec }, { status, requeueAfter }) => {
    const now = timestamp();
    const condition = (type: string, holds: boolean) =>
      ({
        type,
        status: holds ? "True" : "False",
        reason: "Simulated",
        message: "",
        lastTransitionTime: now,
      }) as const;
    const conditions = [condition("Joined", spec.state === "Join"), condition("Healthy", true)];
    status.set({ agentStatus: [{ type: MEMBER_AGENT, lastReceivedHeartbeat: now, conditions }] });
    requeueAfter(spec.heartbeatPeriodSeconds * 1000);
  });

const workReports = controller("simulated-work", { concurrency: 32 })
  .for(Work)
  .reconcile((_work, { status }) => {
    status.condition({ type: "Applied", status: "True", reason: "AllManifestsApplied" });
    status.condition({ type: "Available", status: "True", reason: "AllManifestsAvailable" });
  });

/**
 * Joins `count` members that exist only at the hub's Work API: they apply nothing, and report each
 * Work as available in one write. The hub's operator must be running. Dispose of it to stop them.
 */
export async function simulateMembers(
  hub: Client,
  { count, labels }: { count: number; labels?: (index: number) => StringMap },
): Promise<AsyncDisposable & { readonly names: readonly string[] }> {
  const manager = createManager({ client: hub, controllers: [heartbeats, workReports] });
  await manager.start();
  const names = Array.from({ length: count }, (_, index) => `sim-${`${index}`.padStart(4, "0")}`);
  const join = (name: string, index: number) =>
    hub.create(MemberCluster, {
      metadata: { name, labels: labels?.(index) },
      spec: { identity: { kind: "User", name }, heartbeatPeriodSeconds: 600 },
    });
  await pMap(names, join, { concurrency: 32 });
  await eventually(
    async () => {
      const { items } = await hub.list(MemberCluster);
      return items.every((cluster) => findCondition(cluster, "Healthy")?.status === "True");
    },
    { timeoutMs: 60_000 + 200 * count },
  );
  return { names, [Symbol.asyncDispose]: () => manager.stop() };
}
