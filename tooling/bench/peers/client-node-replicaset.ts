// The same job on client-node's informers and generated clients.
import { AppsV1Api, CoreV1Api, KubeConfig, makeInformer } from "@kubernetes/client-node";

const config = new KubeConfig();
config.loadFromFile(process.env.KUBECONFIG ?? "");
const apps = config.makeApiClient(AppsV1Api);
const core = config.makeApiClient(CoreV1Api);

const sets = makeInformer(config, "/apis/apps/v1/replicasets", () =>
  apps.listReplicaSetForAllNamespaces(),
);
const pods = makeInformer(config, "/api/v1/pods", () => core.listPodForAllNamespaces());
await Promise.all([sets.start(), pods.start()]);
const backlog = [...sets.list()].values();

async function work(): Promise<void> {
  for (const set of backlog) {
    const { name = "", namespace = "", uid = "", generation } = set.metadata ?? {};
    const { metadata, spec } = set.spec?.template ?? {};
    const ownerReferences = [
      { apiVersion: "apps/v1", kind: "ReplicaSet", name, uid, controller: true },
    ];
    await core.createNamespacedPod({
      namespace,
      body: {
        metadata: { labels: metadata?.labels, generateName: `${name}-`, ownerReferences },
        spec,
      },
    });
    const status = { replicas: 1, fullyLabeledReplicas: 1, observedGeneration: generation };
    await apps.replaceNamespacedReplicaSetStatus({
      name,
      namespace,
      body: Object.assign(set, { status }),
    });
  }
}

await Promise.all(Array.from({ length: 32 }, work));
