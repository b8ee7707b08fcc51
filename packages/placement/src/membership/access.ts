import { Event, type PolicyRule } from "@keelson/types/builtin";
import { InternalMemberCluster, Work } from "@keelson/types/fleet";

const rule = (group: string, resources: string[], verbs: string[]): PolicyRule => ({
  apiGroups: [group],
  resources,
  verbs,
});

const READ = ["get", "list", "watch"];

/** All that a member's agent may do on the hub, in its own namespace. */
export const AGENT_RULES: readonly PolicyRule[] = [
  // The update is for its finalizer.
  rule(Work.group, [Work.plural], [...READ, "update"]),
  rule(Work.group, [`${Work.plural}/status`], ["update"]),
  rule(InternalMemberCluster.group, [InternalMemberCluster.plural], READ),
  rule(InternalMemberCluster.group, [`${InternalMemberCluster.plural}/status`], ["update"]),
  rule(Event.group, [Event.plural], ["create", "patch"]),
  // In a Role this reaches the Role's own Namespace alone.
  rule("", ["namespaces"], ["get"]),
];
