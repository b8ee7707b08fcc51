import { expect, test } from "vitest";
import { judgeEviction } from "../src/eviction/judge.ts";
import { binding, condition, placement } from "./builders.ts";

const deleting = { deletionTimestamp: "2030-01-01T00:00:00Z" };
const up = (name, more) => binding(name, { conditions: [condition("Available")], ...more });
const withA = (a) => [a, up("b"), up("c")];
const reporting = (...args) => withA(binding("a", { conditions: [condition(...args)] }));
const budget = (spec) => ({ budget: { spec } });
const strict = budget({ maxUnavailable: 0 });

test.for([
  ["a missing placement", { placement: undefined }, "invalid"],
  ["a placement being deleted", { placement: { ...placement(), metadata: deleting } }, "invalid"],
  ["PickFixed", { placement: placement({ policy: { placementType: "PickFixed" } }) }, "invalid"],
  ["a cluster that is not picked", { clusterName: "z" }, "invalid"],
  ["two bindings", { bindings: [up("a"), up("a")] }, "invalid"],
  [
    "a binding already going",
    { ...strict, bindings: withA(up("a", { metadata: deleting })) },
    "allowed",
  ],
  [
    "a binding never bound",
    { bindings: withA(binding("a", { spec: { state: "Scheduled" } })) },
    "refused",
  ],
  ["no budget", {}, "allowed"],
  [
    "a failed cluster",
    { ...strict, bindings: reporting("Applied", "False", "NotAllWorkHaveBeenApplied") },
    "allowed",
  ],
  [
    "a cluster still starting",
    { ...strict, bindings: reporting("Available", "False", "ResourceNotAvailableYet") },
    "refused",
  ],
  [
    "a cluster that only reports",
    { ...strict, bindings: withA(up("a", { spec: { applyStrategy: { type: "ReportDiff" } } })) },
    "allowed",
  ],
  ["an empty budget", budget({}), "refused"],
  ["room under maxUnavailable", budget({ maxUnavailable: "1%" }), "allowed"],
  ["room over minAvailable", budget({ minAvailable: 2 }), "allowed"],
  ["a percentage, rounded up", budget({ minAvailable: "67%" }), "refused"],
  [
    "another eviction under way",
    {
      ...budget({ minAvailable: 2 }),
      bindings: [up("a"), up("b", { metadata: deleting }), up("c")],
    },
    "refused",
  ],
  [
    "an evicted cluster that none replaced",
    { ...budget({ maxUnavailable: 1 }), bindings: [up("a"), up("c")] },
    "refused",
  ],
  [
    "another cluster offline",
    { ...budget({ minAvailable: 2 }), offline: new Set(["b"]) },
    "refused",
  ],
  [
    "PickAll with a whole minAvailable",
    { ...budget({ minAvailable: 2 }), placement: placement() },
    "allowed",
  ],
  [
    "PickAll with maxUnavailable",
    { ...budget({ maxUnavailable: 3 }), placement: placement() },
    "refused",
  ],
])("%s", ([, differences, outcome]) => {
  const usual = {
    clusterName: "a",
    placement: placement({ policy: { placementType: "PickN", numberOfClusters: 3 } }),
    bindings: withA(up("a")),
    offline: new Set(),
  };
  expect(judgeEviction({ ...usual, ...differences }).outcome).toBe(outcome);
});
