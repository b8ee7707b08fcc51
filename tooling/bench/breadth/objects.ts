// The libraries that read, write and merge objects, with no server.
import * as apply from "@keelson/apply";
import { parseManifests, toYaml } from "@keelson/apply/manifests";
import { createPolicyResolver } from "@keelson/reconcile-policy";
import { controller, hashOf, rbacFor } from "@keelson/runtime";
import * as types from "@keelson/types";
import { defineResource, listMap, listSet, z } from "@keelson/types/schema";
import { deployment } from "../apply/deployments.ts";
import { table } from "../growth.ts";
import { countOf, fields, times } from "./inputs.ts";

const Widget = (spec: z.ZodObject) =>
  defineResource({ group: "example.com", version: "v1", kind: "Widget", spec });

const lengthOf = (list: unknown) => (list as unknown[]).length;
const keysIn = (object: unknown) => Object.keys(object as object).length;

const manyObjects = table({
  of: "Deployments",
  sizes: [45, 900],
  input(size) {
    const objects = times(size, (index) => deployment(`web-${index}`, "1", 1 + (index % 9)));
    const [json, yaml] = [JSON.stringify(objects), toYaml(objects)];
    return {
      objects,
      json,
      yaml,
      copies: structuredClone(objects),
      int64: json.replaceAll('"replicas":2', '"replicas":9007199254740993'),
      list: JSON.stringify({ apiVersion: "v1", kind: "List", items: objects }, undefined, 2),
      anchored: yaml.replaceAll(/^metadata:$/gm, "metadata: &meta # shared"),
      live: objects.map((object) => apply.planApply(object, null).merged as types.Unstructured),
    };
  },
  rows: {
    "types: parseJson": ({ json }) => lengthOf(types.parseJson(json)),
    "types: parseJson, 64-bit integers": ({ int64 }) => lengthOf(types.parseJson(int64)),
    "types: stringifyJson": ({ objects, json }) => types.stringifyJson(objects) === json,
    "types: canonicalJson": ({ objects, json }) =>
      types.canonicalJson(objects).length === json.length,
    "types: jsonEqual": ({ objects, copies }) => types.jsonEqual(objects, copies),
    "runtime: hashOf": ({ objects }) => hashOf(objects).length === 64,
    "apply: toYaml": ({ objects, yaml }) => toYaml(objects) === yaml,
    "apply: parseManifests, YAML": ({ yaml }) => parseManifests(yaml, "input").length,
    "apply: parseManifests, anchors": ({ anchored }) => parseManifests(anchored, "input").length,
    "apply: parseManifests, JSON": ({ list }) => parseManifests(list, "input").length,
    "apply: applyStages": ({ objects }) =>
      apply
        .applyStages(
          objects.map((object) => ({ object })),
          "default",
        )
        .flat().length,
    "apply: planApply, unchanged": ({ objects, live }) =>
      objects.filter((object, at) => apply.planApply(object, live[at] ?? null).isNoop).length,
    "reconcile-policy: resolve"({ objects }) {
      const policies = createPolicyResolver();
      return objects.filter((object) => policies.resolve(object)?.allowsModify).length;
    },
  },
});

const oneWideObject = table({
  of: "fields",
  // V8 changes how it stores an object at about 1,000 fields, a step that is not growth.
  sizes: [1100, 13_200],
  input(size) {
    const secret = (value: string) => ({
      apiVersion: "v1",
      kind: "Secret",
      metadata: { name: "wide" },
      stringData: fields(size, (index) => `${value}-${index}`),
    });
    const [first, second] = [secret("first"), secret("second")];
    const live = apply.planApply(first, null).merged as types.Unstructured;
    const kind = Widget(z.object(fields(size, () => z.string())));
    const selector = times(size, (index) => `field${index} in (first-${index},x)`).join();
    const { changes } = apply.planApply(second, live);
    return { first, second, live, changes, crd: kind.crd(), selector, yaml: toYaml([first]) };
  },
  rows: {
    "types: defineResource and crd": (_, size) =>
      countOf(/"field\d/, JSON.stringify(Widget(z.object(fields(size, () => z.int()))).crd())) >=
      size,
    "types: parseSelector and match": ({ selector, first }) =>
      types.matchesSelector(types.parseSelector(selector), first.stringData),
    "types: parse and format quantities": (_, size) =>
      new Set(times(size, (at) => types.formatQuantity(types.parseQuantity(`${at}m`) ?? 0n))).size,
    "runtime: rbacFor": (_, size) =>
      countOf(
        /"kind\d+s"/,
        JSON.stringify(
          rbacFor(
            times(size, (index) =>
              controller(`c${index}`)
                .for(types.resource({ apiVersion: "example.com/v1", kind: `Kind${index}` }))
                .reconcile(() => undefined),
            ),
          ),
        ),
      ) >= size,
    "apply: toYaml": ({ first, yaml }) => toYaml([first]) === yaml,
    "apply: parseManifests": ({ yaml }) =>
      keysIn(parseManifests(yaml, "input")[0]?.object.stringData),
    "apply: schemaFromCrd and merge": ({ crd, first }) =>
      apply.threeWayMerge(
        { local: { spec: first.stringData }, remote: { spec: {} } },
        { schema: apply.schemaFromCrd(crd) },
      ).changes.length,
    "apply: planApply, a changed Secret": ({ second, live }) =>
      apply.planApply(second, live).changes.length,
    "apply: formatChanges": ({ changes }) => countOf(/^~/, apply.formatChanges(changes)),
    "apply: maskSecrets": ({ first }) =>
      !JSON.stringify(apply.maskSecrets(first)).includes("first"),
  },
});

const longLists = table({
  of: "list items",
  sizes: [350, 7000],
  input(size) {
    const item = z.object({ name: z.string(), port: z.int() });
    const spec = z.object({ keyed: listMap(item, "name", "port"), set: listSet(z.string()) });
    const kind = Widget(spec.partial());
    const schema = apply.schemaFromCrd(kind.crd());
    /** Local replaces all that was recorded, in the midst of as many foreign items. */
    const merge = (field: string, make: (index: number) => types.Json) => {
      const side = (count: number, at: (index: number) => number) => ({
        spec: { [field]: times(count, (index) => make(at(index))) },
      });
      const { merged } = apply.threeWayMerge(
        {
          recorded: side(size, (index) => 2 * index),
          local: side(size, (index) => -1 - index),
          remote: side(2 * size, (index) => index),
        },
        { schema },
      );
      return lengthOf(types.fieldAt(merged, ["spec", field])) / 2;
    };
    const keyed = times(size, (port) => ({ name: "web", port }));
    const object = types.objectOf(kind, { metadata: { name: "long" }, spec: { keyed } });
    return { merge, parse: () => kind.schema.parse(object) };
  },
  rows: {
    "types: schema.parse": ({ parse }) => lengthOf(parse().spec.keyed),
    "apply: threeWayMerge, two keys": ({ merge }) =>
      merge("keyed", (port) => ({ name: "web", port })),
    "apply: threeWayMerge, a set": ({ merge }) => merge("set", (index) => `item${index}`),
  },
});

export const objectTables = [manyObjects, oneWideObject, longLists];
