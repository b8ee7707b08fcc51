import { expect, test } from "vitest";
import { placementStatus } from "../src/status/placement-status.ts";
import { binding, condition, placement } from "./builders.ts";

const synced = [
  condition("Overridden", "True", "NoOverrideSpecified"),
  condition("WorkSynchronized"),
];
const applied = [...synced, condition("Applied")];
const available = [...applied, condition("Available")];
const starting = [...applied, condition("Available", "False", "ResourceNotAvailableYet")];

const cluster = (name, conditions, { isCurrent = true, offline, ...more } = {}) => ({
  name,
  binding: binding(name, { conditions, ...more }),
  isCurrent,
  offline,
});

const statusOf = (picked, more) =>
  placementStatus({
    placement: placement(),
    scheduled: { type: "Scheduled", status: "True", reason: "SchedulingPolicyFulfilled" },
    picked,
    rejected: [],
    latestIndex: "4",
    resourcesAt: (index) => [{ version: "v1", kind: "Namespace", name: `at-${index}` }],
    ...more,
  });

const lines = ({ conditions }) =>
  conditions.map(
    ({ type, status, reason }) =>
      `${type.replace("ClusterResourcePlacement", "")} ${status} ${reason}`,
  );

test("a finished placement has the types and reasons that scripts wait for", () => {
  const status = statusOf([cluster("a", available)]);
  expect(lines(status)).toEqual([
    "Scheduled True SchedulingPolicyFulfilled",
    "RolloutStarted True RolloutStarted",
    "Overridden True NoOverrideSpecified",
    "WorkSynchronized True WorkSynchronized",
    "Applied True ApplySucceeded",
    "Available True ResourceAvailable",
  ]);
  expect(status.conditions.at(-1)).toMatchObject({
    type: "ClusterResourcePlacementAvailable",
    observedGeneration: 3,
  });
  expect(status.placementStatuses).toMatchObject([
    { clusterName: "a", observedResourceIndex: "4" },
  ]);
});

test.for([
  ["is still starting", cluster("b", starting), "Available False ResourceNotAvailableYet"],
  ["has not reported", cluster("b", synced), "Applied Unknown ApplyPending"],
  ["failed", cluster("b", [...synced, condition("Applied", "False")]), "Applied False ApplyFailed"],
  [
    "holds a change back",
    cluster("b", [...synced, condition("Applied", "Unknown", "ChangesHeldBack")]),
    "Applied Unknown ChangesHeldBack",
  ],
  [
    "waits for the rollout",
    cluster("b", available, { isCurrent: false }),
    "RolloutStarted False RolloutNotStartedYet",
  ],
  [
    "reported on an older generation",
    cluster("b", available, { metadata: { generation: 9 } }),
    "Overridden Unknown OverriddenPending",
  ],
  [
    "went silent",
    cluster("b", available, { offline: "no heartbeat" }),
    "Available Unknown ResourceAvailableUnknown",
  ],
  ["has no binding yet", { name: "b" }, "RolloutStarted Unknown RolloutStartedUnknown"],
])("the chain ends at a cluster that %s, and names it", ([, second, last]) => {
  const status = statusOf([cluster("a", available), second]);
  expect(lines(status).at(-1)).toBe(last);
  expect(status.conditions.at(-1).message).toMatch(/^1 of 2 clusters: b/);
});

test("Unknown beats False", () => {
  const status = statusOf([cluster("a", starting), cluster("b", applied)]);
  expect(lines(status).at(-1)).toBe("Available Unknown ResourceAvailableUnknown");
});

test("ReportDiff ends in DiffReported, once the bindings have that strategy", () => {
  const reporting = placement({ strategy: { applyStrategy: { type: "ReportDiff" } } });
  const spec = { applyStrategy: reporting.spec.strategy.applyStrategy };
  const last = (state) => lines(statusOf([state], { placement: reporting })).at(-1);
  expect(last(cluster("a", [...synced, condition("DiffReported")], { spec }))).toBe(
    "DiffReported True DiffReportingCompleted",
  );
  expect(last(cluster("a", available))).toBe("RolloutStarted Unknown RolloutStartedUnknown");
});

test("an unfilled slot gets an entry, and the picked clusters go on", () => {
  const more = {
    placement: placement({ policy: { placementType: "PickN", numberOfClusters: 3 } }),
    scheduled: { type: "Scheduled", status: "False", reason: "SchedulingPolicyUnfulfilled" },
    rejected: [{ clusterName: "b", selected: false, reason: "it is tainted" }],
  };
  const status = statusOf([cluster("a", available)], more);
  expect(lines(status).at(-1)).toBe("Available True ResourceAvailable");
  expect(status.placementStatuses.slice(1)).toEqual([
    {
      conditions: [
        expect.objectContaining({
          reason: "ScheduleFailed",
          message: "b is not picked: it is tainted",
        }),
      ],
    },
  ]);
  expect(lines(statusOf([], more))).toEqual(["Scheduled False SchedulingPolicyUnfulfilled"]);
});

test("under External the index is the one that all clusters share, or none", () => {
  const more = { placement: placement({ strategy: { type: "External" } }), latestIndex: "9" };
  const ahead = cluster("b", available, { spec: { resourceSnapshotName: "shop-9-snapshot" } });
  const split = statusOf([cluster("a", available), ahead], more);
  expect(lines(split).at(-1)).toBe("RolloutStarted Unknown RolloutControlledByExternalController");
  expect(split.selectedResources).toBeUndefined();
  expect(statusOf([cluster("a", available, { isCurrent: false })], more)).toMatchObject({
    observedResourceIndex: "4",
    selectedResources: [{ name: "at-4" }],
  });
});

test("keeps the time of a condition whose status stays", () => {
  const before = JSON.parse(
    JSON.stringify(statusOf([cluster("a", available)])).replaceAll(
      /\d{4}-\d\d-\d\dT/g,
      "2001-01-01T",
    ),
  );
  expect(
    statusOf([cluster("a", available)], { placement: { ...placement(), status: before } }),
  ).toEqual(before);
});

test("a status too large to store is trimmed, and says so", () => {
  const status = statusOf(
    Array.from({ length: 3000 }, (_, index) => cluster(`cluster-${index}`, available)),
  );
  expect(JSON.stringify(status).length).toBeLessThan(1_300_000);
  expect(status.placementStatuses).toHaveLength(3000);
  expect(lines(status).slice(-2)).toEqual([
    "Available True ResourceAvailable",
    "StatusTrimmed True Oversized",
  ]);
});
