import { test } from "@keelson/testing/vitest";
import { nameSelector, resource } from "@keelson/types";
import {
  ConfigMap,
  Deployment,
  Namespace,
  NetworkPolicy,
  Role,
  Secret,
} from "@keelson/types/builtin";
import { defineResource, z } from "@keelson/types/schema";
import { inspect } from "node:util";
import { expect } from "vitest";
import {
  isAlreadyExists,
  isConflict,
  isForbidden,
  isInvalid,
  isNotFound,
  UnknownKindError,
} from "../src/index.ts";

const settings = (name, data = { a: "1" }) => ({ metadata: { name }, data });
const web = {
  metadata: { name: "web" },
  spec: {
    selector: { matchLabels: { app: "web" } },
    template: {
      metadata: { labels: { app: "web" } },
      spec: {
        containers: [
          { name: "web", image: "nginx" },
          { name: "log", image: "vector" },
        ],
      },
    },
  },
};

test("creates, reads, replaces and deletes, with typed refusals", async ({ cluster }) => {
  const created = await cluster.create(ConfigMap, settings("a", { text: "é 🙂" }));
  expect(await cluster.get(ConfigMap, "a")).toEqual(created);
  expect(created.data.text).toBe("é 🙂");
  await expect(cluster.create(ConfigMap, settings("a"))).rejects.toSatisfy(isAlreadyExists);
  await expect(cluster.create(ConfigMap, settings("Not Valid"))).rejects.toSatisfy(isInvalid);

  await cluster.replace(ConfigMap, { ...created, data: { a: "2" } });
  await expect(cluster.replace(ConfigMap, created)).rejects.toSatisfy(isConflict);

  expect(await cluster.delete(ConfigMap, "a")).toBe(true);
  expect(await cluster.delete(ConfigMap, "a")).toBe(false);
  await expect(cluster.get(ConfigMap, "a")).rejects.toSatisfy(isNotFound);
  const stranger = await cluster.plane.clientFor({ name: "nobody", namespace: cluster.namespace });
  await expect(stranger.find(ConfigMap, "a")).rejects.toSatisfy(isForbidden);
});

test("a delete by uid spares a namesake, and a stale version is a conflict", async ({
  cluster,
}) => {
  const first = await cluster.create(ConfigMap, settings("a"));
  await cluster.delete(ConfigMap, "a");
  await cluster.create(ConfigMap, settings("a"));
  expect(await cluster.delete(ConfigMap, first.metadata)).toBe(false);
  const preconditions = { resourceVersion: first.metadata.resourceVersion };
  await expect(cluster.delete(ConfigMap, "a", { preconditions })).rejects.toSatisfy(isConflict);
  expect(await cluster.find(ConfigMap, "a")).toBeDefined();
});

test.for(["", ".", "..", "a/status", "a%2Fb"])(
  "the name %j is refused",
  async (name, { cluster }) => {
    await cluster.create(ConfigMap, settings("a"));
    await expect(cluster.delete(ConfigMap, name)).rejects.toThrow(
      "is not a valid name for a ConfigMap",
    );
    expect(await cluster.find(ConfigMap, "a?b#c")).toBeUndefined();
    expect(await cluster.find(ConfigMap, "a")).toBeDefined();
  },
);

test("sends every type of patch, and writes subresources", async ({ cluster }) => {
  await cluster.create(Deployment, web);
  const containers = [{ name: "web", image: "nginx:2" }];
  const merged = await cluster.patch(
    Deployment,
    "web",
    { spec: { template: { spec: { containers } } } },
    { type: "strategic" },
  );
  expect(merged.spec.template.spec.containers.map(({ image }) => image)).toEqual([
    "nginx:2",
    "vector",
  ]);

  const failedTest = [{ op: "test", path: "/spec/replicas", value: 9 }];
  await expect(cluster.patch(Deployment, "web", failedTest, { type: "json" })).rejects.toSatisfy(
    isInvalid,
  );
  await cluster.patch(Deployment, "web", { spec: { replicas: 3 } }, { subresource: "scale" });
  const scaled = await cluster.get(Deployment, "web");
  await cluster.replace(
    Deployment,
    { ...scaled, status: { replicas: 2 } },
    { subresource: "status" },
  );
  expect(await cluster.get(Deployment, "web", { subresource: "scale" })).toMatchObject({
    spec: { replicas: 3 },
    status: { replicas: 2 },
  });
});

test("server-side apply conflicts with another manager unless forced", async ({ cluster }) => {
  await cluster.apply(ConfigMap, settings("a"));
  const other = cluster.with({ fieldManager: "other" });
  await expect(other.apply(ConfigMap, settings("a", { a: "2" }))).rejects.toSatisfy(isConflict);
  const forced = await other.apply(ConfigMap, settings("a", { a: "2" }), { force: true });
  expect(forced.metadata.managedFields.map(({ manager }) => manager)).toEqual(["other"]);
});

test("hooks hear real writes but no dry run, which changes nothing", async ({ cluster }) => {
  const heard = [];
  const client = cluster
    .with({ afterWrite: ({ verb, target }) => heard.push(`${verb} ${target.name}`) })
    .with({ afterWrite: ({ object }) => heard.push(object?.kind) });
  const { name } = (await client.create(ConfigMap, { metadata: { generateName: "a-" } })).metadata;
  await client.create(ConfigMap, settings("dry"), { dryRun: true });
  await client.delete(ConfigMap, name, { dryRun: true });
  expect(await client.find(ConfigMap, "dry")).toBeUndefined();
  expect(await client.delete(ConfigMap, name)).toBe(true);
  expect(heard).toEqual([`create ${name}`, "ConfigMap", `delete ${name}`, undefined]);
});

test("a write resolves to the trimmed reply, while its hook still gets the whole text", async ({
  cluster,
}) => {
  let heard;
  const client = cluster.with({
    trimReply: (text) => JSON.stringify({ metadata: JSON.parse(text).metadata }),
    afterWrite: ({ text }) => (heard = JSON.parse(text)),
  });
  const created = await client.create(ConfigMap, { metadata: { name: "a" }, data: { k: "v" } });
  expect(heard.data).toEqual({ k: "v" });
  expect(created).toEqual({ metadata: heard.metadata });
  expect((await client.get(ConfigMap, "a")).data).toEqual({ k: "v" });
});

test("a mistyped field is refused, or reported as a warning", async ({ cluster }) => {
  const mistyped = { metadata: { name: "a" }, dätä: {} };
  await expect(cluster.create(ConfigMap, mistyped)).rejects.toThrow('unknown field "dätä"');
  const warnings = [];
  await cluster
    .with({ onWarning: (text) => warnings.push(text) })
    .create(ConfigMap, mistyped, { fieldValidation: "Warn" });
  expect(warnings).toEqual(['unknown field "dätä"']);
});

test("keeps reserved field names and 64-bit integers", async ({ cluster }) => {
  const spec = { podSelector: {}, ingress: [{ from: [{ podSelector: {} }] }] };
  expect(
    (await cluster.create(NetworkPolicy, { metadata: { name: "a" }, spec })).spec,
  ).toMatchObject(spec);
  const huge = structuredClone(web);
  huge.spec.template.spec.terminationGracePeriodSeconds = 2n ** 63n - 1n;
  await cluster.create(Deployment, huge);
  const [listed] = (await cluster.list(Deployment, { namespace: cluster.namespace })).items;
  expect(listed.spec.template.spec.terminationGracePeriodSeconds).toBe(2n ** 63n - 1n);
});

test("no error shows a Secret's values", async ({ cluster }) => {
  const stored = Buffer.from("stored-password").toString("base64");
  const metadata = { name: "a" };
  await cluster.create(Secret, { metadata, data: { stored } });
  const errors = await Promise.all(
    [
      cluster.patch(Secret, "a", { mistyped: 1 }),
      cluster.patch(
        Secret,
        "a",
        { mistyped: 1, stringData: { a: "sent-password" } },
        { type: "strategic" },
      ),
      cluster.patch(Secret, "a", [{ op: "add", path: "/data/a", value: "sent-password!" }], {
        type: "json",
      }),
      cluster.patch(Secret, "a", { stringData: { pin: 73313371 } }),
      cluster.apply(Secret, { metadata, stringData: { pin: 73313371 } }),
      cluster.apply(Secret, { metadata, stringData: ["sent-password"] }),
      cluster.apply(Secret, { metadata, stringData: { a: { b: "sent-password" } } }),
      cluster.create(Secret, { metadata: { name: "b" }, stringData: { pin: 73313371 } }),
    ].map((write) =>
      write.then(
        () => "accepted",
        (error) => inspect(error, { depth: 9 }),
      ),
    ),
  );
  for (const error of errors) {
    expect(error).toContain("ApiError");
    expect(error).not.toMatch(new RegExp(`${stored}|password|73313371|3313371e`));
  }
  expect(errors[0]).toContain('unknown field "mistyped"');
});

test("a name that looks like a selector selects only its object", async ({ cluster }) => {
  const { namespace } = cluster;
  const names = ["a", `a,metadata.namespace=${namespace}`, "a,b", "a\\", "=a"];
  for (const name of names) await cluster.create(Role, { metadata: { name } });
  for (const name of names) {
    const { items } = await cluster.list(Role, { namespace, fieldSelector: nameSelector(name) });
    expect(items.map(({ metadata }) => metadata.name)).toEqual([name]);
  }
});

test("lists in pages, with selectors and kinds", async ({ cluster }) => {
  const { namespace } = cluster;
  for (const name of "abcde") {
    await cluster.create(ConfigMap, { metadata: { name, labels: { name } }, data: { name } });
  }
  const labelSelector = {
    matchExpressions: [{ key: "name", operator: "NotIn", values: ["a", "x"] }],
  };
  const pages = await Array.fromAsync(
    cluster.pages(ConfigMap, { namespace, labelSelector, pageSize: 3 }),
  );
  expect(pages.map(({ items }) => items.map(({ data }) => data.name))).toEqual([
    ["b", "c", "d"],
    ["e"],
  ]);

  const { resourceVersion } = (await cluster.get(ConfigMap, "e")).metadata;
  await cluster.create(ConfigMap, settings("f"));
  await cluster.list(ConfigMap, { namespace }); // the server's cache has caught up
  const { items } = await cluster.list(ConfigMap, {
    namespace,
    resourceVersion,
    metadataOnly: true,
    pageSize: 2,
  });
  expect(items).toHaveLength(6);
  expect(items[0]).toEqual({ apiVersion: "v1", kind: "ConfigMap", metadata: expect.any(Object) });
  expect(await cluster.get(ConfigMap, "a", { metadataOnly: true })).toEqual(items[0]);
  const own = await cluster.list(Namespace, {
    namespace,
    fieldSelector: `metadata.name=${namespace}`,
  });
  expect(own.items).toHaveLength(1);
});

test("discovers kinds, new ones too", async ({ cluster }) => {
  expect(await cluster.resolve({ apiVersion: "apps/v1", kind: "Deployment" })).toMatchObject({
    ...Deployment,
    preferred: true,
    shortNames: ["deploy"],
    subresources: ["scale", "status"],
  });
  const older = await cluster.resolve({
    apiVersion: "autoscaling/v1",
    kind: "HorizontalPodAutoscaler",
  });
  expect(older.preferred).toBe(false);
  expect(await cluster.discover({ refresh: true })).toEqual(await cluster.discover());

  const Mouse = defineResource({
    group: `${cluster.namespace}.example.com`,
    version: "v1",
    kind: "Mouse",
    plural: "mice",
    spec: z.object({}),
  });
  await expect(cluster.resolve(Mouse)).rejects.toThrow(UnknownKindError);
  await cluster.install(Mouse);
  const found = await cluster.resolve({ apiVersion: Mouse.apiVersion, kind: "Mouse" });
  expect(await cluster.create(found, { metadata: { name: "a" }, spec: {} })).toMatchObject({
    kind: "Mouse",
  });
  const unserved = resource({ apiVersion: "nowhere.example.com/v1", kind: "Cat" });
  await expect(cluster.list(unserved)).rejects.toThrow(
    "GET /apis/nowhere.example.com/v1/cats was answered with 404",
  );
});
