import { isNotFound } from "@keelson/client";
import { controller, generationChanged, type Cluster, type GoneContext } from "@keelson/runtime";
import { messageOf, timestamp, withCondition, type ConditionUpdate } from "@keelson/types";
import { Node, Pod } from "@keelson/types/builtin";
import {
  AppliedWork,
  InternalMemberCluster,
  MEMBER_AGENT,
  memberAgentStatus,
  memberNamespace,
} from "@keelson/types/fleet";
import { resourceUsage, slimNode, slimPod } from "./usage.ts";

const NODE_COUNT = "kubernetes-fleet.io/node-count";
const PROBE_TIMEOUT_MS = 10_000;
/** An unhealthy member is probed at least this often, since its Work waits for it. */
const UNHEALTHY_PERIOD_MS = 10_000;

const never = () => false;

async function probe(cluster: Cluster | Error, { clientFor }: GoneContext): Promise<void> {
  if (cluster instanceof Error) throw cluster;
  const client = clientFor(cluster).with({ signal: AbortSignal.timeout(PROBE_TIMEOUT_MS) });
  await client.request("/readyz");
  // `/readyz` answers anyone, so it proves neither the credentials nor the CRD.
  await client
    .getJson(`/apis/${AppliedWork.apiVersion}/${AppliedWork.plural}?limit=1`)
    .catch((cause: unknown) => {
      throw isNotFound(cause)
        ? new Error("the member lacks the AppliedWork CRD", { cause })
        : cause;
    });
}

async function measure(cluster: Cluster, { follow }: GoneContext) {
  const [nodes, pods] = await Promise.all([
    follow(Node, { cluster, transform: slimNode, predicate: never }),
    follow(Pod, {
      cluster,
      fieldSelector: "spec.nodeName!=,status.phase!=Succeeded,status.phase!=Failed",
      transform: slimPod,
      predicate: never,
    }),
  ]);
  const observationTime = timestamp();
  const all = nodes.list();
  return {
    properties: { [NODE_COUNT]: { value: String(all.length), observationTime } },
    resourceUsage: { ...resourceUsage(all, pods.list()), observationTime },
  };
}

/** Answers the hub's Join or Leave, and reports the member's health and properties. */
export function heartbeatController(name: string, cluster: Cluster | Error) {
  return controller(`member-heartbeat/${name}`, { replicas: "sharded", shardKey: () => name })
    .for(InternalMemberCluster, { namespace: memberNamespace(name), predicate: generationChanged })
    .reconcile(async (internal, context) => {
      const { status, requeueAfter } = context;
      let conditions = memberAgentStatus(internal)?.conditions ?? [];
      const report = (update: ConditionUpdate) => {
        const observedGeneration = internal.metadata.generation;
        conditions = withCondition(conditions, { ...update, observedGeneration });
        status.set({
          agentStatus: [{ type: MEMBER_AGENT, conditions, lastReceivedHeartbeat: timestamp() }],
        });
      };
      if (internal.spec.state === "Leave") {
        return report({ type: "Joined", status: "False", reason: "InternalMemberClusterLeft" });
      }

      // The spread keeps members that started together from reporting together.
      requeueAfter(internal.spec.heartbeatPeriodSeconds * (950 + 100 * Math.random()));
      try {
        await probe(cluster, context);
      } catch (error) {
        context.signal.throwIfAborted();
        requeueAfter(UNHEALTHY_PERIOD_MS);
        const [reason, message] = ["InternalMemberClusterUnhealthy", messageOf(error)];
        return report({ type: "Healthy", status: "False", reason, message });
      }

      const type = "ClusterPropertyCollectionSucceeded";
      try {
        status.set(await measure(cluster as Cluster, context));
        status.condition({ type, status: "True", reason: "AllCollected" });
      } catch (error) {
        status.condition({ type, status: "False", reason: "Failed", message: messageOf(error) });
      }
      report({ type: "Joined", status: "True", reason: "InternalMemberClusterJoined" });
      report({ type: "Healthy", status: "True", reason: "InternalMemberClusterHealthy" });
    });
}
