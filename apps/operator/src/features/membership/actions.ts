import { toYaml } from "@keelson/apply/manifests";
import { loadKubeconfig } from "@keelson/client";
import { joinPull, joinPush, leave as leaveFleet, pullController } from "@keelson/member";
import { runOperator } from "@keelson/runtime";
import { connectTo, type ClusterFlags } from "../../cluster-flags.ts";
import { DEFAULT_NAMESPACE } from "../../operator-parts.ts";
import { managerOptionsFrom, type ProcessFlags } from "../../process-flags.ts";

interface MemberFlags extends ClusterFlags {
  readonly memberKubeconfig?: string;
  readonly memberContext?: string;
}

export interface JoinFlags extends MemberFlags {
  readonly label?: Record<string, string>;
  readonly heartbeat?: number;
  readonly pull?: boolean;
  readonly image?: string;
  readonly hubServer?: string;
}

export interface LeaveFlags extends MemberFlags {
  readonly timeout: number;
}

export type AgentFlags = ClusterFlags & ProcessFlags;

async function open({ kubeconfig, context }: ClusterFlags) {
  const loaded = await loadKubeconfig({ kubeconfig, context });
  const client = await connectTo({ kubeconfig, context });
  return { client, context: loaded, [Symbol.asyncDispose]: () => client.close() };
}

/** With a context alone, the member is in the same kubeconfig as the hub. */
function openMember({ kubeconfig, memberKubeconfig, memberContext }: MemberFlags) {
  if (!memberKubeconfig && !memberContext) return undefined;
  return open({ kubeconfig: memberKubeconfig ?? kubeconfig, context: memberContext });
}

export async function join(name: string, flags: JoinFlags, defaultImage: string): Promise<void> {
  const { namespace = DEFAULT_NAMESPACE, label: labels, image = defaultImage, hubServer } = flags;
  if (!flags.pull && (flags.image || hubServer))
    throw new Error("--image and --hub-server need --pull");
  await using hub = await open(flags);
  await using member = await openMember(flags);
  const options = { name, namespace, hub, labels, heartbeatPeriodSeconds: flags.heartbeat };
  const registered = `membercluster/${name} registered`;
  if (flags.pull) {
    const objects = await joinPull({ ...options, member: member?.client, image, hubServer });
    if (member) return console.log(`${registered}; it joins once its agent runs`);
    process.stdout.write(toYaml(objects));
    return console.error(`${registered}; apply these objects to the member. They hold its token`);
  }
  if (!member) throw new Error("push mode needs --member-kubeconfig; or join with --pull");
  await joinPush({ ...options, member });
  console.log(`${registered}; the hub pushes to it`);
}

export async function leave(name: string, flags: LeaveFlags): Promise<void> {
  const { namespace = DEFAULT_NAMESPACE, timeout: timeoutSeconds } = flags;
  await using hub = await open(flags);
  await using member = await openMember(flags);
  await leaveFleet({ name, namespace, hub: hub.client, member: member?.client, timeoutSeconds });
  console.log(`membercluster/${name} left; what was placed on it stays`);
}

export async function agent(flags: AgentFlags): Promise<void> {
  const { namespace = DEFAULT_NAMESPACE } = flags;
  // The Lease is on the member, so the agent keeps it while the hub is away.
  const options = await managerOptionsFrom(flags, { name: "keelson-agent", namespace });
  await using client = await connectTo({ ...flags, namespace });
  await runOperator({ ...options, client, controllers: [pullController({ namespace })] });
}
