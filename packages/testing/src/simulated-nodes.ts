import { setTimeout as sleep } from "node:timers/promises";
import { ApiError, type Client } from "@keelson/client";
import { timestamp } from "@keelson/types";
import { Node, Pod, type Container } from "@keelson/types/builtin";

const CAPACITY = { cpu: "8", memory: "32Gi", pods: "110" };
const RECONNECT_MS = 500;

const isBroken = ({ image = "" }: Container) => /:broken(@|$)/.test(image);

function simulatedNode(name: string) {
  const ready = {
    type: "Ready",
    status: "True",
    reason: "Simulated",
    lastTransitionTime: timestamp(),
  };
  return {
    metadata: {
      name,
      labels: {
        "kubernetes.io/hostname": name,
        "kubernetes.io/os": "linux",
        "keelson.dev/simulated": "true",
      },
    },
    status: { capacity: CAPACITY, allocatable: CAPACITY, conditions: [ready] },
  };
}

function simulatedStatus(pod: Pod): Pod["status"] {
  const { containers = [], initContainers = [] } = pod.spec ?? {};
  const now = timestamp();
  const ready = ![...initContainers, ...containers].some(isBroken);
  const condition = (type: string, holds: boolean) => ({
    type,
    status: holds ? "True" : "False",
    lastTransitionTime: now,
  });
  const waiting = (container: Container) =>
    isBroken(container)
      ? { reason: "ImagePullBackOff", message: `simulated failure to pull ${container.image}` }
      : { reason: "ContainerCreating" };
  return {
    ...pod.status,
    phase: ready ? "Running" : "Pending",
    startTime: pod.status?.startTime ?? now,
    conditions: [
      condition("PodScheduled", true),
      condition("Initialized", !initContainers.some(isBroken)),
      condition("ContainersReady", ready),
      condition("Ready", ready),
    ],
    containerStatuses: containers.map((container) => ({
      name: container.name,
      image: container.image ?? "",
      imageID: "",
      restartCount: 0,
      ready,
      started: ready,
      state: ready ? { running: { startedAt: now } } : { waiting: waiting(container) },
    })),
  };
}

/** Each image is started once, so that a status which a test sets afterwards stays. */
function hasStarted({ spec, status }: Pod): boolean {
  if (status?.phase === "Succeeded" || status?.phase === "Failed") return true;
  const started = status?.containerStatuses;
  return !!spec?.containers.every(({ image }, index) => started?.[index]?.image === image);
}

/** The node that a DaemonSet pinned its Pod to. */
function pinnedNode({ spec }: Pod): string | undefined {
  const required = spec?.affinity?.nodeAffinity?.requiredDuringSchedulingIgnoredDuringExecution;
  return required?.nodeSelectorTerms[0]?.matchFields?.[0]?.values?.[0];
}

/** Takes one step. The change that it makes brings the Pod back for the next. */
async function advance(client: Client, pod: Pod, nextNode: () => string): Promise<unknown> {
  const { name, namespace, uid, deletionTimestamp, deletionGracePeriodSeconds } = pod.metadata;
  if (deletionTimestamp) {
    return (
      deletionGracePeriodSeconds && client.delete(Pod, pod.metadata, { gracePeriodSeconds: 0 })
    );
  }
  if (!pod.spec?.nodeName) {
    if (pod.spec?.schedulingGates?.length) return undefined;
    const target = { name: pinnedNode(pod) ?? nextNode() };
    const binding = {
      apiVersion: "v1",
      kind: "Binding",
      metadata: { name, namespace, uid },
      target,
    };
    return client.create(Pod, binding, { subresource: "binding" });
  }
  if (hasStarted(pod)) return undefined;
  return client.replace(Pod, { ...pod, status: simulatedStatus(pod) }, { subresource: "status" });
}

async function runPods(client: Client, nextNode: () => string, signal: AbortSignal): Promise<void> {
  while (!signal.aborted) {
    try {
      // With no resource version, a watch begins with every Pod.
      for await (const { type, object } of client.watch(Pod, { signal })) {
        if (type !== "ADDED" && type !== "MODIFIED") continue;
        await advance(client, object, nextNode).catch((error: unknown) => {
          // A Pod that has changed comes again, and one that is refused must not hold up the rest.
          if (!(error instanceof ApiError && error.code < 500)) throw error;
        });
      }
    } catch {
      await sleep(RECONNECT_MS, undefined, { ref: false }); // the API server is restarting
    }
  }
}

/**
 * Registers nodes that run nothing, and plays their scheduler and kubelets until `signal` aborts:
 * a Pod becomes ready unless the tag of one of its images is `broken`.
 */
export async function simulateNodes(
  client: Client,
  count: number,
  signal: AbortSignal,
): Promise<void> {
  const nodeName = (index: number) => `simulated-${(index % count) + 1}`;
  await Promise.all(
    Array.from({ length: count }, (_, index) =>
      client.create(Node, simulatedNode(nodeName(index))),
    ),
  );
  let placed = 0;
  void runPods(client, () => nodeName(placed++), signal);
}
