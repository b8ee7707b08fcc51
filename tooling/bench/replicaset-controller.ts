// The controller that `converge` and `cache` measure. Run it with `node FILE` and KUBECONFIG set.
import { controller, runOperator } from "@keelson/runtime";
import { findCondition } from "@keelson/types";
import { Pod, ReplicaSet } from "@keelson/types/builtin";

const replicaSets = controller("replicaset", { concurrency: 32 })
  .for(ReplicaSet)
  .owns(Pod)
  .reconcile(async (set, { children, client, create, status }) => {
    const { replicas = 1, template } = set.spec ?? {};
    const pods = children(Pod).filter((pod) => !pod.metadata.deletionTimestamp);
    for (const surplus of pods.splice(replicas)) await client.delete(Pod, surplus.metadata);
    while (pods.length < replicas) {
      const metadata = { ...template?.metadata, generateName: `${set.metadata.name}-` };
      pods.push(await create(Pod, { metadata, spec: template?.spec }));
    }
    const ready = pods.filter((pod) => findCondition(pod, "Ready")?.status === "True").length;
    status.set({
      observedGeneration: set.metadata.generation,
      replicas: pods.length,
      // The server leaves zeros out, so writing them would look like a change.
      fullyLabeledReplicas: pods.length || undefined,
      readyReplicas: ready || undefined,
      availableReplicas: ready || undefined,
    });
  });

await runOperator({ controllers: [replicaSets] });
