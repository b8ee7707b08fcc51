// A controller starts on a cluster full of Pods. It is synced when it has served one ReplicaSet.
import { randomUUID } from "node:crypto";
import { startControlPlane, type ControlPlane } from "@keelson/testing";
import { stringifyJson } from "@keelson/types";
import { Pod, ReplicaSet } from "@keelson/types/builtin";
import { alternate, usageOf, type Benchmark } from "../harness.ts";
import {
  contenders,
  createReplicaSets,
  podSpec,
  repeat,
  untilConverged,
  type Launch,
} from "../replicasets.ts";

const PODS_PER_OWNER = 10;

async function sync(plane: ControlPlane, launch: Launch) {
  const namespace = "kube-public";
  const from = await createReplicaSets(plane, namespace, 1);
  await using running = launch(plane);
  await untilConverged(plane, from, 1);
  const { cpuSeconds, rssMb } = usageOf(running.pid);
  await plane.client.delete(ReplicaSet, { name: "app-0", namespace });
  return { cpuSeconds, rssMb };
}

/** Creates the Pods, and returns the size of one as JSON. */
async function createPods({ client }: ControlPlane, count: number): Promise<number> {
  const uids = Array.from({ length: Math.ceil(count / PODS_PER_OWNER) }, () => randomUUID());
  await repeat(count, (index) => {
    const group = Math.floor(index / PODS_PER_OWNER);
    const app = `service-${group}`;
    const owner = {
      apiVersion: "apps/v1",
      kind: "ReplicaSet",
      name: app,
      uid: uids[group] ?? "",
      controller: true,
    };
    const metadata = {
      name: `pod-${index}`,
      labels: { app, tier: "web" },
      ownerReferences: [owner],
    };
    return client.create(Pod, { metadata, spec: podSpec(app, 15) });
  });
  return stringifyJson(await client.get(Pod, "pod-0")).length;
}

export default (async ({ scale, rounds }) => {
  const count = Math.round(30_000 * scale);
  await using plane = await startControlPlane();
  const all = {
    keelson: () => sync(plane, contenders.keelson),
    bare: () => sync(plane, contenders.bare),
    go: () => sync(plane, contenders.go),
  };
  // Far past the usual size it outgrows Node's heap.
  if (scale <= 1) Object.assign(all, { clientNode: () => sync(plane, contenders.clientNode) });
  const empty = await alternate(rounds, all);
  const podBytes = await createPods(plane, count);
  const full = await alternate(rounds, all);
  const perPod = (name: keyof typeof all) =>
    ((full[name].rssMb - empty[name].rssMb) * 1024) / count;
  const names = {
    keelson: "Keelson",
    bare: "bare client",
    go: "kube-controller-manager",
    clientNode: "client-node",
  };
  return [
    { name: "one Pod as JSON", value: podBytes / 1000, unit: "KB" },
    ...(Object.keys(all) as (keyof typeof all)[]).flatMap((name) => [
      { name: `${names[name]}: CPU until synced`, value: full[name].cpuSeconds, unit: "s" },
      {
        name: `${names[name]}: RSS when empty`,
        value: empty[name].rssMb,
        unit: "MB",
        atMost: name === "keelson" ? 125 : undefined,
      },
      { name: `${names[name]}: RSS per Pod`, value: perPod(name), unit: "KB" },
    ]),
    {
      name: "RSS per Pod against kube-controller-manager",
      value: perPod("keelson") / perPod("go"),
      unit: "×",
      atMost: 0.4,
    },
    {
      name: "CPU against kube-controller-manager",
      value: full.keelson.cpuSeconds / full.go.cpuSeconds,
      unit: "×",
      atMost: 0.75,
    },
  ];
}) satisfies Benchmark;
