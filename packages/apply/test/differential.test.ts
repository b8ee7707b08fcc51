import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { Namespace } from "@keelson/types/builtin";
import * as fc from "fast-check";
import { expect, onTestFinished } from "vitest";
import { createApplier } from "../src/index.ts";
import { toYaml } from "../src/manifests/index.ts";
import { content, copy, deployment, observed, test } from "./support.ts";

const SEED = Number(process.env.KEELSON_SEED ?? 20_260_101);
const RUNS = Number(process.env.KEELSON_RUNS ?? 60);

// The generators stay clear of kubectl's faults, where the two are meant to differ.
const pick = fc.constantFrom;
const some = (fields, ...requiredKeys) =>
  fc.record(fields, { requiredKeys, noNullPrototype: true });
const keyed = (key, item, minLength = 0) =>
  fc.uniqueArray(item, { selector: (entry) => entry[key], minLength, maxLength: 5 });
const texts = fc.dictionary(pick("a", "b", "c", "10", "9"), pick("x", "y", ""), {
  noNullPrototype: true,
});

const container = some(
  {
    name: pick("main", "side", "log"),
    image: pick("images.test/a:1", "images.test/a:2"),
    args: fc.array(pick("-v", "<&>", "é\u2028"), { maxLength: 2 }),
    tty: fc.boolean(),
    env: keyed(
      "name",
      some({ name: pick(..."ABCDEF".split("")), value: pick("1", "2", "") }, "name"),
    ),
    ports: keyed(
      "containerPort",
      some({ containerPort: pick(80, 81, 82), protocol: pick("TCP", "UDP") }, "containerPort"),
    ),
    resources: some({
      limits: some({ cpu: pick(0.5, "500m", "1", "0.0001"), memory: pick("1Gi", "1024Mi", "2Gi") }),
    }),
  },
  "name",
  "image",
);
const volume = fc
  .tuple(
    pick("v1", "v2", "v3"),
    pick({ emptyDir: {} }, { configMap: { name: "c" } }, { secret: { secretName: "s" } }),
  )
  .map(([name, source]) => ({ name, ...source }));
const podSpec = some(
  {
    containers: keyed("name", container, 1),
    volumes: keyed("name", volume),
    nodeSelector: texts,
    automountServiceAccountToken: fc.boolean(),
    tolerations: fc.array(some({ key: pick("k", "l"), effect: pick("", "NoSchedule") }, "key"), {
      maxLength: 2,
    }),
  },
  "containers",
);
const deployments = fc
  .tuple(
    podSpec,
    some({
      replicas: pick(0, 1, 3, null),
      minReadySeconds: pick(0, 5, null),
      strategy: pick({}, { type: "Recreate" }, { type: "RollingUpdate" }),
    }),
  )
  .map(([pod, spec]) => deployment("", pod, spec));
const configMaps = some({ data: texts }).map((fields) => ({
  apiVersion: "v1",
  kind: "ConfigMap",
  ...fields,
}));
const services = keyed(
  "port",
  some({ port: pick(80, 81, 82, 83), targetPort: pick(80, "web") }, "port"),
  1,
).map((ports) => ({
  apiVersion: "v1",
  kind: "Service",
  spec: { clusterIP: "None", ports: ports.map((port) => ({ ...port, name: `p${port.port}` })) },
}));
const metadata = some({
  labels: texts,
  annotations: fc.dictionary(pick("n", "m"), pick("x", "", null), { noNullPrototype: true }),
  ownerReferences: keyed(
    "uid",
    pick("1", "2", "3").map((uid) => ({ apiVersion: "v1", kind: "Pod", name: `o${uid}`, uid })),
  ),
});

const histories = fc.oneof(
  ...[deployments, deployments, deployments, configMaps, services].map((kind) => {
    const version = fc
      .tuple(kind, metadata)
      .map(([object, meta]) => ({ ...object, metadata: meta }));
    return fc.record({ recorded: version, drift: fc.option(version), local: fc.option(version) });
  }),
);

function withName(object, name) {
  return { ...object, metadata: { ...object.metadata, name } };
}

/** A merge patch by someone else, who replaces whole lists. */
function driftPatch(drift, recorded) {
  const patch = copy(drift);
  if (patch.kind !== "Deployment") return patch;
  if (patch.spec.strategy?.type) patch.spec.strategy.rollingUpdate = null;
  // No container or volume goes: kubectl would send an edit of it as if that were the whole item.
  for (const list of ["containers", "volumes"]) {
    const items = patch.spec.template.spec[list];
    const isLost = ({ name }) => !items.some((other) => other.name === name);
    items?.push(...(recorded.spec.template.spec[list] ?? []).filter(isLost));
  }
  return patch;
}

test("leaves the objects that kubectl leaves, on generated edits", async ({ cluster }) => {
  const folder = mkdtempSync(join(tmpdir(), "keelson-apply-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const theirs = (await cluster.create(Namespace, { metadata: { generateName: "kubectl-" } }))
    .metadata.name;
  const kubectlApply = (objects) => {
    writeFileSync(join(folder, "objects.yaml"), toYaml(objects));
    return cluster.kubectl("apply", "-n", theirs, "-f", join(folder, "objects.yaml"));
  };
  const { client, requests } = observed(cluster.client);
  const applier = createApplier(client);
  const cases = await Promise.all(
    (await fc.sample(histories, { seed: SEED, numRuns: RUNS })).map(
      async ({ recorded, drift, local }, at) => ({
        name: `case-${at}`,
        resource: await cluster.resolve(recorded),
        recorded: withName(recorded, `case-${at}`),
        local: withName(local ?? recorded, `case-${at}`),
        drift,
      }),
    ),
  );
  const expectAlike = async (history, ours) => {
    const kubectls = await cluster.get(history.resource, { name: history.name, namespace: theirs });
    const moved = JSON.parse(JSON.stringify(kubectls).replaceAll(theirs, cluster.namespace));
    expect
      .soft(content(ours), JSON.stringify({ ...history, resource: undefined }))
      .toEqual(content(moved));
  };

  await kubectlApply(cases.map(({ recorded }) => recorded));
  for (const history of cases) {
    const { name, resource, recorded, drift } = history;
    await expectAlike(history, (await applier.apply(resource, recorded)).object);
    if (!drift) continue;
    const patch = driftPatch(drift, recorded);
    for (const namespace of [theirs, cluster.namespace])
      await cluster.patch(resource, { name, namespace }, patch);
  }

  await kubectlApply(cases.map(({ local }) => local));
  for (const history of cases) {
    const { resource, local } = history;
    const { merged } = await applier.plan(resource, local);
    const replaced = await cluster.replace(resource, merged, { dryRun: true });
    const { object } = await applier.apply(resource, local);
    await expectAlike(history, object);
    expect(content(object), "the patch gives the merged object").toEqual(content(replaced));

    expect((await applier.apply(resource, local, { live: object })).outcome).toBe("unchanged");
    requests.length = 0;
    await applier.apply(resource, local, { live: object });
    expect(requests).toEqual([]);
  }
});
