import * as fc from "fast-check";
import { describe, expect, test } from "vitest";
import {
  containerOf,
  crdOf,
  envOf,
  Gadget,
  gadget,
  registrationOf,
  render,
  resolvesSink,
} from "./manifests.ts";

const attempt = (spec, parameterConfiguration, others = [], options = {}) =>
  render(
    [crdOf(Gadget), registrationOf({ parameterConfiguration }), gadget(spec), ...others],
    options,
  );

async function workload(...inputs) {
  const { children, errors } = await attempt(...inputs);
  expect(errors).toEqual([]);
  return children[0];
}

const env = async (...inputs) => envOf(await workload(...inputs));
const errorOf = async (...inputs) => (await attempt(...inputs)).errors.join("\n");
const toEnv = (...rules) => ({ fromSpec: { toEnv: rules } });
const object = (apiVersion, kind, metadata, fields) => ({ apiVersion, kind, metadata, ...fields });

describe("fields", () => {
  test("each leaf gives a variable, sorted by name", async () => {
    const spec = { z: "", auth: { serviceName: "x", on: false }, "a-b.c": 4, none: [], empty: {} };
    expect(containerOf(await workload(spec)).env).toEqual([
      { name: "A-B.C", value: "4" },
      { name: "AUTH_ON", value: "false" },
      { name: "AUTH_SERVICENAME", value: "x" },
      { name: "NONE" },
      { name: "Z" },
    ]);
  });

  test("the prefix goes before derived names alone", async () => {
    const rules = { global: { defaultPrefix: "my_" }, ...toEnv({ path: "$.spec.b", name: "B" }) };
    expect(await env({ a: 1, b: 2 }, rules)).toEqual({ my_A: "1", B: "2" });
  });

  test("a named object gives JSON as Go writes it, and its fields too", async () => {
    const rules = toEnv({ path: "spec.o", name: "ALL" }, { path: "spec.p" });
    expect(await env({ o: { b: "<é>", a: 1 }, p: { q: 1 } }, rules)).toEqual({
      ALL: '{"a":1,"b":"\\u003cé\\u003e"}',
      O_A: "1",
      O_B: "<é>",
      P_Q: "1",
    });
  });

  test("a default applies to an absent field, but not to false, 0 or empty text", async () => {
    const secret = { name: "s", key: "k" };
    const rules = toEnv(
      ...["no", "zero", "empty", "deep.gone"].map((key) => ({
        path: `spec.${key}`,
        default: { value: "d" },
      })),
      { path: "spec.token", default: { secret } },
      { path: "spec.token.inner", default: { value: "consumed" } },
      { path: "spec.unset", name: "UNSET" },
    );
    expect(await env({ no: false, zero: 0, empty: "" }, rules)).toEqual({
      NO: "false",
      ZERO: "0",
      EMPTY: "",
      DEEP_GONE: "d",
      TOKEN: { secretKeyRef: secret },
    });
  });

  test("a reference names the field that is missing or no string", async () => {
    const rules = toEnv({
      path: "spec.c",
      valueFrom: { secretPath: { name: "spec.c.name", key: "spec.c.key" } },
    });
    expect(await errorOf({ c: { name: "s" } }, rules)).toContain(
      "test.yaml: Gadget default/one: spec.c.key is missing",
    );
    expect(await errorOf({ c: { name: 1, key: "k" } }, rules)).toContain(
      "spec.c.name is not a string",
    );
  });

  test("added variables take their first source, and one without any is left out", async () => {
    const key = { name: "c", key: "k" };
    const toAdd = [
      { name: "A", value: "v", valueFrom: { secret: key } },
      { name: "B", valueFrom: { configMap: key, secret: key } },
      { name: "C", valueFromControllerConfigMap: key },
      { name: "D" },
    ];
    const configMap = object(
      "v1",
      "ConfigMap",
      { name: "c", namespace: "keelson-system" },
      { data: { k: "in" } },
    );
    expect(await env({}, { add: { toEnv: toAdd } }, [configMap])).toEqual({
      A: "v",
      B: { configMapKeyRef: key },
      C: "in",
    });
    expect(await errorOf({}, { add: { toEnv: toAdd } })).toContain(
      "ConfigMap keelson-system/c was not found",
    );
  });

  test("nesting and size have limits", async () => {
    const deep = Array.from({ length: 101 }).reduce((inner) => ({ a: inner }), 1);
    expect(await errorOf(deep)).toContain("more than 100 levels");
    const leaves = Object.fromEntries(Array.from({ length: 100 }, (_, index) => [index, 1]));
    expect(await errorOf({ ["k".repeat(100_000)]: leaves })).toContain("spec is too large");
  });

  test("the order of keys never matters, and names are valid and distinct", async () => {
    const specs = fc.dictionary(
      fc.string({ unit: "grapheme", minLength: 1, maxLength: 3 }),
      fc.jsonValue({ maxDepth: 2 }),
    );
    const property = fc.asyncProperty(specs, async (spec) => {
      const variables = containerOf(await workload(spec)).env ?? [];
      const reversed = Object.fromEntries(Object.entries(spec).reverse());
      expect(containerOf(await workload(reversed)).env ?? []).toEqual(variables);
      const names = variables.map(({ name }) => name);
      expect(names).toEqual([...new Set(names)].sort());
      for (const name of names) expect(name).toMatch(/^[A-Z_.-][A-Z\d_.-]*$/);
    });
    await fc.assert(property, { seed: 5, numRuns: 50 });
  });
});

describe("addresses", () => {
  const service = object("v1", "Service", { name: "db" });
  const broker = (url) =>
    object("example.com/v1", "Broker", { name: "b" }, { status: { address: { url } } });
  const toService = { apiVersion: "v1", kind: "Service", name: "db" };
  const toBroker = { apiVersion: "example.com/v1", kind: "Broker", name: "b" };

  test.for([
    [{ ref: toService }, "http://db.default.svc.cluster.local"],
    [{ uri: "https://example.com/a?b" }, "https://example.com/a?b"],
    [{ ref: toBroker }, "http://b.test:81/in?x=1"],
    [{ ref: toService, uri: "http://:8080/v1" }, "http://db.default.svc.cluster.local:8080/v1"],
    [{ ref: toService, uri: "events" }, "http://db.default.svc.cluster.local/events"],
    [{ ref: toBroker, uri: "//:8090" }, "http://b.test:8090/in?x=1"],
    [{ ref: toBroker, uri: "https://" }, "https://b.test:81/in?x=1"],
    [{ ref: toBroker, uri: "/events" }, "http://b.test:81/events?x=1"],
    [{ ref: toBroker, uri: "//?a=1" }, "http://b.test:81/in?a=1"],
  ])("%j is %s", async ([sink, url]) => {
    expect(await env({ sink }, resolvesSink, [service, broker("http://b.test:81/in?x=1")])).toEqual(
      { SINK: url },
    );
  });

  test.for([
    [{}, "spec.sink needs ref or uri"],
    ["text", "spec.sink: Invalid input"],
    [{ ref: { kind: "Service" } }, "spec.sink.ref.name"],
    [{ ref: { ...toService, name: "other" } }, "Service default/other was not found"],
    [{ ref: toBroker }, "Broker default/b has no status.address.url"],
    [{ ref: toService, uri: "http://elsewhere" }, "spec.sink.uri has a host name"],
  ])("%j is refused", async ([sink, message]) => {
    expect(await errorOf({ sink }, resolvesSink, [service, broker("")])).toContain(message);
  });

  test("fault 28: another namespace needs the administrator's leave", async () => {
    const spec = { sink: { ref: { ...toService, namespace: "other" } } };
    const others = [object("v1", "Service", { name: "db", namespace: "other" })];
    expect(await errorOf(spec, resolvesSink, others)).toContain("--allow-cross-namespace-refs");
    expect(await env(spec, resolvesSink, others, { allowCrossNamespaceRefs: true })).toEqual({
      SINK: "http://db.other.svc.cluster.local",
    });
  });
});

describe("Scoby's rendering faults", () => {
  test("fault 1: a rule consumes whole segments only", async () => {
    expect(await env({ sink: { uri: "http://a" }, sinkTimeout: 5 }, resolvesSink)).toEqual({
      SINK: "http://a",
      SINKTIMEOUT: "5",
    });
  });

  test("fault 2: long lists keep their order", async () => {
    const list = Array.from({ length: 12 }, (_, index) => index);
    expect(await env({ list })).toEqual({ LIST: "0,1,2,3,4,5,6,7,8,9,10,11" });
  });

  test("fault 3: numbers have their JSON form, and 64-bit integers every digit", async () => {
    expect(await env({ list: [1234567.5, 0.00001, 1e-7, 1e21], id: 9007199254740993n })).toEqual({
      LIST: "1234567.5,0.00001,1e-7,1e+21",
      ID: "9007199254740993",
    });
  });

  test("fault 4: a list that holds a list, an object or null is JSON", async () => {
    expect(await env({ a: [["x", "y"]], b: ["x", null], c: [{ z: 1, y: 2 }] })).toEqual({
      A: '[["x","y"]]',
      B: '["x",null]',
      C: '[{"y":2,"z":1}]',
    });
  });

  test("fault 5: null is absent", async () => {
    expect(
      await env({ a: null, b: null }, toEnv({ path: "spec.b", default: { value: "d" } })),
    ).toEqual({ B: "d" });
  });

  test("fault 6: skip covers a subtree, but for fields with a rule of their own", async () => {
    const fromSpec = {
      skip: [{ path: "spec.o" }],
      toEnv: [{ path: "spec.o.p.keep", name: "KEEP" }],
    };
    expect(await env({ o: { a: 1, p: { b: 2, keep: 3 } }, other: 4 }, { fromSpec })).toEqual({
      KEEP: "3",
      OTHER: "4",
    });
  });

  test("fault 7: an instance without spec gets added variables and defaults", async () => {
    const rules = {
      add: { toEnv: [{ name: "A", value: "a" }] },
      ...toEnv({ path: "spec.b", default: { value: "b" } }),
    };
    expect(await env(undefined, rules)).toEqual({ A: "a", B: "b" });
  });

  test("fault 8: an explicit name beats a derived one, and of equals the later wins", async () => {
    const rules = {
      add: { toEnv: ["NAMESPACE", "MODE"].map((name) => ({ name, value: "added" })) },
      ...toEnv({ path: "spec.z", name: "MODE" }),
    };
    const { children, notes } = await attempt(
      { namespace: "field", z: "field", a: { b: 1 }, a_b: 2 },
      rules,
    );
    expect(envOf(children[0])).toEqual({ NAMESPACE: "added", MODE: "field", A_B: "2" });
    expect(notes).toHaveLength(3);
  });

  test("fault 9: derived names are made valid", async () => {
    expect(await env({ "a/b": 1, "ß😀": 2, "1st": 3 })).toEqual({ A_B: "1", __: "2", _1ST: "3" });
    expect(await env({ a: 1 }, { global: { defaultPrefix: "9" } })).toEqual({ _9A: "1" });
  });

  test("fault 10: the instance's text is escaped, and the registration's is not", async () => {
    const rules = {
      add: { toEnv: [{ name: "R", value: "$(A)" }] },
      ...toEnv({ path: "spec.d", default: { value: "$(A)" } }),
    };
    expect(await env({ a: "$(A)", b: "a$$b", c: "$5" }, rules)).toEqual({
      A: "$$(A)",
      B: "a$$$b",
      C: "$5",
      D: "$(A)",
      R: "$(A)",
    });
  });

  test("fault 10: whatever the text, the kubelet's expansion gives it back", async () => {
    const expand = (text) =>
      text.replace(/\$\$|\$\([^)]*\)/g, (found) => (found === "$$" ? "$" : "leak"));
    const texts = fc.string({ unit: fc.constantFrom("$", "(", ")", "A") });
    const property = fc.asyncProperty(texts, async (a) => expand((await env({ a })).A) === a);
    await fc.assert(property, { seed: 10, numRuns: 100 });
  });

  test("fault 11: fieldRef and defaultValue are aliases", async () => {
    const fieldRef = { fieldPath: "metadata.name" };
    const rules = {
      add: { toEnv: [{ name: "POD", valueFrom: { fieldRef } }] },
      ...toEnv({ path: "spec.a", defaultValue: "d" }),
    };
    expect(await env({}, rules)).toEqual({ POD: { fieldRef }, A: "d" });
  });

  test("fault 12: optional is honoured, and volumes are added and sorted", async () => {
    const optional = true;
    const items = (key) => [{ key, path: "tls.crt", mode: 256 }];
    const { spec } = (
      await workload(
        { c: { name: "conf", key: "k" }, tls: { name: "cert", key: "crt" } },
        {
          add: {
            toEnv: [
              { name: "GONE", valueFromControllerConfigMap: { name: "none", key: "k", optional } },
            ],
            toVolume: [
              { name: "z", mountPath: "/z", mountFrom: { configMapPath: { name: "literal" } } },
            ],
          },
          fromSpec: {
            toEnv: [
              {
                path: "spec.c",
                valueFrom: { configMapPath: { name: "spec.c.name", key: "spec.c.key", optional } },
              },
            ],
            toVolume: [
              {
                path: "spec.tls",
                name: "a",
                mountPath: "/a",
                mountFrom: {
                  secretPath: {
                    secretName: "spec.tls.name",
                    items: items("spec.tls.key"),
                    optional,
                  },
                },
              },
            ],
          },
        },
      )
    ).spec.template;
    expect(spec.containers[0].env).toEqual([
      { name: "C", valueFrom: { configMapKeyRef: { name: "conf", key: "k", optional } } },
    ]);
    expect(spec.containers[0].volumeMounts).toEqual([
      { name: "a", mountPath: "/a" },
      { name: "z", mountPath: "/z" },
    ]);
    expect(spec.volumes).toEqual([
      { name: "a", secret: { secretName: "cert", items: items("crt"), optional } },
      { name: "z", configMap: { name: "literal" } },
    ]);
  });
});
