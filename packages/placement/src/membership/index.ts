import { isConflict } from "@keelson/client";
import { controller, type Context, type Controller } from "@keelson/runtime";
import { messageOf } from "@keelson/types";
import { Namespace, Role, RoleBinding } from "@keelson/types/builtin";
import {
  FleetFinalizer,
  FleetLabel,
  InternalMemberCluster,
  memberAgentStatus,
  MemberCluster,
  memberNamespace,
  Work,
} from "@keelson/types/fleet";
import { AGENT_RULES } from "./access.ts";
import { leave } from "./leave.ts";
import { forgetMember, recordMember } from "./metrics.ts";
import { readReport } from "./status.ts";

const labels = { [FleetLabel.isFleetResource]: "true" };
const OURS = { labelSelector: { matchLabels: labels } };

/** Makes the member's place on the hub. */
async function provision(cluster: MemberCluster, { apply }: Context<MemberCluster>) {
  const { name } = cluster.metadata;
  const { identity, heartbeatPeriodSeconds } = cluster.spec;
  const namespace = memberNamespace(name);
  const options = { adopt: () => true };
  const home = await apply(Namespace, { metadata: { name: namespace, labels } }, options);
  if (home.metadata.deletionTimestamp) throw new Error(`Namespace ${namespace} is being deleted`);
  const role = `fleet-role-${name}`;
  await apply(Role, { metadata: { name: role, namespace, labels }, rules: AGENT_RULES }, options);
  const apiGroup = identity.kind === "ServiceAccount" ? undefined : Role.group;
  const binding = {
    metadata: { name: `fleet-rolebinding-${name}`, namespace, labels },
    roleRef: { apiGroup: Role.group, kind: Role.kind, name: role },
    subjects: [{ ...identity, apiGroup: identity.apiGroup || apiGroup }],
  };
  await apply(RoleBinding, binding, options);
  const spec = { state: "Join", heartbeatPeriodSeconds } as const;
  return apply(InternalMemberCluster, { metadata: { name, namespace }, spec }, options);
}

async function join(cluster: MemberCluster, context: Context<MemberCluster>): Promise<void> {
  const { client, cache, status, requeueAfter } = context;
  const { name } = cluster.metadata;
  if (cluster.metadata.labels?.[FleetLabel.memberName] !== name) {
    const patch = { metadata: { labels: { [FleetLabel.memberName]: name } } };
    await client.patch(MemberCluster, name, patch);
  }

  const internal = cache.get(InternalMemberCluster, { name, namespace: memberNamespace(name) });
  const { agentStatus, properties, resourceUsage, namespaces, conditions } = internal?.status ?? {};
  status.set({ agentStatus, properties, resourceUsage, namespaces });
  for (const { type, status: value, reason, message } of conditions ?? []) {
    if (type.endsWith("CollectionSucceeded"))
      status.condition({ type, status: value, reason, message });
  }
  const { joined, healthy, freshForMs } = readReport(cluster, internal, Date.now());
  status.condition(joined);
  if (healthy) status.condition(healthy);
  if (freshForMs > 0) requeueAfter(freshForMs);
  recordMember(context.manager.metrics, name, {
    isHealthy: healthy?.status === "True",
    heartbeat: memberAgentStatus(internal)?.lastReceivedHeartbeat,
  });

  const type = "ReadyToJoin";
  try {
    await provision(cluster, context);
    status.condition({ type, status: "True", reason: "MemberClusterReadyToJoin" });
  } catch (error) {
    if (isConflict(error)) throw error;
    const message = messageOf(error);
    status.condition({ type, status: "False", reason: "MemberClusterNotReadyToJoin", message });
    throw error;
  }
}

/** The hub's side of membership: each member's namespace and rights, its status, and leaving. */
export function membershipControllers(): Controller[] {
  const members = controller("member-clusters")
    .for(MemberCluster)
    .owns(Namespace, OURS)
    .owns(Role, OURS)
    .owns(RoleBinding, OURS)
    .owns(InternalMemberCluster)
    .onForget((ref, manager) => forgetMember(manager.metrics, ref.name))
    .may(MemberCluster, ["patch"])
    .may(Work, ["list", "patch", "delete"]);
  // Kubernetes lets the operator grant only rights that it has itself.
  const granting = AGENT_RULES.reduce(
    (builder, { apiGroups: [group = ""] = [], resources: [plural = ""] = [], verbs }) =>
      builder.may({ group, plural }, verbs),
    members,
  );
  return [granting.finalize(FleetFinalizer.memberCluster, leave).reconcile(join)];
}
