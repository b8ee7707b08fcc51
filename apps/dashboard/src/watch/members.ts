import { controller } from "@keelson/runtime";
import { findCondition } from "@keelson/types";
import {
  FLEET_PREFIX,
  memberAgentStatus,
  MemberCluster,
  offlineReason,
} from "@keelson/types/fleet";
import type { MemberRow } from "../protocol.ts";
import type { Feeds } from "./feed.ts";

function standingOf(member: MemberCluster): Pick<MemberRow, "state" | "message"> {
  if (member.metadata.deletionTimestamp) return { state: "Leaving" };
  const offline = offlineReason(member);
  if (offline) return { state: "Offline", message: offline };
  if (findCondition(member, "Healthy")) return { state: "Healthy" };
  const unmet = member.status?.conditions?.find(({ status }) => status !== "True");
  return { state: "Joining", message: unmet?.message };
}

function rowOf(member: MemberCluster): MemberRow {
  const { metadata, spec, status } = member;
  const labels = Object.entries(metadata.labels ?? {});
  return {
    name: metadata.name,
    ...standingOf(member),
    labels: Object.fromEntries(labels.filter(([key]) => !key.startsWith(FLEET_PREFIX))),
    taints: spec.taints?.map(({ key, value }) => (value ? `${key}=${value}` : key)) ?? [],
    nodes: status?.properties?.[`${FLEET_PREFIX}node-count`]?.value,
    lastSeen: memberAgentStatus(member)?.lastReceivedHeartbeat,
  };
}

export function feedMembers(feeds: Feeds): void {
  const { board } = feeds;
  const members = controller("members")
    .for(MemberCluster)
    .onGone(({ name }) => board.delete("members", name))
    .reconcile((member) => board.set("members", member.metadata.name, rowOf(member)));
  feeds.run({ table: "members", subject: "members" }, members);
}
