import { test } from "@keelson/testing/vitest";
import { expect } from "vitest";
import { NetworkPolicy } from "../src/builtin/index.ts";
import * as builtin from "../src/builtin/index.ts";
import {
  conditions,
  defineResource,
  embeddedObject,
  freeForm,
  immutable,
  int64,
  intOrString,
  listMap,
  listSet,
  multiVersionCrd,
  quantity,
  time,
  withRules,
  z,
} from "../src/schema/index.ts";

const Gadget = defineResource({
  group: "types.example.com",
  version: "v1",
  kind: "Gadget",
  alsoServed: ["v1beta1"],
  spec: withRules(
    z.object({
      replicas: z.int32().min(0).default(1),
      ceiling: z.int().default(10),
      serial: int64().optional(),
      region: immutable(z.string()).optional(),
      surge: intOrString(/^\d+%$/).default("25%"),
      memory: quantity().optional(),
      ports: listMap(z.object({ name: z.string(), port: z.int() }), "name")
        .max(8)
        .optional(),
      tags: listSet(z.string()).optional(),
      limits: z.object({ burst: z.int().default(5) }).prefault({}),
      extra: freeForm().optional(),
      anything: z.unknown().optional(),
      template: embeddedObject().optional(),
      note: z.string().nullable().optional(),
      since: time().optional(),
    }),
    { rule: "self.replicas <= self.ceiling", message: "too many replicas" },
  ),
  status: z.object({ replicas: z.int32(), conditions: conditions() }),
  scale: { specReplicas: "spec.replicas", statusReplicas: "status.replicas" },
  columns: { Wanted: "spec.replicas", Ready: { condition: "Ready" } },
});

test("a real server fills in the same defaults as the schema, and keeps every value", async ({
  cluster,
}) => {
  await cluster.install(Gadget);
  const spec = {
    serial: 9007199254740993n,
    memory: "1Gi",
    extra: { deep: [{ a: 1 }] },
    anything: [1, "two"],
    template: {
      apiVersion: "v1",
      kind: "ConfigMap",
      metadata: { name: "inner" },
      data: { a: "b" },
    },
    note: null,
    since: "2027-01-01T00:00:00Z",
  };
  const stored = await cluster.create(Gadget, { metadata: { name: "one" }, spec });
  expect(stored.spec).toEqual({
    ...spec,
    replicas: 1,
    ceiling: 10,
    surge: "25%",
    limits: { burst: 5 },
  });
  expect(Gadget.schema.parse({ ...stored, spec }).spec).toEqual(stored.spec);
});

test("a real server enforces rules, patterns and list types", async ({ cluster }) => {
  await cluster.install(Gadget);
  const create = (spec) => cluster.create(Gadget, { metadata: { name: "one" }, spec });
  const port = { name: "a", port: 1 };
  await expect(create({ replicas: 11 })).rejects.toThrow("too many replicas");
  await expect(create({ surge: "many" })).rejects.toThrow("spec.surge");
  await expect(create({ ports: [port, port] })).rejects.toThrow("Duplicate");
  await expect(create({ tags: ["a", "a"] })).rejects.toThrow("Duplicate");
  await create({ region: "north" });
  await expect(cluster.patch(Gadget, "one", { spec: { region: "south" } })).rejects.toThrow(
    "cannot be changed",
  );
});

test("kubectl scales it, prints its columns and reads its other version", async ({ cluster }) => {
  await cluster.install(Gadget);
  await cluster.create(Gadget, { metadata: { name: "one" }, spec: {} });
  const kubectl = (...args) => cluster.plane.kubectl("-n", cluster.namespace, ...args);
  await kubectl("scale", "gadgets.types.example.com/one", "--replicas=3");
  expect(await kubectl("get", "gadgets.v1beta1.types.example.com")).toMatch(
    /WANTED\s+READY\s+AGE\none\s+3/,
  );
});

test("versions with different schemas share one CRD", async ({ cluster }) => {
  const kind = { group: "types.example.com", kind: "Policy" };
  const v2 = defineResource({
    ...kind,
    version: "v2",
    spec: z.object({ a: z.int(), b: z.int().default(2) }),
  });
  const v1 = defineResource({ ...kind, version: "v1", spec: z.object({ a: z.int() }) });
  await cluster.install(multiVersionCrd([v2, v1]));
  await cluster.create(v1, { metadata: { name: "one" }, spec: { a: 1 } });
  expect(v2.plural).toBe("policies");
  expect((await cluster.get(v2, "one")).spec).toEqual({ a: 1, b: 2 });
});

const tree = z.object({
  get children() {
    return z.array(tree);
  },
});

test.for([
  [z.union([z.string(), z.boolean()]), "Bad.spec.field: a CRD has no unions"],
  [z.date(), "Bad.spec.field: a CRD cannot hold a date"],
  [z.string().regex(/^(?!-)/), "Bad.spec.field: the API server's patterns"],
  [tree, "Bad.spec.field: a CRD cannot be recursive"],
])("a schema that no CRD can express names its field (%#)", ([field, message]) => {
  const bad = defineResource({
    group: "example.com",
    version: "v1",
    kind: "Bad",
    spec: z.object({ field }),
  });
  expect(() => bad.crd()).toThrow(message);
});

test("every built-in descriptor matches discovery", async ({ cluster }) => {
  for (const descriptor of Object.values(builtin)) {
    expect(await cluster.client.resolve(descriptor)).toMatchObject(descriptor);
  }
});

test("fields named like keywords reach the server", async ({ cluster }) => {
  const ingress = [{ from: [{ podSelector: { matchLabels: { app: "web" } } }] }];
  const stored = await cluster.create(NetworkPolicy, {
    metadata: { name: "web" },
    spec: { podSelector: {}, ingress },
  });
  expect(stored.spec.ingress).toEqual(ingress);
});
