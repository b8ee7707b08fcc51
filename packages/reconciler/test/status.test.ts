import { test } from "@keelson/testing/vitest";
import { findCondition } from "@keelson/types";
import { ConfigMap, Deployment, Service } from "@keelson/types/builtin";
import { expect } from "vitest";
import { StatusManagerFactory } from "../src/index.ts";
import {
  anything,
  crdOf,
  envOf,
  Gadget,
  gadget,
  kindOf,
  resolvesSink,
  versionOf,
  withService,
} from "./manifests.ts";
import {
  drain,
  editWorkload,
  register,
  runOperator,
  serve,
  setAvailable,
  waitForInstance,
  waitForWarning,
} from "./operator.ts";

const showsSink = {
  parameterConfiguration: resolvesSink,
  statusConfiguration: { add: [{ path: "status.sinkUri", valueFrom: { path: "spec.sink" } }] },
};

test("conditions follow the Deployment, and others are removed", async ({ cluster }) => {
  await serve(cluster, withService());
  await waitForInstance(cluster, "DeploymentReady", "DeploymentUnknown");
  await setAvailable(cluster, "False", "MinimumReplicasUnavailable");
  expect((await waitForInstance(cluster, "Ready", "CONDITIONSNOTOK")).message).toContain(
    "as reported",
  );

  const conditions = [{ type: "Foreign", status: "False" }];
  await cluster.patch(Gadget, "one", { status: { conditions } }, { subresource: "status" });
  await setAvailable(cluster);
  await waitForInstance(cluster, "Ready", "CONDITIONSOK");
  expect((await cluster.get(Gadget, "one")).status).toMatchObject({
    observedGeneration: 1,
    address: { url: `http://gadget-one.${cluster.namespace}.svc.cluster.local` },
    conditions: [
      { type: "DeploymentReady", status: "True", reason: "MinimumReplicasAvailable" },
      { type: "Ready", status: "True" },
      { type: "ServiceReady", status: "True" },
    ],
  });
});

test("only what the CRD declares is written", async ({ cluster }) => {
  const [bare, partial] = [kindOf("Bare"), kindOf("Partial")];
  const status = { ...anything, properties: { observedGeneration: { type: "integer" } } };
  await cluster.install(
    crdOf(bare, { versions: [versionOf("v1", { subresources: {} })] }),
    crdOf(partial, { versions: [versionOf("v1", { status })] }),
  );
  await runOperator(cluster);
  for (const kind of [bare, partial]) {
    await register(cluster, { name: kind.plural, kind, ...withService() });
    await cluster.create(kind, { metadata: { name: "one" } });
    await cluster.waitFor(Service, `${kind.plural}-one`);
  }
  expect((await cluster.waitFor(partial, "one", (seen) => seen.status)).status).toEqual({
    observedGeneration: 1,
  });
  expect((await cluster.get(bare, "one")).status).toBeUndefined();
});

test("a status that the CRD refuses is a warning event", async ({ cluster }) => {
  const kind = kindOf("Picky");
  const status = { type: "object", properties: { sinkUri: { type: "string", format: "uri" } } };
  await cluster.install(crdOf(kind, { versions: [versionOf("v1", { status })] }));
  await runOperator(cluster);
  await register(cluster, { kind, ...showsSink });
  await cluster.create(kind, { metadata: { name: "one" }, spec: { sink: { uri: "no URL" } } });
  expect((await waitForWarning(cluster, "StatusRefused")).note).toContain("sinkUri");
});

test("fault 17: a failure shows as a condition and an event, and the children stay", async ({
  cluster,
}) => {
  await serve(cluster, showsSink, { a: 1 });
  await setAvailable(cluster);
  await waitForInstance(cluster, "Ready", "CONDITIONSOK");

  await cluster.patch(Gadget, "one", { spec: { a: 2, sink: {} } });
  expect(await waitForInstance(cluster, "Ready", "RenderFailed")).toMatchObject({
    status: "False",
    message: "spec.sink needs ref or uri",
  });
  await waitForWarning(cluster, "RenderFailed");
  expect(envOf(await cluster.get(Deployment, "gadget-one"))).toEqual({ A: "1" });

  await cluster.patch(Gadget, "one", { spec: { sink: null } });
  await waitForInstance(cluster, "Ready", "CONDITIONSOK");
  await editWorkload(cluster, { formFactor: { deployment: { replicas: -1 } } });
  expect((await waitForInstance(cluster, "Ready", "ApplyFailed")).message).toContain(
    "spec.replicas",
  );
  await waitForWarning(cluster, "ApplyFailed");
});

test("fault 18: False wins over an Unknown that sorts after it", () => {
  const status = new StatusManagerFactory()
    .updateConditionSet("Ready", "A", "B")
    .forObject(gadget({}));
  status.setCondition({ type: "A", status: "False", reason: "Broken" });
  status.summarize();
  expect(status.getCondition("B").status).toBe("Unknown");
  expect(status.getCondition("Ready")).toMatchObject({
    status: "False",
    reason: "CONDITIONSNOTOK",
  });
});

test("fault 19: times move only with a status, and a restart writes nothing", async ({
  cluster,
}) => {
  const operator = await serve(cluster, {}, { a: 1 });
  await setAvailable(cluster);
  await waitForInstance(cluster, "Ready", "CONDITIONSOK");
  const lastTransitionTime = "2020-01-01T00:00:00Z";
  const { status } = await cluster.get(Gadget, "one");
  const conditions = status.conditions.map((condition) => ({ ...condition, lastTransitionTime }));
  await cluster.patch(Gadget, "one", { status: { conditions } }, { subresource: "status" });
  await cluster.patch(Gadget, "one", { spec: { a: 2 } });
  const edited = await cluster.waitFor(
    Gadget,
    "one",
    (seen) => seen.status.observedGeneration === 2,
  );
  expect(edited.status.conditions).toEqual(conditions);

  await operator.stop();
  const before = cluster.controllerWrites();
  await runOperator(cluster);
  await drain(cluster);
  expect(cluster.controllerWrites() - before).toBe(2);
});

test("fault 20: the address has its port, and an added value goes with its source", async ({
  cluster,
}) => {
  await serve(cluster, { ...withService(8443), ...showsSink }, { sink: { uri: "http://a/$(B)" } });
  const { status } = await cluster.waitFor(Gadget, "one", (seen) => seen.status);
  expect(status.address.url).toBe(`http://gadget-one.${cluster.namespace}.svc.cluster.local:8443`);
  expect(status.sinkUri).toBe("http://a/$(B)");

  await cluster.patch(Gadget, "one", { spec: { sink: null } });
  await cluster.waitFor(Gadget, "one", (seen) => !("sinkUri" in seen.status));

  await cluster.patch(Gadget, "one", { spec: { sink: { uri: "http://b" } } });
  await cluster.waitFor(Gadget, "one", (seen) => seen.status.sinkUri === "http://b");
  await editWorkload(cluster, { statusConfiguration: null });
  await cluster.waitFor(Gadget, "one", (seen) => !("sinkUri" in seen.status));
});

test("fault 21: a referent is followed from before it exists until it is gone", async ({
  cluster,
}) => {
  const Broker = kindOf("Broker");
  await cluster.install(crdOf(Broker));
  await serve(cluster, showsSink, {
    sink: { ref: { apiVersion: Broker.apiVersion, kind: "Broker", name: "b" } },
  });
  await waitForInstance(cluster, "Ready", "RenderFailed");

  await cluster.create(Broker, { metadata: { name: "b" } });
  for (const url of ["http://first", "http://second"]) {
    await cluster.patch(Broker, "b", { status: { address: { url } } }, { subresource: "status" });
    await cluster.waitFor(Deployment, "gadget-one", (seen) => envOf(seen).SINK === url);
  }
  await cluster.delete(Broker, "b");
  await cluster.waitFor(Gadget, "one", (seen) =>
    findCondition(seen, "Ready").message.includes("was not found"),
  );
});

test("fault 21: a controller ConfigMap is followed", async ({ cluster }) => {
  const toEnv = [
    { name: "LEVEL", valueFromControllerConfigMap: { name: "logging", key: "level" } },
  ];
  await serve(cluster, { parameterConfiguration: { add: { toEnv } } });
  await waitForInstance(cluster, "Ready", "RenderFailed");
  for (const level of ["info", "debug"]) {
    await cluster.apply(
      ConfigMap,
      { metadata: { name: "logging" }, data: { level } },
      { fieldManager: "test" },
    );
    await cluster.waitFor(Deployment, "gadget-one", (seen) => envOf(seen).LEVEL === level);
  }
});
