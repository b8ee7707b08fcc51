// ReplicaSets exist, each wanting one Pod. A controller starts, makes the Pods and writes each status.
import { startControlPlane, type ControlPlane, type RequestCount } from "@keelson/testing";
import { controllerOf } from "@keelson/types";
import { Pod } from "@keelson/types/builtin";
import { alternate, usageOf, type Benchmark } from "../harness.ts";
import { contenders, createReplicaSets, untilConverged, type Launch } from "../replicasets.ts";

const isWorkload = ({ resource }: RequestCount) =>
  resource === "pods" || resource === "replicasets";

async function singleReads(plane: ControlPlane): Promise<number> {
  const reads = (await plane.requestCounts()).filter(
    (series) => isWorkload(series) && series.verb === "GET",
  );
  return reads.reduce((sum, { count }) => sum + count, 0);
}

async function converge(launch: Launch, count: number) {
  await using plane = await startControlPlane();
  const from = await createReplicaSets(plane, "default", count);
  const writesBefore = await plane.writeCount(isWorkload);
  const startedAt = performance.now();
  await using running = launch(plane);
  await untilConverged(plane, from, count);
  const wallSeconds = (performance.now() - startedAt) / 1000;
  const { cpuSeconds, peakRssMb } = usageOf(running.pid);

  const { items } = await plane.client.list(Pod, { metadataOnly: true });
  const owners = new Set(items.map((pod) => controllerOf(pod)?.uid));
  if (items.length !== count || owners.size !== count) {
    throw new Error(`${count} ReplicaSets got ${items.length} Pods, with ${owners.size} owners`);
  }
  const writes = ((await plane.writeCount(isWorkload)) - writesBefore) / count;
  return { wallSeconds, cpuSeconds, peakRssMb, writes, reads: await singleReads(plane) };
}

export default (async ({ scale, rounds }) => {
  const count = Math.round(3000 * scale);
  const { keelson, bare, go } = await alternate(rounds, {
    keelson: () => converge(contenders.keelson, count),
    bare: () => converge(contenders.bare, count),
    go: () => converge(contenders.go, count),
  });
  const all = {
    Keelson: keelson,
    "bare client": bare,
    "kube-controller-manager": go,
    // Far past the usual size it outgrows Node's heap.
    ...(scale <= 1 && { "client-node (one run)": await converge(contenders.clientNode, count) }),
  };
  return [
    ...Object.entries(all).flatMap(([name, run]) => [
      { name: `${name}: wall`, value: run.wallSeconds, unit: "s" },
      { name: `${name}: CPU`, value: run.cpuSeconds, unit: "s" },
      { name: `${name}: peak RSS`, value: run.peakRssMb, unit: "MB" },
    ]),
    { name: "kube-controller-manager: writes per object", value: go.writes, unit: "" },
    {
      name: "CPU against kube-controller-manager",
      value: keelson.cpuSeconds / go.cpuSeconds,
      unit: "×",
      atMost: 0.5,
    },
    {
      name: "wall against the bare client",
      value: keelson.wallSeconds / bare.wallSeconds,
      unit: "×",
      atMost: 1.15,
    },
    { name: "writes per object", value: keelson.writes, unit: "", atMost: 2 },
    { name: "single-object reads", value: keelson.reads, unit: "", atMost: 0 },
  ];
}) satisfies Benchmark;
