import type { Client } from "@keelson/client";
import { controller, type Controller } from "@keelson/runtime";
import { findCondition } from "@keelson/types";
import {
  ClusterResourceBinding,
  ClusterResourcePlacement,
  ClusterResourcePlacementDisruptionBudget,
  ClusterResourcePlacementEviction,
  FleetLabel,
  MemberCluster,
  offlineReason,
} from "@keelson/types/fleet";
import { judgeEviction } from "./judge.ts";

const REASON = "ClusterResourcePlacementEviction";

/** Read live: a verdict is final, and a cache could lack a budget or an eviction just made. */
async function readPlacement(client: Client, name: string) {
  const placement = await client.find(ClusterResourcePlacement, name);
  if (!placement) return { bindings: [] };
  const [budget, { items: bindings }] = await Promise.all([
    client.find(ClusterResourcePlacementDisruptionBudget, name),
    client.list(ClusterResourceBinding, { labelSelector: `${FleetLabel.placement}=${name}` }),
  ]);
  return { placement, budget, bindings };
}

/** Judges each eviction once, one at a time, and deletes the binding if it may go. */
export function evictionController(): Controller {
  return controller("evictions", { concurrency: 1 })
    .for(ClusterResourcePlacementEviction)
    .reads(MemberCluster)
    .may(ClusterResourcePlacement, ["get"])
    .may(ClusterResourcePlacementDisruptionBudget, ["get"])
    .may(ClusterResourceBinding, ["list", "delete"])
    .reconcile(async (eviction, { client, cache, status }) => {
      if (findCondition(eviction, "Valid")) return;
      const { placementName, clusterName } = eviction.spec;
      const offline = cache.list(MemberCluster).filter((cluster) => offlineReason(cluster));
      const verdict = judgeEviction({
        clusterName,
        offline: new Set(offline.map(({ metadata }) => metadata.name)),
        ...(await readPlacement(client, placementName)),
      });
      const { outcome, message } = verdict;
      if (outcome === "invalid") {
        status.condition({ type: "Valid", status: "False", reason: `${REASON}Invalid`, message });
        return;
      }
      if (verdict.outcome === "allowed") {
        const { uid, resourceVersion } = verdict.binding.metadata;
        await client.delete(ClusterResourceBinding, verdict.binding.metadata, {
          preconditions: { uid, resourceVersion },
        });
      }
      status.condition({ type: "Valid", status: "True", reason: `${REASON}Valid` });
      status.condition(
        outcome === "allowed"
          ? { type: "Executed", status: "True", reason: `${REASON}Executed`, message }
          : { type: "Executed", status: "False", reason: `${REASON}NotExecuted`, message },
      );
    });
}
