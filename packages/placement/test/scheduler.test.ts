import * as fc from "fast-check";
import { describe, expect, test } from "vitest";
import { bindingChanges } from "../src/scheduler/binding-changes.ts";
import { schedule } from "../src/scheduler/schedule.ts";
import { policyProblem } from "../src/scheduler/validate.ts";
import {
  binding,
  condition,
  member,
  NOW,
  placement,
  policy,
  preferring,
  requiring,
} from "./builders.ts";

const run = (fields, clusters, more) =>
  schedule({ policy: policy(fields), clusters, now: NOW, ...more });
const names = ({ picked }) => picked.map(({ clusterName }) => clusterName);
const reasons = ({ rejected }) =>
  Object.fromEntries(rejected.map((item) => [item.clusterName, item.reason]));
const pickN = (numberOfClusters, more) => ({ placementType: "PickN", numberOfClusters, ...more });
const labelled = (matchLabels) => ({ labelSelector: { matchLabels } });
const compared = (...tests) => ({
  propertySelector: {
    matchExpressions: tests.map(([name, operator, value]) => ({ name, operator, values: [value] })),
  },
});
const earlier = (clusterName, { affinityScore = 0, ...more } = {}) => ({
  decision: { clusterName, selected: true, clusterScore: { affinityScore }, reason: "" },
  isSamePolicy: true,
  isBound: true,
  ...more,
});
const LONG_AGO = NOW - 3_600_000;
const taint = { key: "gpu", value: "a100", effect: "NoSchedule" };

describe("filters", () => {
  test("gives a reason for every cluster that it does not pick", () => {
    const prod = { env: "prod" };
    const result = run({ affinity: requiring(labelled(prod)) }, [
      member("ok", { labels: prod }),
      member("dev", { labels: { env: "dev" } }),
      member("tainted", { labels: prod, taints: [taint] }),
      member("silent", { labels: prod, heartbeat: LONG_AGO }),
      member("leaving", { labels: prod, metadata: { deletionTimestamp: "2030-01-01T00:00:00Z" } }),
    ]);
    expect(names(result)).toEqual(["ok"]);
    expect(reasons(result)).toEqual({
      dev: "its labels do not match env=prod",
      tainted: "its taint gpu=a100 is not tolerated",
      silent: expect.stringContaining("no heartbeat"),
      leaving: expect.stringContaining("leaving"),
    });
  });

  test("needs one term, and every test within it", () => {
    const affinity = requiring(
      { ...labelled({ a: "1" }), ...compared(["nodes", "Ge", "3"]) },
      labelled({ b: "1" }),
    );
    const result = run({ affinity }, [
      member("both", { labels: { a: "1" }, properties: { nodes: "3" } }),
      member("label-only", { labels: { a: "1" } }),
      member("second", { labels: { b: "1" } }),
    ]);
    expect(names(result)).toEqual(["both", "second"]);
    expect(reasons(result)["label-only"]).toContain("does not report the property nodes");
  });

  test.for([
    ["Gt", ["c"]],
    ["Ge", ["b", "c"]],
    ["Eq", ["b"]],
    ["Ne", ["a", "c"]],
    ["Lt", ["a"]],
    ["Le", ["a", "b"]],
  ])("compares quantities with %s, and never a missing one", ([operator, expected]) => {
    const withMemory = (name, memory) =>
      member(name, { status: { resourceUsage: { capacity: { memory } } } });
    const affinity = requiring(
      compared(["resources.kubernetes-fleet.io/total-memory", operator, "1Gi"]),
    );
    const fleet = [
      withMemory("a", "1G"),
      withMemory("b", "1024Mi"),
      withMemory("c", "1.5Gi"),
      member("d"),
    ];
    expect(names(run({ affinity }, fleet))).toEqual(expected);
  });

  test.for([
    [{ key: "gpu", value: "a100" }, true],
    [{ key: "gpu", value: "h100" }, false],
    [{ key: "gpu" }, false],
    [{ key: "gpu", operator: "Exists" }, true],
    [{ key: "arm", operator: "Exists" }, false],
    [{ operator: "Exists" }, true],
  ])("the toleration %j fits gpu=a100: %s", ([toleration, fits]) => {
    const { picked } = run({ tolerations: [toleration] }, [member("a", { taints: [taint] })]);
    expect(picked).toHaveLength(Number(fits));
  });

  test("looks for a ResourcePlacement's namespace only where namespaces are collected", () => {
    const collecting = (namespaces) => ({
      status: { conditions: [condition("NamespaceCollectionSucceeded")], namespaces },
    });
    const fleet = [
      member("has", collecting({ shop: "" })),
      member("lacks", collecting({})),
      member("mute"),
    ];
    expect(names(run({}, fleet, { namespace: "shop" }))).toEqual(["has", "mute"]);
  });

  test("PickFixed ignores taints, and counts what is missing", () => {
    const fleet = [
      member("a", { taints: [taint] }),
      member("b"),
      member("c", { heartbeat: LONG_AGO }),
    ];
    const result = run({ placementType: "PickFixed", clusterNames: ["a", "c", "typo"] }, fleet);
    expect(names(result)).toEqual(["a"]);
    expect(result.shortfall).toBe(2);
    expect(reasons(result).typo).toBe("there is no such member cluster");
  });
});

describe("ranking", () => {
  test.for([
    ["Descending", 5, [0, 3, 5, 0]],
    ["Ascending", 5, [5, 3, 0, 0]],
    ["Descending", -5, [0, -3, -5, 0]],
  ])(
    "a %s sorter shares out the weight %i, halves away from zero",
    ([sortOrder, weight, scores]) => {
      const affinity = preferring({
        weight,
        preference: { propertySorter: { name: "n", sortOrder } },
      });
      const fleet = ["1", "2", "3"].map((n) => member(`c${n}`, { properties: { n } }));
      const { picked } = run(pickN(4, { affinity }), [...fleet, member("none")]);
      expect(picked.map(({ clusterScore }) => clusterScore.affinityScore)).toEqual(scores);
    },
  );

  test("goes by spread, then affinity, then an older binding, then the greater name", () => {
    const fleet = [
      member("a", { labels: { zone: "1", fast: "y" } }),
      member("b", { labels: { zone: "1", fast: "y" } }),
      member("c", { labels: { zone: "2" } }),
      member("d", { labels: { zone: "2" } }),
    ];
    const affinity = preferring({ weight: 10, preference: labelled({ fast: "y" }) });
    const spread = pickN(2, {
      affinity,
      topologySpreadConstraints: [{ topologyKey: "zone", maxSkew: 5 }],
    });
    expect(names(run(pickN(2, { affinity }), fleet))).toEqual(["a", "b"]);
    expect(names(run(spread, fleet))).toEqual(["b", "d"]);
    expect(names(run(spread, fleet, { earlier: [earlier("c", { isSamePolicy: false })] }))).toEqual(
      ["b", "c"],
    );
  });

  test("stops at maxSkew, unless told to schedule anyway", () => {
    const fleet = [
      ...["a", "b", "c"].map((name) => member(name, { labels: { zone: "1" } })),
      member("z", { labels: { zone: "2" }, taints: [taint] }),
    ];
    const spread = (whenUnsatisfiable) =>
      run(
        pickN(3, { topologySpreadConstraints: [{ topologyKey: "zone", whenUnsatisfiable }] }),
        fleet,
      );
    expect(spread("DoNotSchedule").shortfall).toBe(2);
    expect(reasons(spread("DoNotSchedule")).a).toBe("it would exceed the maxSkew of 1 on zone");
    expect(names(spread("ScheduleAnyway"))).toEqual(["a", "b", "c"]);
  });
});

describe("stability", () => {
  const affinity = requiring(labelled({ env: "prod" }));

  test("a cluster stays picked under one policy, and is judged again under the next", () => {
    const fleet = [member("a", { taints: [taint], heartbeat: LONG_AGO })];
    expect(names(run({ affinity }, fleet, { earlier: [earlier("a")] }))).toEqual(["a"]);
    expect(
      names(run({ affinity }, fleet, { earlier: [earlier("a", { isSamePolicy: false })] })),
    ).toEqual([]);
  });

  test("a new policy does not drop a cluster for being silent", () => {
    const fleet = [member("a", { labels: { env: "prod" }, heartbeat: LONG_AGO })];
    expect(
      names(run({ affinity }, fleet, { earlier: [earlier("a", { isSamePolicy: false })] })),
    ).toEqual(["a"]);
  });

  test("a lower number drops unbound clusters, then low scores, then smaller names", () => {
    const fleet = ["a", "b", "c", "d"].map((name) => member(name));
    const picks = [
      earlier("a", { affinityScore: 5 }),
      earlier("b"),
      earlier("c"),
      earlier("d", { affinityScore: 9, isBound: false }),
    ];
    const kept = [3, 2, 1, 0].map((count) =>
      names(run(pickN(count), fleet, { earlier: picks })).join(""),
    );
    expect(kept).toEqual(["abc", "ac", "a", ""]);
  });

  const fleets = fc
    .array(fc.tuple(fc.constantFrom("1", "2", "3"), fc.nat(9), fc.boolean()), { maxLength: 15 })
    .map((rows) =>
      rows.map(([zone, n, isTainted], index) =>
        member(`c${index}`, {
          labels: { zone },
          properties: { n: `${n}` },
          taints: isTainted ? [taint] : [],
        }),
      ),
    );

  test("decides on every cluster once, in any order, within maxSkew, and then stays put", async () => {
    const sorter = {
      weight: 50,
      preference: { propertySorter: { name: "n", sortOrder: "Descending" } },
    };
    const property = fc.property(
      fleets,
      fc.nat(12),
      fc.integer({ min: 1, max: 3 }),
      (fleet, wanted, maxSkew) => {
        const fields = pickN(wanted, {
          affinity: preferring(sorter),
          topologySpreadConstraints: [{ topologyKey: "zone", maxSkew }],
        });
        const result = run(fields, fleet);
        expect([...names(result), ...Object.keys(reasons(result))].sort()).toEqual(
          fleet.map((item) => item.metadata.name).sort(),
        );
        expect(result.picked.length + result.shortfall).toBe(wanted);
        expect(run(fields, fleet.toReversed())).toEqual(result);

        const counts = [...Map.groupBy(fleet, (item) => item.metadata.labels.zone).values()].map(
          (zone) => zone.filter((item) => names(result).includes(item.metadata.name)).length,
        );
        expect(Math.max(...counts) - Math.min(...counts)).toBeLessThanOrEqual(maxSkew);

        const again = result.picked.map((decision) => ({
          decision,
          isSamePolicy: true,
          isBound: true,
        }));
        expect(run(fields, fleet, { earlier: again })).toEqual(result);
      },
    );
    await fc.assert(property, { seed: 1, numRuns: 150 });
  });
});

describe("bindings", () => {
  const plan = (picks, bindings, owner = placement()) => {
    const picked = picks.map((name) => earlier(name).decision);
    return bindingChanges({
      placement: owner,
      policyName: "shop-1",
      picked,
      bindings,
      isMember: (name) => name !== "left",
    });
  };
  const clusters = (list) => list.map(({ spec }) => `${spec.targetCluster} ${spec.state}`);

  test("leaves a dropped cluster running for the rollout, and takes it back as it was", () => {
    const { unschedule, remove } = plan(
      [],
      [binding("a"), binding("b", { spec: { state: "Scheduled" } }), binding("left")],
    );
    expect(clusters(unschedule)).toEqual(["a Unscheduled"]);
    expect(clusters(remove)).toEqual(["b Scheduled", "left Bound"]);

    const { renew, create } = plan(["a", "new"], unschedule);
    expect(clusters(create)).toEqual(["new Scheduled"]);
    expect(renew).toMatchObject([
      {
        spec: {
          state: "Bound",
          resourceSnapshotName: "shop-4-snapshot",
          schedulingPolicySnapshotName: "shop-1",
        },
      },
    ]);
    expect(renew[0].metadata.annotations).toEqual({});
  });

  test("makes no second binding while the first is being removed", () => {
    const going = binding("a", { metadata: { deletionTimestamp: "2030-01-01T00:00:00Z" } });
    expect(Object.values(plan(["a"], [going])).flat()).toEqual([]);
  });

  test("long names give distinct bindings whose names can be label values", () => {
    const owner = {
      ...placement(),
      metadata: { name: `${"p".repeat(25)}.${"q".repeat(37)}`, uid: "1" },
    };
    const made = plan([`${"c".repeat(40)}1`, `${"c".repeat(40)}2`], [], owner).create.map(
      ({ metadata }) => metadata.name,
    );
    expect(new Set(made).size).toBe(2);
    for (const name of made) expect(name).toMatch(/^[-a-z0-9]{63}$/);
  });
});

describe("validation", () => {
  test.for([
    [
      {
        affinity: requiring({
          labelSelector: { matchExpressions: [{ key: "env", operator: "In" }] },
        }),
      },
      /Terms\[0\].labelSelector: In on label "env" needs a value/,
    ],
    [
      { affinity: requiring(compared(["n", "Gt", "many"])) },
      /matchExpressions\[0\].values: "many" is not a quantity/,
    ],
    [{ affinity: requiring(compared(["n", "Gt", "5"], ["n", "Le", "5"])) }, /no value of n/],
    [
      { affinity: requiring(compared(["n", "Ge", "5"], ["n", "Le", "5"], ["n", "Ne", "5000m"])) },
      /no value of n/,
    ],
    [
      { affinity: requiring(compared(["resources.kubernetes-fleet.io/free-cpu", "Gt", "1"])) },
      /\.name: .* must end in/,
    ],
    [
      pickN(1, { affinity: preferring({ weight: 1, preference: labelled({ "a b": "c" }) }) }),
      /\[0\].preference.labelSelector/,
    ],
    [{ tolerations: [{ key: "a" }, { key: "a" }] }, /tolerations\[1\]: it repeats/],
    [{ tolerations: [{ key: "a b" }] }, /tolerations\[0\].key/],
  ])("names the field and the cause: %#", ([fields, message]) => {
    expect(policyProblem(policy(fields))).toMatch(message);
  });

  test("takes 100 property expressions in a term, and no more", () => {
    const problemWith = (length) => {
      const tests = Array.from({ length }, (_, at) => ["n", "Gt", `${at}`]);
      return policyProblem(policy({ affinity: requiring(compared(...tests)) }));
    };
    expect(problemWith(100)).toBeUndefined();
    expect(problemWith(101)).toMatch(/matchExpressions: there can be at most 100$/);
  });

  test("accepts a narrow range", () => {
    const affinity = requiring(compared(["n", "Gt", "5"], ["n", "Lt", "5001m"], ["m", "Lt", "0"]));
    expect(policyProblem(policy({ affinity }))).toBeUndefined();
  });
});

test("the README's example picks one cluster in each region", async () => {
  const result = await import("../examples/readme.ts");
  expect(names(result)).toEqual(["lisbon", "osaka"]);
  expect(reasons(result)).toEqual({ berlin: "enough other clusters are picked" });
});
