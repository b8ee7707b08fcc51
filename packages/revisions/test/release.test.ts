import { stringifyJson } from "@keelson/types";
import * as fc from "fast-check";
import { describe, expect, test } from "vitest";
import {
  EnvelopeError,
  OverrideError,
  desiredRevision,
  isCurrent,
  latestRelease,
  namedRelease,
  namesOf,
  previewRelease,
  readerOf,
  renderManifests,
  snapshotOutlines,
  withRevision,
} from "../src/index.ts";
import { snapshotOf } from "../src/overrides/history.ts";
import {
  add,
  binding,
  clusterOverride,
  configMap,
  envelope,
  everywhere,
  named,
  on,
  override,
  rule,
} from "./builders.ts";

const crp = { name: "p" };
const east = { name: "east", labels: { env: "prod", "example.com/zone": "z1" } };
const a = named("ConfigMap", "a");
const setting = (value, selector = everywhere) => rule(selector, add("/data/mode", value));

const render = (objects, overrides = [], placement = crp) =>
  renderManifests(previewRelease(placement, objects, overrides), east);
const modeUnder = (overrides, placement = crp) =>
  render([configMap("a")], overrides, placement)[0].data.mode;

describe("overrides", () => {
  test.for([
    [undefined, undefined],
    [{}, "set"],
    [everywhere, "set"],
    [on({ env: "prod" }), "set"],
    [on({ env: "dev" }), undefined],
    [
      {
        clusterSelectorTerms: [on({ env: "dev" }), on({ env: "prod" })].flatMap(
          (item) => item.clusterSelectorTerms,
        ),
      },
      "set",
    ],
  ])("with the cluster selector %j give %s", ([selector, mode]) => {
    expect(modeUnder([override("o", a, [rule(selector, add("/data/mode", "set"))])])).toBe(mode);
  });

  test("apply in order: cluster overrides, then namespaced ones, rule by rule", () => {
    const wide = clusterOverride("z", named("Namespace", "shop"), [setting("wide")]);
    expect(modeUnder([wide])).toBe("wide");
    expect(modeUnder([override("o", a, [setting("first"), setting("last")]), wide])).toBe("last");
    const alone = named("Namespace", "shop", { selectionScope: "NamespaceOnly" });
    expect(modeUnder([clusterOverride("z", alone, [setting("wide")])])).toBeUndefined();
  });

  test.for([
    [undefined, { name: "p", namespace: "shop" }, "set"],
    [{ name: "p", scope: "Cluster" }, crp, "set"],
    [{ name: "q", scope: "Cluster" }, crp, undefined],
    [{ name: "p", scope: "Cluster" }, { name: "p", namespace: "shop" }, undefined],
    [{ name: "p", scope: "Namespaced" }, crp, undefined],
    [{ name: "p", scope: "Namespaced" }, { name: "p", namespace: "shop" }, "set"],
  ])("for %j, in the placement %j, give %s", ([placement, actual, mode]) => {
    expect(modeUnder([override("o", a, [setting("set")], { placement })], actual)).toBe(mode);
  });

  test("in a namespace reach nothing outside it", () => {
    expect(modeUnder([override("o", a, [setting("set")], {}, "other")])).toBeUndefined();
    const shop = { apiVersion: "v1", kind: "Namespace", metadata: { name: "shop" } };
    const rules = [{ clusterSelector: everywhere, overrideType: "Delete" }];
    expect(render([shop], [override("o", named("Namespace", "shop"), rules)])).toEqual([shop]);
  });

  test("of type Delete leave the object out", () => {
    const rules = [{ clusterSelector: everywhere, overrideType: "Delete" }];
    expect(render([configMap("a"), configMap("b")], [override("o", a, rules)])).toEqual([
      configMap("b"),
    ]);
  });

  test("replace variables at any depth, and nothing else", () => {
    const value = {
      "${MEMBER-CLUSTER-NAME}": [
        "${MEMBER-CLUSTER-LABEL-KEY-example.com/zone}-${MEMBER-CLUSTER-NAME}",
      ],
      other: ["${HOME} $& \\", 2n ** 60n],
    };
    expect(modeUnder([override("o", a, [setting(value)])])).toEqual({
      east: ["z1-east"],
      other: value.other,
    });
  });

  test.for([
    [{ op: "replace", path: "/data/none", value: "hunter2" }, "/data/none does not exist"],
    [{ op: "remove", path: "/data/none" }, "/data/none does not exist"],
    [add("/metadata/labels/a", "hunter2"), "the parent of /metadata/labels/a does not exist"],
    [add("/data/password/deeper", "x"), "the parent of /data/password/deeper does not exist"],
    [add("/data/a", "hunter2${MEMBER-CLUSTER-LABEL-KEY-constructor}"), "has no label constructor"],
    [add("/data/a", "${MEMBER-CLUSTER-LABEL-KEY-hunter2"), "lacks its closing }"],
    [add("/metadata/namespace", "hunter2"), "only labels and annotations"],
    [{ op: "remove", path: "/data/password", value: "hunter2" }, "remove takes no value"],
    [{ op: "add", path: "/data/a" }, "add needs a value"],
  ])("fail on %j, and quote no value", ([patch, cause]) => {
    const secret = { ...configMap("a", { password: "hunter2" }), kind: "Secret" };
    const attempt = () =>
      render([secret], [override("o", named("Secret", "a"), [rule(everywhere, patch)])]);
    expect(attempt).toThrow(OverrideError);
    expect(attempt).toThrow("ResourceOverride shop/o: spec.policy.overrideRules[0]");
    expect(attempt).toThrow(cause);
    expect(attempt).not.toThrow("hunter2");
  });

  test("of one kind may not both change an object on a cluster", () => {
    const first = override("first", a, [setting("1")]);
    expect(modeUnder([first, override("second", a, [setting("2", on({ env: "dev" }))])])).toBe("1");
    expect(() => modeUnder([first, override("second", a, [setting("2")])])).toThrow(
      "ResourceOverride shop/first and ResourceOverride shop/second both select ConfigMap shop/a",
    );
  });

  test("number at most 100 in a namespace", () => {
    const withMany = (length: number) => {
      const names = Array.from({ length }, (_, at) => `c${at}`);
      const overrides = names.map((name) =>
        override(name, named("ConfigMap", name), [setting("x")]),
      );
      return render(
        names.map((name) => configMap(name)),
        overrides,
      );
    };
    expect(withMany(100)).toHaveLength(100);
    expect(() => withMany(101)).toThrow("the limit is 100");
  });

  test("never change which object it is, their input or a prototype", async () => {
    const segment = fc.constantFrom(
      ..."metadata namespace name kind apiVersion labels data mode __proto__ constructor prototype polluted - 0".split(
        " ",
      ),
    );
    const patch = fc
      .tuple(
        fc.constantFrom("add", "replace", "remove"),
        fc.array(segment, { minLength: 1, maxLength: 3 }),
        fc.jsonValue({ maxDepth: 2 }),
      )
      .map(([op, path, value]) => ({
        op,
        path: `/${path.join("/")}`,
        value: op === "remove" ? undefined : value,
      }));
    await fc.assert(
      fc.property(fc.array(patch, { minLength: 1, maxLength: 3 }), (patches) => {
        const object = configMap("a", { mode: "x" });
        let result = object;
        try {
          [result] = render([object], [override("o", a, [rule(everywhere, ...patches)])]);
        } catch (error) {
          if (!(error instanceof OverrideError)) throw error;
        }
        expect(result).toMatchObject({
          kind: "ConfigMap",
          metadata: { name: "a", namespace: "shop" },
        });
        expect(object).toEqual(configMap("a", { mode: "x" }));
        expect("polluted" in {} || "polluted" in Object).toBe(false);
      }),
      { seed: 1, numRuns: 1000 },
    );
  });
});

describe("envelopes", () => {
  test("place their contents, which overrides target", () => {
    const rendered = render(
      [envelope("box", "shop", configMap("a"))],
      [override("o", a, [setting("set")])],
    );
    expect(rendered).toEqual([configMap("a", { mode: "set" })]);
  });

  test.for([
    [[envelope("box", "shop", configMap("a", {}, "other"))], "must have metadata.namespace shop"],
    [[envelope("box", "shop", configMap("a", {}, ""))], "must have metadata.namespace shop"],
    [[envelope("box", undefined, configMap("a"))], "must have no metadata.namespace"],
    [[envelope("box", "shop", { apiVersion: "v1", kind: "Secret" })], "has no metadata.name"],
    [[envelope("box", "shop", configMap("a")), configMap("a")], "placed a second time"],
  ])("are refused (%#)", ([objects, cause]) => {
    expect(() => render(objects)).toThrow(EnvelopeError);
    expect(() => render(objects)).toThrow(cause);
  });
});

test("a ResourcePlacement renders nothing outside its namespace, whatever its snapshot holds", () => {
  const clusterRole = {
    apiVersion: "rbac.authorization.k8s.io/v1",
    kind: "ClusterRole",
    metadata: { name: "r" },
  };
  for (const object of [
    configMap("a", {}, "other"),
    clusterRole,
    envelope("box", undefined, clusterRole),
  ]) {
    expect(() => render([object], [], { name: "p", namespace: "shop" })).toThrow(
      "is outside the namespace shop",
    );
  }
});

describe("a release", () => {
  const { snapshots } = previewRelease(
    crp,
    [envelope("box", "shop", configMap("a", { big: "value" }))],
    [],
  );
  const [before, after] = ["before", "after"].map((value) => override("o", a, [setting(value)]));
  const overridesIn = (...objects) =>
    latestRelease(
      readerOf([...snapshots.map(snapshotOutlines.transform), ...objects]),
      crp,
    )?.overrides.map(({ metadata }) => metadata.name);

  test("is planned from outlines, which hold no contents", () => {
    expect(stringifyJson(snapshotOutlines.transform(snapshots[0]))).not.toContain("value");
    expect(overridesIn(before, snapshotOf(before, 0))).toEqual(["o-0"]);
  });

  test("takes an override's highest index, whatever the latest labels say", () => {
    expect(overridesIn(after, snapshotOf(after, 10), snapshotOf(before, 9))).toEqual(["o-10"]);
  });

  test("waits for an override's snapshot, rather than go without", () => {
    expect(overridesIn(after)).toBeUndefined();
    expect(overridesIn(after, snapshotOf(before, 0))).toBeUndefined();
    expect(overridesIn(override("unrelated", named("Secret", "s"), [setting("x")]))).toEqual([]);
  });

  test("drops a deleted override once its snapshot is demoted, which can still be named", () => {
    const demoted = snapshotOf(before, 0);
    demoted.metadata.labels["kubernetes-fleet.io/is-latest-snapshot"] = "false";
    expect(overridesIn(snapshotOf(before, 0))).toEqual(["o-0"]);
    expect(overridesIn(demoted)).toEqual([]);
    const names = {
      resourceSnapshotName: "p-0-snapshot",
      resourceOverrideSnapshots: [{ name: "o-0", namespace: "shop" }],
    };
    const release = namedRelease(readerOf([...snapshots, snapshotOf(before, 0)]), crp, names);
    expect(namesOf(release)).toMatchObject(names);
    expect(namedRelease(readerOf(snapshots), crp, names)).toBeUndefined();
  });

  test("has at most 1,000 objects in a part", () => {
    const objects = Array.from({ length: 2001 }, (_, at) => configMap(`c${at}`, {}));
    const parts = previewRelease(crp, objects, []).snapshots;
    expect(parts.map(({ spec }) => spec.selectedResources.length)).toEqual([1000, 1000, 1]);
  });

  test("is split into full parts, in order, and is nothing without any one of them", async () => {
    const sizes = fc.array(fc.constantFrom(0, 100, 300, 500, 900), { maxLength: 6 });
    await fc.assert(
      fc.property(sizes, (kibibytes) => {
        const objects = kibibytes.map((size, at) =>
          configMap(`c${at}`, { x: "x".repeat(size * 1024) }),
        );
        const parts = previewRelease(crp, objects, []).snapshots;
        const contents = parts.map(({ spec }) => spec.selectedResources);
        const fits = (items) => stringifyJson(items).length <= 800 * 1024;
        expect(contents.flat()).toEqual(objects);
        expect(contents.every((items) => items.length === 1 || fits(items))).toBe(true);
        expect(contents.slice(1).some(([next], at) => fits([...contents[at], next]))).toBe(false);
        expect(latestRelease(readerOf(parts), crp).snapshots).toEqual(parts);
        for (const at of parts.keys()) {
          expect(latestRelease(readerOf(parts.toSpliced(at, 1)), crp)).toBeUndefined();
        }
      }),
      { seed: 1, numRuns: 20 },
    );
  });
});

test("a binding is outdated exactly when new labels change what it gets", async () => {
  const rules = [
    setting("canary", on({ env: "canary" })),
    rule(on({ env: "prod" }), add("/data/zone", "${MEMBER-CLUSTER-LABEL-KEY-zone}")),
  ];
  const release = previewRelease(crp, [configMap("a")], [override("o", a, rules)]);
  const cluster = fc.record({
    name: fc.constant("east"),
    labels: fc.record({
      env: fc.constantFrom("canary", "prod", "dev", "test"),
      zone: fc.constantFrom("z1", "z2"),
      owner: fc.constantFrom("x", "y"),
    }),
  });
  await fc.assert(
    fc.property(cluster, cluster, (was, is) => {
      const bound = withRevision(binding("p"), desiredRevision(release, was));
      const [old, wanted] = [was, is].map((facts) =>
        stringifyJson(renderManifests(release, facts)),
      );
      expect(stringifyJson(renderManifests(release, bound))).toBe(old);

      const desired = desiredRevision(release, is);
      const rebound = withRevision(bound, desired);
      expect(isCurrent(bound, desired)).toBe(old === wanted);
      expect(isCurrent(rebound, desired)).toBe(true);
      expect(stringifyJson(rebound.spec) === stringifyJson(bound.spec)).toBe(old === wanted);
    }),
    { seed: 1, numRuns: 300 },
  );
});
