// Instances exist, and the operator starts: each gets a Deployment, a Service and a status.
// No Deployment controller runs, so the work ends where their pods would be awaited.
import { spawn, type ChildProcess } from "node:child_process";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { CRDRegistration } from "@keelson/reconciler";
import {
  eventually,
  startControlPlane,
  type ControlPlane,
  type RequestCount,
} from "@keelson/testing";
import { fieldAt, type CustomResourceDefinition } from "@keelson/types";
import { Deployment, Event, Service } from "@keelson/types/builtin";
import { startOperator, type Daemon } from "../../e2e/keelson.ts";
import { alternate, usageOf, type Benchmark } from "../harness.ts";
import { repeat } from "../replicasets.ts";
import { example, WebApp } from "../breadth/inputs.ts";

const IDLE_MS = 10_000;
const PATIENCE_MS = 30 * 60_000;

const isForInstances = ({ resource: plural }: RequestCount) =>
  ["webapps", "deployments", "services"].includes(plural);
const isOperators = (series: RequestCount) =>
  isForInstances(series) || series.resource === CRDRegistration.plural;

/** Events are counted by their author, because the API server writes some of its own. */
async function writesSoFar(plane: ControlPlane, filter: typeof isOperators): Promise<number> {
  const { items } = await plane.client.list(Event);
  const events = items.filter(({ reportingController = "" }) =>
    /workloads|registrations/.test(reportingController),
  );
  return events.reduce(
    (sum, { series }) => sum + (series?.count ?? 1),
    await plane.writeCount(filter),
  );
}

async function populate(plane: ControlPlane, count: number): Promise<void> {
  await plane.install(
    CRDRegistration,
    (await example<[CustomResourceDefinition]>("webapp-crd"))[0],
  );
  await plane.client.create(
    CRDRegistration,
    (await example<[CRDRegistration]>("webapp-registration"))[0],
  );
  await repeat(count, (index) => {
    const spec = { greeting: `Hello ${index}`, currencies: ["EUR", "USD"] };
    return plane.client.create(WebApp, { metadata: { name: `app-${index}` }, spec });
  });
}

async function untilServed({ client }: ControlPlane, from: string, count: number): Promise<void> {
  const served = new Set<string>();
  const signal = AbortSignal.timeout(PATIENCE_MS);
  // A busy server ends watches early, so this one is resumed.
  for (let resourceVersion = from; ;) {
    for await (const { object } of client.watch(WebApp, { resourceVersion, signal })) {
      resourceVersion = object.metadata.resourceVersion ?? resourceVersion;
      const hasAddress = fieldAt(object, ["status", "address", "url"]) !== undefined;
      if (hasAddress && served.add(object.metadata.name).size === count) return;
    }
  }
}

async function verifyChildren({ client }: ControlPlane, count: number): Promise<void> {
  const labelSelector = "app.kubernetes.io/name=webapp";
  const services = await client.list(Service, { labelSelector, metadataOnly: true });
  const { items } = await client.list(Deployment, { labelSelector });
  const greetings = new Set(
    items.map(({ spec }) => spec?.template.spec?.containers[0]?.env?.at(-1)?.value),
  );
  if (services.items.length !== count || greetings.size !== count) {
    throw new Error(
      `${count} instances got ${services.items.length} Services and ${greetings.size} greetings`,
    );
  }
}

/** Times a process from its start until every instance has its status. */
async function converge(plane: ControlPlane, count: number, launch: () => void) {
  await populate(plane, count);
  const { resourceVersion } = await plane.client.list(WebApp, { metadataOnly: true });
  const before = await writesSoFar(plane, isForInstances);
  const startedAt = performance.now();
  launch();
  await untilServed(plane, resourceVersion, count);
  const wallSeconds = (performance.now() - startedAt) / 1000;
  await verifyChildren(plane, count);
  return { wallSeconds, writes: ((await writesSoFar(plane, isForInstances)) - before) / count };
}

async function writesDuring(plane: ControlPlane, work: () => Promise<unknown>): Promise<number> {
  const before = await writesSoFar(plane, isOperators);
  await work();
  return (await writesSoFar(plane, isOperators)) - before;
}

async function keelson(count: number): Promise<Record<string, number>> {
  await using plane = await startControlPlane();
  let first: Daemon | undefined;
  const run = await converge(plane, count, () => (first = startOperator(plane, "workloads")));
  const { cpuSeconds, peakRssMb } = usageOf(first?.pid);
  const idleWrites = await writesDuring(plane, () => sleep(IDLE_MS));

  const restartWrites = await writesDuring(plane, async () => {
    await first?.stop();
    await using second = startOperator(plane, "workloads", "--log-level=debug");
    const reconciled = () =>
      new Set(second.log().match(/default\/app-\d+(?=".*"msg":"reconciled")/g));
    await eventually(() => reconciled().size === count, { timeoutMs: PATIENCE_MS });
  });
  return { ...run, cpuSeconds, peakRssMb, idleWrites, restartWrites };
}

async function bare(count: number): Promise<Record<string, number>> {
  await using plane = await startControlPlane();
  const env = { ...process.env, CONNECTION: JSON.stringify(plane.connection) };
  let child: ChildProcess | undefined;
  try {
    return await converge(plane, count, () => {
      child = spawn(process.execPath, [join(import.meta.dirname, "bare.ts")], {
        env,
        stdio: "inherit",
      });
    });
  } finally {
    child?.kill();
  }
}

export default (async ({ scale, rounds }) => {
  const count = Math.round(2000 * scale);
  const runs = await alternate(rounds, { keelson: () => keelson(count), bare: () => bare(count) });
  const own = (measure: string) => runs.keelson[measure] ?? Number.NaN;
  const floor = runs.bare.wallSeconds ?? Number.NaN;
  return [
    { name: "Keelson: wall", value: own("wallSeconds"), unit: "s" },
    { name: "Keelson: CPU", value: own("cpuSeconds"), unit: "s" },
    { name: "Keelson: peak RSS", value: own("peakRssMb"), unit: "MB" },
    { name: "bare client: wall", value: floor, unit: "s" },
    {
      name: "wall against the bare client",
      value: own("wallSeconds") / floor,
      unit: "×",
      atMost: 1.3,
    },
    { name: "writes per instance", value: own("writes"), unit: "", atMost: 3 },
    { name: "writes in 10 idle seconds", value: own("idleWrites"), unit: "", atMost: 0 },
    { name: "writes on restart", value: own("restartWrites"), unit: "", atMost: 0 },
  ];
}) satisfies Benchmark;
