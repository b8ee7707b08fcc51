import { ClusterStagedUpdateRun } from "@keelson/rollout";
import { mapConcurrently } from "@keelson/runtime";
import { eventually, type ControlPlane } from "@keelson/testing";
import {
  CustomResourceDefinition,
  currentCondition,
  qualifiedName,
  timestamp,
  type KubeObject,
} from "@keelson/types";
import { ConfigMap } from "@keelson/types/builtin";
import {
  ClusterResourceBinding,
  ClusterResourcePlacement,
  MemberCluster,
  type Binding,
} from "@keelson/types/fleet";
import { installCrds, startOperator } from "../../e2e/keelson.ts";
import { times } from "../breadth/inputs.ts";
import { placeSettings, settingsIn } from "../fleet/placed-settings.ts";
import { simulateMembers } from "../simulated-members.ts";

export const clusterName = (index: number) => `sim-${`${index}`.padStart(4, "0")}`;

function copyOf<T extends KubeObject>(object: T, name: string): T {
  const { labels, annotations } = object.metadata;
  return { ...object, metadata: { name, labels, annotations } };
}

function driftOn(cluster: string) {
  const [id, now] = [{ version: "v1", kind: "ConfigMap", name: "settings" }, timestamp()];
  const observedDrifts = [{ path: "/data/value", valueInHub: "second", valueInMember: cluster }];
  const seen = { observationTime: now, firstDriftedObservedTime: now };
  return { ...id, ...seen, targetClusterObservedGeneration: 1, observedDrifts };
}

async function untilAvailable({ client }: ControlPlane, count: number, index: number) {
  const isAvailable = (binding: Binding) =>
    binding.spec.resourceSnapshotName?.endsWith(`-${index}-snapshot`) &&
    currentCondition(binding, "Available")?.status === "True";
  await eventually(
    async () =>
      (await client.list(ClusterResourceBinding)).items.filter(isAvailable).length === count,
    { timeoutMs: 60_000 + 1000 * count },
  );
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
      driftedPlacements: snapshot.startsWith("app-2-") ? [driftOn(cluster)] : undefined,
    },
  };
}

/**
 * Lets the operator roll each placement out twice to one simulated member, then stops it and copies
 * that member and its bindings. Every other placement is left in mid-rollout, and `app-2` drifts.
 */
export async function copyFleet(hub: ControlPlane, size: { clusters: number; placements: number }) {
  const { client } = hub;
  await installCrds(hub, "fleet");
  {
    await using _operator = startOperator(hub, "fleet");
    await using _member = await simulateMembers(client, { count: 1 });
    const names = times(size.placements, (index) => `app-${index}`);
    await mapConcurrently(names, (name) => placeSettings(client, name));
    await untilAvailable(hub, names.length, 0);
    const edit = { data: { value: "second" } };
    await mapConcurrently(names, (name) => client.patch(ConfigMap, settingsIn(name), edit));
    await untilAvailable(hub, names.length, 1);
  }
  // Without the status subresource, one write makes a whole copy.
  for (const kind of [MemberCluster, ClusterResourceBinding]) {
    const patch = [0, 1].map((at) => ({ op: "remove", path: `/spec/versions/${at}/subresources` }));
    await client.patch(CustomResourceDefinition, qualifiedName(kind), patch, { type: "json" });
  }
  const member = await client.get(MemberCluster, "sim-0000");
  const { items: models } = await client.list(ClusterResourceBinding);
  const copy = async (index: number) => {
    const name = clusterName(index);
    await client.create(MemberCluster, copyOf(member, name));
    for (const [at, model] of models.entries()) {
      const isBehind = at % 2 === 1 && index / size.clusters > at / models.length;
      await client.create(ClusterResourceBinding, bindingFor(model, name, isBehind));
    }
  };
  await mapConcurrently(Array(size.clusters).keys().drop(1), copy);
}

/** Hands a placement to a run, whose status is made up: it has a stage for every 40 clusters. */
export async function stage({ client }: ControlPlane, name: string, clusters: number) {
  await client.patch(ClusterResourcePlacement, name, { spec: { strategy: { type: "External" } } });
  const run = await client.create(ClusterStagedUpdateRun, {
    metadata: { name },
    spec: { placementName: name, stagedRolloutStrategyName: name, state: "Run" },
  });
  const stages = Map.groupBy(Array(clusters).keys(), (index) => `stage-${Math.floor(index / 40)}`);
  const stagesStatus = Array.from(stages, ([stageName, indexes]) => ({
    stageName,
    clusters: indexes.map((index) => ({ clusterName: clusterName(index) })),
  }));
  const status = { resourceSnapshotIndexUsed: "1", stagesStatus };
  await client.replace(ClusterStagedUpdateRun, { ...run, status }, { subresource: "status" });
}
