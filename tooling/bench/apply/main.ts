import assert from "node:assert/strict";
import { mkdtempDisposableSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { schemasFromOpenApi } from "@keelson/apply";
import { toYaml } from "@keelson/apply/manifests";
import { startControlPlane, type ControlPlane } from "@keelson/testing";
import { Deployment, Namespace } from "@keelson/types/builtin";
import { keelson } from "../../e2e/keelson.ts";
import { alternate, median, type Benchmark, type Figure } from "../harness.ts";
import { deployment } from "./deployments.ts";
import { mergeFigures } from "./merge.ts";

const SINGLE_RUNS = 5;

type Tool = (...args: string[]) => Promise<string>;

/** Creates, reapplies and changes `count` Deployments in a new namespace, then reapplies one. */
async function measure(plane: ControlPlane, tool: Tool, count: number, file: string) {
  const created = await plane.client.create(Namespace, { metadata: { generateName: "bench-" } });
  const namespace = created.metadata.name;
  const seconds = async (length: number, release: string, outcome: string) => {
    writeFileSync(
      file,
      toYaml(Array.from({ length }, (_, at) => deployment(`web-${at}`, release))),
    );
    const start = performance.now();
    const output = await tool("apply", "-n", namespace, "-f", file);
    const elapsedMs = performance.now() - start;
    assert.equal(output.split(` ${outcome}\n`).length - 1, length, `every object is ${outcome}`);
    return elapsedMs / 1000;
  };
  const writes = () => plane.writeCount(({ resource }) => resource === Deployment.plural);

  const create = await seconds(count, "first", "created");
  const writesBefore = await writes();
  const unchanged = await seconds(count, "first", "unchanged");
  const unchangedWrites = (await writes()) - writesBefore;
  const changed = await seconds(count, "second", "configured");
  const singles: number[] = [];
  while (singles.length < SINGLE_RUNS) singles.push(await seconds(1, "second", "unchanged"));

  const { items } = await plane.client.list(Deployment, { namespace });
  const updated = items.filter(
    ({ spec }) => spec?.template.spec?.containers[0]?.env?.[0]?.value === "second",
  );
  assert.equal(updated.length, count, "the cluster holds the change");
  return { create, unchanged, unchangedWrites, changed, single: median(singles) };
}

const run: Benchmark = async ({ scale, rounds }) => {
  const count = Math.ceil(500 * scale);
  await using plane = await startControlPlane();
  using folder = mkdtempDisposableSync(join(tmpdir(), "keelson-bench-"));
  const file = join(folder.path, "deployments.yaml");
  const { ours, kubectl } = await alternate(rounds, {
    ours: () =>
      measure(plane, (...args) => keelson(...args, "--kubeconfig", plane.kubeconfig), count, file),
    kubectl: () => measure(plane, (...args) => plane.kubectl(...args), count, file),
  });

  const speedUp = (step: keyof typeof ours, atLeast: number): Figure[] => [
    { name: `${count} Deployments, ${step}`, value: ours[step], unit: "s" },
    { name: "  speed against kubectl", value: kubectl[step] / ours[step], unit: "×", atLeast },
  ];
  const schema = schemasFromOpenApi(await plane.client.getJson("/openapi/v3/apis/apps/v1"))(
    Deployment,
  );
  const [live] = (await plane.client.list(Deployment, { fieldSelector: "metadata.name=web-0" }))
    .items;
  assert(schema && live);
  return [
    ...speedUp("create", 1),
    ...speedUp("unchanged", 10),
    { name: "  writes", value: ours.unchangedWrites, unit: "", atMost: 0 },
    ...speedUp("changed", 5),
    { name: "one unchanged Deployment", value: ours.single, unit: "s" },
    { name: "  time against kubectl", value: ours.single / kubectl.single, unit: "×", atMost: 2.5 },
    ...mergeFigures(schema, live, "second"),
  ];
};

export default run;
