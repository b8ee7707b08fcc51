import { followRollout } from "@keelson/rollout";
import type { ControlPlane } from "@keelson/testing";
import { qualifiedName, resource, type KubeObject } from "@keelson/types";
import { ConfigMap } from "@keelson/types/builtin";
import { ClusterResourceBinding, MemberCluster, type Binding } from "@keelson/types/fleet";
import pMap from "p-map";
import { installCrds, startOperator } from "../../e2e/keelson.ts";
import { placeSettings, settingsIn } from "../fleet/placed-settings.ts";
import { simulateMembers } from "../simulated-members.ts";

const Crd = resource({
  apiVersion: "apiextensions.k8s.io/v1",
  kind: "CustomResourceDefinition",
  plural: "customresourcedefinitions",
  namespaced: false,
});

function copyOf<T extends KubeObject>(object: T, name: string): T {
  const { labels, annotations } = object.metadata;
  return { ...object, metadata: { name, labels, annotations } };
}

/** A binding that is ready on the latest revision, or on the one before. */
function bindingFor(model: Binding, cluster: string, isBehind: boolean): Binding {
  const snapshot = model.spec.resourceSnapshotName ?? "";
  return {
    ...copyOf(model, `${model.metadata.name}-${cluster}`),
    spec: {
      ...model.spec,
      targetCluster: cluster,
      resourceSnapshotName: isBehind ? snapshot.replace("-1-snapshot", "-0-snapshot") : snapshot,
    },
    status: {
      conditions: model.status?.conditions?.map((step) => ({ ...step, observedGeneration: 1 })),
    },
  };
}

/**
 * Lets the operator roll each placement out twice to one simulated member, then stops it and copies
 * that member and its bindings. Every other placement is left in mid-rollout.
 */
export async function copyFleet(hub: ControlPlane, size: { clusters: number; placements: number }) {
  const { client } = hub;
  await installCrds(hub, "fleet");
  {
    await using _operator = startOperator(hub, "fleet");
    await using _member = await simulateMembers(client, { count: 1 });
    await pMap(
      Array.from({ length: size.placements }).keys(),
      async (index) => {
        const name = `app-${index}`;
        await placeSettings(client, name);
        await followRollout(client, { name });
        await client.patch(ConfigMap, settingsIn(name), { data: { value: "second" } });
        await followRollout(client, { name });
      },
      { concurrency: 2 },
    );
  }
  // Without the status subresource, one write makes a whole copy.
  for (const kind of [MemberCluster, ClusterResourceBinding]) {
    const patch = [0, 1].map((at) => ({ op: "remove", path: `/spec/versions/${at}/subresources` }));
    await client.patch(Crd, qualifiedName(kind), patch, { type: "json" });
  }
  const member = await client.get(MemberCluster, "sim-0000");
  const { items: models } = await client.list(ClusterResourceBinding);
  const copy = async (index: number) => {
    const name = `sim-${`${index}`.padStart(4, "0")}`;
    await client.create(MemberCluster, copyOf(member, name));
    for (const [at, model] of models.entries()) {
      const isBehind = at % 2 === 1 && index / size.clusters > at / models.length;
      await client.create(ClusterResourceBinding, bindingFor(model, name, isBehind));
    }
  };
  await pMap(Array.from({ length: size.clusters }).keys().drop(1), copy, { concurrency: 16 });
}
