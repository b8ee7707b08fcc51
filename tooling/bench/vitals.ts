import { once } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import { isMainThread, parentPort, Worker, workerData } from "node:worker_threads";
import { connectWith, type Connection } from "@keelson/client";
import type { ControlPlane } from "@keelson/testing";
import { Lease } from "@keelson/types/builtin";
import { BINARY, freePort, watchOver } from "../e2e/keelson.ts";
import type { Figure } from "./harness.ts";

/** The longest waits that a kubelet and another replica would have seen. */
export type Vitals = { probeSeconds: number; renewalSeconds: number };

const PAUSE_MS = 200;

/** Starts the operator with its Lease and probes, which a thread of their own keeps an eye on. */
export async function startWithVitals(plane: ControlPlane, controllers: string) {
  const address = `127.0.0.1:${await freePort()}`;
  const operator = watchOver(process.execPath, [
    BINARY,
    "run",
    `--kubeconfig=${plane.kubeconfig}`,
    `--controllers=${controllers}`,
    `--health-probe-bind-address=${address}`,
    "--metrics-bind-address=0",
  ]);
  const watcher = new Worker(import.meta.filename, { workerData: [address, plane.connection] });
  watcher.unref();
  async function vitals(): Promise<Vitals> {
    watcher.postMessage("report");
    const [worst] = (await once(watcher, "message")) as [Vitals];
    await watcher.terminate();
    if (!worst.probeSeconds) throw new Error("the operator never answered a probe");
    if (operator.log().includes("lost Lease")) throw new Error("the operator lost its Lease");
    return worst;
  }
  return { ...operator, vitals };
}

/** A kubelet gives a probe 1 s by default, and a replica stops work after 10 s without a renewal. */
export const vitalFigures = (prefix: string, ...runs: Vitals[]): Figure[] => {
  const worst = (measure: keyof Vitals) => Math.max(...runs.map((run) => run[measure]));
  return [
    { name: `${prefix}slowest probe`, value: worst("probeSeconds"), unit: "s", atMost: 1 },
    {
      name: `${prefix}longest time between renewals`,
      value: worst("renewalSeconds"),
      unit: "s",
      atMost: 10,
    },
  ];
};

async function probe(address: string, worst: Vitals): Promise<never> {
  for (; ; await sleep(PAUSE_MS)) {
    const start = performance.now();
    const reply = await fetch(`http://${address}/healthz`).then(
      (response) => response.text(),
      () => "",
    );
    if (reply)
      worst.probeSeconds = Math.max(worst.probeSeconds, (performance.now() - start) / 1000);
  }
}

async function followRenewals(connection: Connection, worst: Vitals): Promise<never> {
  const client = connectWith(connection);
  // A busy server ends watches early, so this one is resumed.
  for (let resourceVersion: string | undefined, last: Lease["spec"]; ;) {
    const options = { namespace: "keelson-system", resourceVersion };
    for await (const { object } of client.watch(Lease, options)) {
      const { metadata, spec } = object;
      resourceVersion = metadata.resourceVersion;
      if (!spec?.renewTime) continue;
      if (last?.renewTime && last.holderIdentity === spec.holderIdentity) {
        const seconds = (Date.parse(spec.renewTime) - Date.parse(last.renewTime)) / 1000;
        worst.renewalSeconds = Math.max(worst.renewalSeconds, seconds);
      }
      last = spec;
    }
  }
}

if (!isMainThread) {
  const [address, connection] = workerData as [string, Connection];
  const worst = { probeSeconds: 0, renewalSeconds: 0 };
  parentPort?.on("message", () => parentPort?.postMessage(worst));
  await Promise.all([probe(address, worst), followRenewals(connection, worst)]);
}
