import { isNotFound } from "@keelson/client";
import type { Context } from "@keelson/runtime";
import { Namespace, Role, RoleBinding } from "@keelson/types/builtin";
import {
  FleetFinalizer,
  InternalMemberCluster,
  memberNamespace,
  Work,
  type MemberCluster,
} from "@keelson/types/fleet";
import { readReport } from "./status.ts";

const PATIENCE_MS = 15 * 60_000;

async function deleteWorks(namespace: string, { client }: Context<MemberCluster>): Promise<void> {
  const { items } = await client.list(Work, { namespace, metadataOnly: true });
  for (const { metadata } of items) {
    // In this order, or an agent that still runs would put its finalizer back.
    await client.delete(Work, metadata);
    const finalizers = metadata.finalizers?.filter((name) => name !== FleetFinalizer.work) ?? [];
    await client.patch(Work, metadata, { metadata: { finalizers } }).catch((error: unknown) => {
      if (!isNotFound(error)) throw error;
    });
  }
}

/** Tells the agent to stop, then removes the member from the hub. What was placed stays. */
export async function leave(cluster: MemberCluster, context: Context<MemberCluster>) {
  const { client, children, status, requeueAfter } = context;
  const { name, deletionTimestamp = "" } = cluster.metadata;
  const namespace = memberNamespace(name);
  const internal = context.cache.get(InternalMemberCluster, { name, namespace });
  if (internal?.spec.state === "Join") {
    await client.patch(InternalMemberCluster, internal.metadata, { spec: { state: "Leave" } });
  }

  const now = Date.now();
  const { joined, freshForMs } = readReport(cluster, internal, now);
  status.condition(joined);
  const waitMs = Math.min(freshForMs, Date.parse(deletionTimestamp) + PATIENCE_MS - now);
  if (joined.status === "True" && waitMs > 0) {
    requeueAfter(waitMs);
    return false;
  }

  // First while the agent still has the rights to see them go, and again once no more can come.
  await deleteWorks(namespace, context);
  for (const kind of [Namespace, RoleBinding, Role, InternalMemberCluster]) {
    for (const { metadata } of children(kind)) {
      if (!metadata.deletionTimestamp) await client.delete(kind, metadata);
    }
  }
  await deleteWorks(namespace, context);
  return true;
}
