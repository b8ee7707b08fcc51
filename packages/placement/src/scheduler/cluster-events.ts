import type { EventHandler } from "@keelson/runtime";
import { findCondition, jsonEqual } from "@keelson/types";
import {
  ineligibleReason,
  type FleetScope,
  type MemberCluster,
  type SchedulingPolicy,
} from "@keelson/types/fleet";
import { wakeAll } from "../placement/wake.ts";
import { requiredTerms } from "./filter.ts";

function standing(cluster: MemberCluster, now: number) {
  const { metadata, spec, status } = cluster;
  return [
    metadata.labels,
    metadata.deletionTimestamp,
    spec.taints,
    ineligibleReason(cluster, now) === undefined,
    findCondition(cluster, "NamespaceCollectionSucceeded") !== undefined,
    status?.namespaces,
  ];
}

function measurements({ status }: MemberCluster) {
  const properties = Object.entries(status?.properties ?? {});
  return [
    properties.map(([name, { value }]) => [name, value]),
    { ...status?.resourceUsage, observationTime: undefined },
  ];
}

const requiresProperties = (policy?: SchedulingPolicy) =>
  requiredTerms(policy).some((term) => term.propertySelector);

/** Wakes the placements that a cluster's change can concern. A plain heartbeat wakes none. */
export function clusterEvents(scope: FleetScope): EventHandler<MemberCluster> {
  const wake = wakeAll(scope);
  const wakePropertyUsers = wakeAll(scope, requiresProperties);
  return {
    create: wake,
    delete: wake,
    update(event, queue) {
      const { old, object } = event;
      const now = Date.now();
      if (!jsonEqual(standing(old, now), standing(object, now))) wake(event, queue);
      else if (!jsonEqual(measurements(old), measurements(object))) wakePropertyUsers(event, queue);
    },
  };
}
