import type { Client } from "@keelson/client";
import { nameSelector } from "@keelson/types";
import { ClusterRoleBinding, Deployment, Secret, ServiceAccount } from "@keelson/types/builtin";
import { MemberCluster } from "@keelson/types/fleet";
import { secretName } from "../hosting/credentials.ts";
import { CLUSTER_ID_ANNOTATION, clusterId } from "./cluster-id.ts";
import { AGENT, HUB_ACCOUNT, identityName } from "./manifests.ts";

/** What `leave` takes. */
export interface LeaveOptions {
  readonly name: string;
  /** Keelson's namespace, on the hub and on the member. */
  readonly namespace: string;
  readonly hub: Client;
  /** With it, the agent and the accounts that joining made are removed from the member too. */
  readonly member?: Client;
  /** How long to wait for the operator. */
  readonly timeoutSeconds: number;
}

async function removeAdministrator(member: Client, name: string, namespace: string) {
  await member.delete(ClusterRoleBinding, name);
  await member.delete(ServiceAccount, { name, namespace });
}

export async function removeAgent(
  member: Client,
  { name, namespace }: Pick<LeaveOptions, "name" | "namespace">,
) {
  if (!(await member.delete(Secret, { name: secretName("hub", name), namespace }))) return;
  await member.delete(Deployment, { name: AGENT, namespace });
  await removeAdministrator(member, AGENT, namespace);
}

async function untilGone({ hub, name, timeoutSeconds }: LeaveOptions): Promise<void> {
  const fieldSelector = nameSelector(name);
  const { items, resourceVersion } = await hub.list(MemberCluster, { fieldSelector });
  if (items.length === 0) return;
  for await (const { type } of hub.watch(MemberCluster, {
    fieldSelector,
    resourceVersion,
    timeoutSeconds,
  })) {
    if (type === "DELETED") return;
  }
  throw new Error(`${name} has not left after ${timeoutSeconds} s. It will once the operator runs`);
}

/** Takes a member out of the fleet, and its credentials off the hub. What was placed on it stays. */
export async function leave(options: LeaveOptions): Promise<void> {
  const { name, namespace, hub, member } = options;
  const cluster = await hub.find(MemberCluster, name);
  if (!cluster) throw new Error(`the hub has no member ${name}`);
  // Another member has accounts of the same names, and would be cut off.
  const id = cluster.metadata.annotations?.[CLUSTER_ID_ANNOTATION];
  if (member && id && id !== (await clusterId(member))) {
    throw new Error(`${member.server} is not the cluster that joined as ${name}`);
  }
  await hub.delete(MemberCluster, name);
  await untilGone(options);
  await hub.delete(Secret, { name: secretName("member", name), namespace });
  await hub.delete(ServiceAccount, { name: identityName(name), namespace });
  if (!member) return;
  await removeAgent(member, options);
  await removeAdministrator(member, HUB_ACCOUNT, namespace);
}
