import { eventually } from "@keelson/testing/vitest";
import { CustomResourceDefinition, resource } from "@keelson/types";
import { ConfigMap, Deployment } from "@keelson/types/builtin";
import { expect } from "vitest";
import {
  ConflictError,
  createApplier,
  LAST_APPLIED_ANNOTATION,
  planApply,
  schemasFromOpenApi,
} from "../src/index.ts";
import { shipCrd } from "./schemas.ts";
import { deployment, observed, test } from "./support.ts";

const settings = (data) => ({ metadata: { name: "settings" }, data });
const withEnv = (...names) =>
  deployment("web", {
    containers: [{ name: "main", image: "a", env: names.map((name) => ({ name, value: "1" })) }],
  });
const withoutRecord = (body) => ({ ...body, metadata: undefined });

test("concurrent calls share one fetch of the schema", async ({ cluster }) => {
  const { client, requests } = observed(cluster.client);
  const applier = createApplier(client);
  const { object: live } = await applier.apply(Deployment, deployment("web"));
  requests.length = 0;
  await Promise.all(
    Array.from({ length: 20 }, () => applier.apply(Deployment, deployment("web"), { live })),
  );
  expect(requests, "the index and one document").toEqual(["GET", "GET"]);
});

test("sends only what changed, from an OpenAPI v3 or v2 document alike", async ({ cluster }) => {
  const { object: live } = await createApplier(cluster.client).apply(
    Deployment,
    withEnv("A", "B", "C"),
  );
  for (const path of ["/openapi/v3/apis/apps/v1", "/openapi/v2"]) {
    const schema = schemasFromOpenApi(await cluster.getJson(path))(Deployment);
    const { patch } = planApply(withEnv("A", "C"), live, { schema });
    expect([patch.type, withoutRecord(patch.body)]).toEqual([
      "strategic",
      {
        spec: {
          template: {
            spec: { containers: [{ name: "main", env: [{ name: "B", $patch: "delete" }] }] },
          },
        },
      },
    ]);
  }
});

test("settles an unknown default with one dry run, however often status changes", async ({
  cluster,
}) => {
  const { client, requests } = observed(cluster.client);
  const applier = createApplier(client);
  const manifest = deployment("web", { dnsPolicy: "" }, { replicas: null });
  let { object: live } = await applier.apply(Deployment, manifest);
  requests.length = 0;
  for (const replicas of [1, 2, 3]) {
    expect(await applier.apply(Deployment, manifest, { live })).toMatchObject({
      outcome: "unchanged",
      object: live,
    });
    expect(await applier.plan(Deployment, manifest, { live })).toMatchObject({
      isNoop: true,
      changes: [],
    });
    live = await cluster.patch(
      Deployment,
      "web",
      { status: { replicas } },
      { subresource: "status" },
    );
  }
  expect(requests.filter((method) => method !== "GET")).toEqual(["PATCH"]);

  live = await cluster.patch(Deployment, "web", { spec: { replicas: 4 } });
  expect((await applier.plan(Deployment, manifest, { live })).changes).toMatchObject([
    { path: "spec.replicas" },
  ]);
  expect((await applier.apply(Deployment, manifest, { live })).object.spec.replicas).toBe(1);
});

test("restores a false that the server does store", async ({ cluster }) => {
  const applier = createApplier(cluster.client);
  const manifest = deployment("web", { automountServiceAccountToken: false });
  await applier.apply(Deployment, manifest);
  await cluster.patch(Deployment, "web", {
    spec: { template: { spec: { automountServiceAccountToken: null } } },
  });
  const { object } = await applier.apply(Deployment, manifest);
  expect(object.spec.template.spec.automountServiceAccountToken).toBe(false);
});

test("with overwrite off, takes an edit and refuses to undo drift", async ({ cluster }) => {
  const applier = createApplier(cluster.client);
  const apply = (replicas, serviceAccountName) =>
    applier.apply(Deployment, deployment("web", { serviceAccountName }, { replicas }), {
      overwrite: false,
    });
  await apply(1, "a");
  expect((await apply(2, "b")).outcome).toBe("configured");
  await cluster.patch(Deployment, "web", { spec: { replicas: 9 } });
  await expect(apply(3, "b")).rejects.toSatisfy(
    (error) => error instanceof ConflictError && /spec.replicas$/.test(error.message),
  );
  expect((await cluster.get(Deployment, "web")).spec.replicas).toBe(9);
});

test("never writes over an object that the caller has not seen", async ({ cluster }) => {
  const applier = createApplier(cluster.client);
  const { object: live } = await applier.apply(ConfigMap, settings({ a: "1" }));
  const apply = (options) => applier.apply(ConfigMap, settings({ a: "2" }), options);
  await expect(apply({ live: null })).rejects.toMatchObject({ reason: "AlreadyExists" });

  await cluster.patch(ConfigMap, "settings", { data: { b: "1" } });
  const onServer = { serverSide: true, force: true, fieldManager: "test", ifUnchanged: true };
  for (const options of [
    { live, ifUnchanged: true },
    { live, ...onServer },
    { live: null, ...onServer },
  ]) {
    await expect(apply(options)).rejects.toMatchObject({ reason: "Conflict" });
  }

  await cluster.delete(ConfigMap, "settings");
  await applier.apply(ConfigMap, settings({ a: "theirs" }), { live: null, ...onServer });
  await expect(apply({ live })).rejects.toThrow(/uid/i);
  expect((await cluster.get(ConfigMap, "settings")).data).toEqual({ a: "theirs" });
});

test("keeps an item that someone adds between its read and its write", async ({ cluster }) => {
  await createApplier(cluster.client).apply(Deployment, withEnv("A"));
  let isFirst = true;
  const client = cluster.client.with({});
  client.patch = async (...args) => {
    if (isFirst) await cluster.patch(Deployment, "web", withEnv("X"), { type: "strategic" });
    isFirst = false;
    return cluster.patch(...args);
  };
  // A repeated key forces a patch that carries the whole list.
  const { object } = await createApplier(client).apply(Deployment, withEnv("A", "A"));
  expect(object.spec.template.spec.containers[0].env.map(({ name }) => name)).toEqual([
    "X",
    "A",
    "A",
  ]);
});

test("notices that a CRD has begun to merge a list", async ({ cluster }) => {
  const group = `${cluster.namespace}.example.com`;
  const Ship = resource({ apiVersion: `${group}/v1`, kind: "Ship" });
  const applier = createApplier(cluster.client);
  await cluster.install(shipCrd(group, "atomic"));
  const manifest = { metadata: { name: "a" }, spec: { crew: [{ name: "bo" }] } };
  await applier.apply(Ship, manifest);
  const live = await cluster.patch(Ship, "a", { spec: { crew: [{ name: "bo" }, { name: "xi" }] } });
  expect((await applier.plan(Ship, manifest, { live })).isNoop).toBe(false);

  await cluster.patch(CustomResourceDefinition, `ships.${group}`, shipCrd(group, "map"));
  await eventually(async () =>
    expect((await applier.plan(Ship, manifest, { live })).isNoop).toBe(true),
  );
});

test("two annotations on one object leave each other's fields alone", async ({ cluster }) => {
  const applier = createApplier(cluster.client);
  await applier.apply(ConfigMap, settings({ a: "1" }));
  await applier.apply(ConfigMap, settings({ b: "1" }), { annotation: "example.com/applied" });
  const { object } = await applier.apply(ConfigMap, settings({}), {
    annotation: "example.com/applied",
  });
  expect(object.data).toEqual({ a: "1" });
  expect(Object.keys(object.metadata.annotations)).toEqual([
    "example.com/applied",
    LAST_APPLIED_ANNOTATION,
  ]);
});

test("a server-side apply takes over from client-side ones, and is not repeated", async ({
  cluster,
}) => {
  const { client, requests } = observed(cluster.client);
  const applier = createApplier(client);
  await applier.apply(ConfigMap, settings({ a: "1", old: "1" }), { fieldManager: "before" });
  await cluster.patch(ConfigMap, "settings", { data: { theirs: "1" } }, { fieldManager: "them" });
  const options = { serverSide: true, fieldManager: "after" };
  const { object: live } = await applier.apply(ConfigMap, settings({ a: "1" }), options);
  expect(live.data).toEqual({ a: "1", theirs: "1" });

  requests.length = 0;
  const { outcome } = await applier.apply(ConfigMap, settings({ a: "1" }), { ...options, live });
  expect([outcome, requests]).toEqual(["unchanged", []]);
});

test("applies a CRD that is too large for its annotation", async ({ cluster }) => {
  const applier = createApplier(cluster.client);
  const crd = shipCrd(`${cluster.namespace}.example.com`);
  const { properties } = crd.spec.versions[0].schema.openAPIV3Schema.properties.spec;
  for (let at = 0; at < 1500; at++)
    properties[`field${at}`] = { type: "string", description: "d".repeat(200) };
  expect((await applier.apply(CustomResourceDefinition, crd)).warnings).toHaveLength(1);
  expect((await applier.apply(CustomResourceDefinition, crd)).outcome).toBe("unchanged");
  delete properties.field7;
  const { object } = await applier.apply(CustomResourceDefinition, crd);
  expect(object.spec.versions[0].schema).toEqual(crd.spec.versions[0].schema);
  await cluster.delete(CustomResourceDefinition, object.metadata);
});

test("restores an edited container that someone removed, which kubectl cannot", async ({
  cluster,
}) => {
  const applier = createApplier(cluster.client);
  await applier.apply(Deployment, withEnv("A", "B"));
  await cluster.patch(
    Deployment,
    "web",
    deployment("web", { containers: [{ name: "theirs", image: "a" }] }),
  );
  const { object } = await applier.apply(Deployment, withEnv("A"));
  expect(object.spec.template.spec.containers).toMatchObject([
    { name: "main", env: [{ name: "A" }] },
    { name: "theirs" },
  ]);
});

test("tells thousands of drifted values from as many that the server only spells otherwise", async ({
  cluster,
}) => {
  const values = (prefix, text) => Array.from({ length: 6000 }, (_, at) => [prefix + at, text]);
  // The server drops the line break.
  const binaryData = Object.fromEntries([...values("a", "YQ==\n"), ...values("b", "YQ==")]);
  const manifest = { metadata: { name: "many" }, binaryData };
  const applier = createApplier(cluster.client);
  await applier.apply(ConfigMap, manifest);
  await cluster.patch(ConfigMap, "many", { binaryData: Object.fromEntries(values("b", "Yg==")) });
  const { changes } = await applier.plan(ConfigMap, manifest);
  expect(changes.map(({ path }) => path).sort()).toEqual(
    values("binaryData.b", "")
      .map(([path]) => path)
      .sort(),
  );
});
