// One cluster of three masters with 100 and with 1,000 pools, through the library, the command
// and the operator. The API server is real; S3 and KMS are simulated.
import { mkdtempDisposable, readdir, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { readManifests, toYaml } from "@keelson/apply/manifests";
import {
  clientOver,
  generateKeys,
  localEncrypter,
  NodeCluster,
  NodePool,
  searchersFor,
  TCNP,
} from "@keelson/cloudconfig";
import { eventually, startControlPlane } from "@keelson/testing";
import { findCondition } from "@keelson/types";
import { keelson, startOperator } from "../../e2e/keelson.ts";
import { alternate, usageOf, type Benchmark } from "../harness.ts";
import { repeat } from "../replicasets.ts";
import { simulateAws } from "./simulated-aws.ts";

const MASTERS = 3;
const PATIENCE = { timeoutMs: 10 * 60_000 };

const example = join(import.meta.dirname, "../../../apps/operator/examples/nodes.yaml");
const [cluster, template] = (await readManifests([example])).map(({ object }) => object) as [
  NodeCluster,
  NodePool,
];

const poolNumber = (index: number): NodePool => ({
  ...template,
  metadata: { name: `pool-${index}` },
  spec: { ...template.spec, labels: { "example.com/index": String(index) } },
});
const pools = (count: number) => Array.from({ length: count }, (_, index) => poolNumber(index));

async function seconds(work: () => Promise<unknown>): Promise<number> {
  const startedAt = performance.now();
  await work();
  return (performance.now() - startedAt) / 1000;
}

function check(what: string, actual: number, expected: number): void {
  if (actual !== expected) throw new Error(`expected ${expected} ${what}, not ${actual}`);
}

/** The mean of enough passes to make `total` pools, since one small pass is too short to time. */
async function throughLibrary(count: number, total: number): Promise<number> {
  const encrypter = localEncrypter({ tccpn: crypto.randomUUID(), tcnp: crypto.randomUUID() });
  const config = {
    ...searchersFor(await generateKeys()),
    encrypter,
    k8sClient: clientOver([cluster]),
  };
  let made = 0;
  const time = await seconds(async () => {
    for (let pass = 0; pass < total / count; pass++) {
      const workers = new TCNP({ config });
      for (const pool of pools(count)) made += (await workers.newTemplates(pool)).length;
    }
  });
  check("templates", made, total);
  return (time * count) / total;
}

async function throughCommand(count: number): Promise<number> {
  await using folder = await mkdtempDisposable(join(tmpdir(), "keelson-bench-"));
  const [file, out] = [join(folder.path, "nodes.yaml"), join(folder.path, "out")];
  await writeFile(file, toYaml([cluster, ...pools(count)]));
  const time = await seconds(() => keelson("cloudconfig", "render", "-f", file, "--out", out));
  const names = await readdir(out);
  check("files", names.filter((name) => name.endsWith(".ign")).length, count + MASTERS);
  return time;
}

async function throughOperator(count: number) {
  using aws = await simulateAws();
  await using plane = await startControlPlane();
  const { client } = plane;
  await plane.install(NodeCluster, NodePool);
  await client.create(NodeCluster, cluster);
  await repeat(count, (index) => client.create(NodePool, poolNumber(index)));
  const isOperators = ({ group, resource }: { group: string; resource: string }) =>
    group === NodePool.group || resource === "secrets" || resource === "events";
  const isPools = ({ resource }: { resource: string }) => resource === NodePool.plural;
  const setupWrites = await plane.writeCount(isPools);

  await using first = startOperator(plane, "cloudconfig");
  const operator = await seconds(async () => {
    await eventually(() => aws.objects.size === count + MASTERS, PATIENCE);
    await eventually(async () => {
      const { items } = await client.list(NodePool);
      return items.every((pool) => findCondition(pool, "Ready")?.status === "True");
    }, PATIENCE);
  });
  const { cpuSeconds, peakRssMb } = usageOf(first.pid);
  await first.stop();
  check("KMS calls", aws.counts.kmsCalls, count + MASTERS);
  const writesPerPool = ((await plane.writeCount(isPools)) - setupWrites) / count;

  const before = { ...aws.counts, apiWrites: await plane.writeCount(isOperators) };
  await using second = startOperator(plane, "cloudconfig");
  await eventually(() => aws.counts.s3Reads - before.s3Reads >= count + MASTERS, PATIENCE);
  await second.stop();
  return {
    operator,
    cpuSeconds,
    peakRssMb,
    writesPerPool,
    kmsCalls: aws.counts.kmsCalls - before.kmsCalls,
    s3Writes: aws.counts.s3Writes - before.s3Writes,
    apiWrites: (await plane.writeCount(isOperators)) - before.apiWrites,
  };
}

const benchmark: Benchmark = async ({ scale, rounds }) => {
  const few = Math.ceil(100 * scale);
  const many = few * 10;
  const measure = (count: number) => async () => ({
    library: await throughLibrary(count, many),
    command: await throughCommand(count),
    ...(await throughOperator(count)),
  });
  // The first pools would pay for compiling, and flatter the ratio.
  await throughLibrary(many, many);
  const { small, large } = await alternate(rounds, { small: measure(few), large: measure(many) });
  return [
    ...(["library", "command", "operator"] as const).flatMap((way) => [
      { name: `${way}: ${few} pools`, value: small[way], unit: "s" },
      { name: `${way}: ${many} pools`, value: large[way], unit: "s" },
      {
        name: `${way}: ${many} pools over ${few}`,
        value: large[way] / small[way],
        unit: "×",
        atMost: 12,
      },
    ]),
    { name: `operator CPU for ${many} pools`, value: large.cpuSeconds, unit: "s" },
    { name: "operator peak RSS", value: large.peakRssMb, unit: "MB" },
    { name: "API writes to each NodePool", value: large.writesPerPool, unit: "" },
    { name: "restart: KMS calls", value: large.kmsCalls, unit: "", atMost: 0 },
    { name: "restart: S3 writes", value: large.s3Writes, unit: "", atMost: 0 },
    { name: "restart: API writes", value: large.apiWrites, unit: "", atMost: 0 },
  ];
};

export default benchmark;
