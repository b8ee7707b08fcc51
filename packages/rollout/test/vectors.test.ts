import { describe, expect, test } from "vitest";
import { gatedClusters, healthOf } from "../src/index.ts";
import { overrideNames } from "../src/report/cluster.ts";
import vectors from "./fixtures/rollout-plan.json" with { type: "json" };
import * as hub from "./hub.ts";

function bindingOf({ cluster, state, upToDate, deleting, untrackedForSeconds, ...flags }) {
  const health =
    (flags.diffMode && "diffed") ||
    (flags.ready && "ready") ||
    (flags.failed && "failed") ||
    (untrackedForSeconds === undefined ? "silent" : "untracked");
  const on = state === "Scheduled" ? undefined : Number(upToDate === true);
  return hub.binding(cluster, on, health, { state, deleting, ageSeconds: untrackedForSeconds });
}

function outcomeOf({
  placement: { type, target, ...limits },
  bindings,
  overrides = [],
  clusterLabels = {},
}) {
  const policy = {
    placementType: type,
    ...(type === "PickN" && { numberOfClusters: target }),
    ...(type === "PickFixed" && { clusterNames: Array.from({ length: target }, String) }),
  };
  const { plan, picked, clusters } = hub.round([
    hub.rolling(limits, policy),
    hub.snapshot(1),
    bindings.map(bindingOf),
    overrides.flatMap(hub.override),
    Object.entries(clusterLabels).map(([name, labels]) => hub.member(name, { labels })),
  ]);
  // Keelson holds only the cluster that cannot be planned, and plans it when its member appears.
  if (clusters.some(({ hold }) => hold?.reason === "ClusterMissing") && picked.length === 0) {
    return { error: true };
  }
  const withOverrides = plan.picked.map(({ cluster, desired = {} }) => [
    cluster,
    overrideNames(desired),
  ]);
  return {
    picked,
    stale: hub.clustersOf(plan.stale),
    current: hub.clustersOf(plan.current),
    needRoll: plan.needRoll,
    ...(plan.needRoll && { waitSeconds: plan.waitMs / 1000 }),
    ...(overrides.length > 0 && { overrides: Object.fromEntries(withOverrides) }),
  };
}

describe("recorded cases", () => {
  test.for(vectors.plan)("plan: $name", (vector) => {
    expect(outcomeOf(vector)).toEqual(vector.expect);
  });

  test.for(vectors.readiness)("readiness: $name", (vector) => {
    const conditions = vector.conditions.map((item) =>
      hub.condition(item.type, item.status, item.reason, item),
    );
    const { ready, readyInMs } = healthOf(
      { metadata: { name: "a", generation: vector.generation }, status: { conditions } },
      { now: hub.NOW, unavailablePeriodSeconds: vector.unavailablePeriodSeconds },
    );
    const waitSeconds = ready ? 0 : readyInMs === undefined ? null : readyInMs / 1000;
    expect({ ready, waitSeconds }).toEqual(vector.expect);
  });

  test.for(vectors.gate)("gate: $name", (vector) => {
    const [gate = "proceed"] = gatedClusters(vector.bindings).values();
    expect(gate).toBe(vector.expect);
  });
});
