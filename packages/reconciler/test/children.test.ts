import { test } from "@keelson/testing/vitest";
import { controllerOf, controllerReferenceTo, findCondition } from "@keelson/types";
import { Deployment, Service } from "@keelson/types/builtin";
import { expect } from "vitest";
import { CRDRegistration, diffWorkloads } from "../src/index.ts";
import {
  asFiles,
  containerOf,
  crdOf,
  envOf,
  Gadget,
  gadget,
  kindOf,
  registrationOf,
  render,
  versionOf,
  withService,
} from "./manifests.ts";
import {
  drain,
  editWorkload,
  KnativeService,
  knativeCrd,
  register,
  runOperator,
  serve,
  waitForInstance,
  waitForWarning,
} from "./operator.ts";

/** Simulated: the children that Scoby would have made from this spec, with no record of an apply. */
async function leaveAsScoby(cluster, instance, registration, spec) {
  const objects = [crdOf(Gadget), registrationOf(registration), { ...instance, spec }];
  for (const child of (await render(objects)).children) {
    await cluster.create(await cluster.resolve(child), child, { fieldManager: "scoby-controller" });
  }
  return cluster.get(Deployment, `gadget-${instance.metadata.name}`);
}

test("an instance costs three writes, and its children are restored", async ({ cluster }) => {
  await runOperator(cluster);
  await register(cluster, withService());
  await cluster.waitFor(
    CRDRegistration,
    "gadget",
    (seen) => findCondition(seen, "Ready")?.status === "True",
  );
  const before = cluster.controllerWrites();

  const instance = await cluster.create(Gadget, gadget({ id: 9007199254740993n }));
  await waitForInstance(cluster, "ServiceReady", "ServiceExist");
  await drain(cluster);
  expect(cluster.controllerWrites() - before).toBe(2 * 3);

  const original = await cluster.get(Deployment, "gadget-one");
  expect(envOf(original)).toEqual({ ID: "9007199254740993" });
  expect(original.metadata.ownerReferences).toEqual([controllerReferenceTo(instance)]);
  await cluster.delete(Deployment, "gadget-one");
  await cluster.waitFor(
    Deployment,
    "gadget-one",
    ({ metadata }) => metadata.uid !== original.metadata.uid,
  );
  await cluster.patch(Service, "gadget-one", { metadata: { labels: null } });
  await cluster.waitFor(Service, "gadget-one", ({ metadata }) => metadata.labels);
});

test("rendering offline defaults and prunes as the server does", async ({ cluster }) => {
  const kind = kindOf("Defaulted");
  const text = (fallback, rest) => ({ type: "string", default: fallback, ...rest });
  const inner = { type: "object", properties: { a: text("inner") } };
  const properties = {
    absent: text("absent"),
    nulled: text("nulled"),
    nullable: text("unused", { nullable: true }),
    unset: inner,
    filled: { ...inner, default: {} },
    list: { type: "array", items: inner },
    map: { type: "object", additionalProperties: inner },
    open: { type: "object", "x-kubernetes-preserve-unknown-fields": true, properties: { inner } },
  };
  const crd = crdOf(kind, {
    versions: [versionOf("v1", { spec: { type: "object", properties } })],
  });
  const extra = { extra: 1 };
  const spec = {
    ...extra,
    nulled: null,
    nullable: null,
    list: [extra],
    map: { k: extra },
    open: { ...extra, inner: extra },
  };
  const instance = { ...gadget(spec), kind: kind.kind };
  await cluster.install(crd);
  await runOperator(cluster);
  await register(cluster, { kind });
  await cluster.create(kind, instance, { fieldValidation: "Ignore" });

  const { children } = await render([crd, registrationOf({ kind }), instance]);
  expect(envOf(children[0])).toEqual(envOf(await cluster.waitFor(Deployment, "gadget-one")));
  expect(envOf(children[0])).toMatchObject({ NULLED: "nulled", OPEN_EXTRA: "1" });
});

test("fault 8: a collision of names is a warning event", async ({ cluster }) => {
  await serve(
    cluster,
    { parameterConfiguration: { add: { toEnv: [{ name: "A", value: "added" }] } } },
    { a: 1 },
  );
  expect((await waitForWarning(cluster, "NameCollision")).note).toContain("$added.A is used");
});

test("fault 13: an autoscaler's replicas and others' fields survive an edit", async ({
  cluster,
}) => {
  await serve(cluster, {}, { a: 1 });
  await cluster.waitFor(Deployment, "gadget-one");
  await editWorkload(cluster, { formFactor: { deployment: { replicas: 2 } } });
  await cluster.waitFor(Deployment, "gadget-one", ({ spec }) => spec.replicas === 2);

  const autoscaler = { subresource: "scale", fieldManager: "kube-controller-manager" };
  await cluster.patch(Deployment, "gadget-one", { spec: { replicas: 7 } }, autoscaler);
  await cluster.patch(Deployment, "gadget-one", { metadata: { annotations: { team: "a" } } });
  await cluster.patch(Gadget, "one", { spec: { a: 2 } });
  await editWorkload(cluster, {
    fromImage: { repo: "next" },
    formFactor: { deployment: { replicas: 3 } },
  });

  const edited = await cluster.waitFor(
    Deployment,
    "gadget-one",
    (seen) => containerOf(seen).image === "next" && envOf(seen).A === "2",
  );
  expect(edited.spec.replicas).toBe(7);
  expect(edited.metadata.annotations.team).toBe("a");
});

test("fault 14: the last variable and an obsolete Service are removed", async ({ cluster }) => {
  await serve(cluster, withService(), { a: 1, z: 2 });
  await waitForInstance(cluster, "ServiceReady", "ServiceExist");
  await cluster.patch(Gadget, "one", { spec: { z: null } });
  await cluster.waitFor(Deployment, "gadget-one", (seen) => !envOf(seen).Z);

  await editWorkload(cluster, { formFactor: null });
  await cluster.waitForGone(Service, "gadget-one");
  const { status } = await cluster.waitFor(
    Gadget,
    "one",
    (seen) => !findCondition(seen, "ServiceReady"),
  );
  expect(status.address).toBeUndefined();
});

test("fault 14: Scoby's children keep their pods, and lose only what is stale", async ({
  cluster,
}) => {
  await cluster.install(CRDRegistration, crdOf(Gadget));
  const add = {
    toEnv: [{ name: "POD", valueFrom: { field: { fieldPath: "metadata.name" } } }],
    toVolume: [{ name: "v", mountPath: "/v", mountFrom: { secretPath: { secretName: "s" } } }],
  };
  const registration = { ...withService(), parameterConfiguration: { add } };
  const spec = { a: 1, empty: "" };
  const current = await leaveAsScoby(
    cluster,
    await cluster.create(Gadget, gadget(spec)),
    registration,
    spec,
  );
  const stale = await cluster.create(Gadget, gadget(spec, "stale"));
  await leaveAsScoby(cluster, stale, { ...registration, ...withService(81) }, { ...spec, z: 2 });
  await register(cluster, registration);

  const { workloads } = await diffWorkloads(cluster.client, [], { namespace: cluster.namespace });
  expect(workloads.map(({ effect }) => effect)).toEqual(["none", "restarts"]);

  await runOperator(cluster);
  for (const name of ["one", "stale"]) await cluster.waitFor(Gadget, name, ({ status }) => status);
  const adopted = await cluster.get(Deployment, "gadget-one");
  expect([adopted.metadata.uid, adopted.spec]).toEqual([current.metadata.uid, current.spec]);
  expect(envOf(await cluster.get(Deployment, "gadget-stale"))).toEqual(envOf(current));
  expect((await cluster.get(Service, "gadget-stale")).spec.ports).toMatchObject([{ port: 80 }]);

  await editWorkload(cluster, { formFactor: { deployment: { replicas: 2 } } });
  await cluster.waitFor(Deployment, "gadget-one", (seen) => seen.spec.replicas === 2);
});

test("fault 15: a stranger's object is a conflict, until it has the selector's labels", async ({
  cluster,
}) => {
  await cluster.create(Service, {
    metadata: { name: "gadget-one" },
    spec: { ports: [{ port: 5432 }] },
  });
  await serve(cluster, withService());
  const { message } = await waitForInstance(cluster, "Ready", "ApplyFailed");
  expect(message).toContain(`Service ${cluster.namespace}/gadget-one already exists`);
  expect((await cluster.get(Service, "gadget-one")).spec.ports).toMatchObject([{ port: 5432 }]);

  const { spec } = await cluster.get(Deployment, "gadget-one");
  await cluster.patch(Service, "gadget-one", { metadata: { labels: spec.selector.matchLabels } });
  await cluster.waitFor(Service, "gadget-one", (seen) => controllerOf(seen)?.name === "one");
});

test("fault 16: the server accepts the children of a long name with dots", async ({ cluster }) => {
  await serve(cluster, withService());
  const name = Array(5).fill("x".repeat(49)).join(".");
  await cluster.create(Gadget, gadget({}, name));
  await cluster.waitFor(
    Gadget,
    name,
    (seen) => findCondition(seen, "ServiceReady")?.status === "True",
  );
});

test("a change of form factor replaces the children, and status follows Knative", async ({
  cluster,
}) => {
  await cluster.install(knativeCrd);
  await serve(cluster, withService());
  await cluster.waitFor(Service, "gadget-one");

  await editWorkload(cluster, { formFactor: { knativeService: {} } });
  await waitForInstance(cluster, "KnativeServiceReady", "KNSERVICEUNKOWN");
  await cluster.waitForGone(Deployment, "gadget-one");
  await cluster.waitForGone(Service, "gadget-one");
  const status = {
    address: { url: "http://knative.test" },
    conditions: [{ type: "Ready", status: "True" }],
  };
  const ksvc = await cluster.patch(
    KnativeService,
    "gadget-one",
    { status },
    { subresource: "status" },
  );
  await waitForInstance(cluster, "Ready", "CONDITIONSOK");
  expect((await cluster.get(Gadget, "one")).status.address).toEqual(status.address);

  // Knative keeps a Service of the same name, which must go before ours can come.
  const metadata = { name: "gadget-one", ownerReferences: [controllerReferenceTo(ksvc)] };
  await cluster.create(Service, { metadata, spec: { ports: [{ port: 80 }] } });
  await editWorkload(cluster, { formFactor: { knativeService: null } });
  await cluster.waitForGone(KnativeService, "gadget-one");
  await cluster.delete(Service, "gadget-one").catch(() => {});
  await cluster.waitFor(Service, "gadget-one", (seen) => controllerOf(seen)?.kind === "Gadget");
});

test("a diff says which workloads a change would restart, and stores nothing", async ({
  cluster,
}) => {
  await serve(cluster, withService(), { a: 1 });
  const metadata = { name: "paused", annotations: { "keelson.dev/reconcile-policy": "skip" } };
  await cluster.create(Gadget, { metadata });
  await waitForInstance(cluster, "ServiceReady", "ServiceExist");
  const before = await cluster.get(Deployment, "gadget-one");
  const diff = (...objects) =>
    diffWorkloads(cluster.client, asFiles(objects), { namespace: cluster.namespace });
  const effects = async (...objects) =>
    (await diff(...objects)).workloads.map(({ effect }) => effect);

  expect(await effects(registrationOf(withService()))).toEqual(["none", "held-back"]);
  expect(await effects(registrationOf())).toEqual(["changes", "held-back"]);
  expect(await effects(registrationOf({ formFactor: { knativeService: {} } }))).toEqual([
    "restarts",
    "held-back",
  ]);
  expect(await effects(gadget({ a: 2 }), gadget({}, "new"))).toEqual([
    "restarts",
    "held-back",
    "starts",
  ]);
  const hook = {
    version: "v1",
    address: { uri: "http://127.0.0.1:1" },
    capabilities: ["pre-reconcile"],
  };
  expect(await effects(registrationOf({ hook }))).toEqual(["depends-on-hook", "depends-on-hook"]);
  const { workloads } = await diff(
    registrationOf({ ...withService(), fromImage: { repo: "next" } }),
  );
  expect(workloads[0]).toMatchObject({
    effect: "restarts",
    children: [{ action: "update", changes: [{ after: "next" }] }],
  });
  expect(await cluster.get(Deployment, "gadget-one")).toEqual(before);
});
