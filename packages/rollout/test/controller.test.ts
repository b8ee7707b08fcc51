import { createManager } from "@keelson/runtime";
import { eventually, startControlPlane } from "@keelson/testing";
import { findCondition } from "@keelson/types";
import {
  ClusterResourceBinding,
  ClusterResourcePlacement,
  ClusterResourceSnapshot,
  ClusterSchedulingPolicySnapshot,
  FLEET_SCOPES,
  MemberCluster,
  revisionResources,
} from "@keelson/types/fleet";
import { afterAll, beforeAll, expect, test } from "vitest";
import {
  ClusterRolloutPolicy,
  ClusterStagedUpdateStrategy,
  rolloutControllers,
  rolloutResources,
} from "../src/index.ts";
import * as fixtures from "./hub.ts";

// Only the rollout's controllers run. The test plays the scheduler, the snapshotter and the members.

let hub;
let manager;

beforeAll(async () => {
  hub = await startControlPlane();
  const scoped = FLEET_SCOPES.flatMap((scope) => [
    scope.Placement,
    scope.PolicySnapshot,
    scope.Binding,
  ]);
  await hub.install(...scoped, ...revisionResources, MemberCluster, ...rolloutResources);
  const controllers = rolloutControllers({ selection: { operatorNamespace: "keelson-system" } });
  manager = createManager({ client: hub.client, controllers });
  await manager.start();
}, 120_000);

afterAll(async () => {
  await manager?.stop();
  await hub?.stop();
});

const setStatus = (kind, name, status) =>
  hub.client.patch(kind, name, { status }, { subresource: "status" });
const setPolicy = (spec) => hub.client.patch(ClusterRolloutPolicy, "app", { spec });
const accepted = (reason) =>
  hub.waitFor(
    ClusterRolloutPolicy,
    "app",
    (policy) => findCondition(policy, "Accepted")?.reason === reason,
  );
const boundTo = (cluster, index) =>
  hub.waitFor(
    ClusterResourceBinding,
    `app-${cluster}`,
    ({ spec }) => spec.resourceSnapshotName === `app-${index}-snapshot`,
  );

function addSnapshot(index) {
  const { metadata, spec } = fixtures.snapshot(index);
  return hub.client.create(ClusterResourceSnapshot, { metadata, spec });
}

function reportReady({ metadata }) {
  const [ready] = fixtures.REPORTS.ready({ observedGeneration: metadata.generation });
  const conditions = [{ ...ready, lastTransitionTime: new Date().toISOString() }];
  return setStatus(ClusterResourceBinding, metadata.name, { conditions });
}

async function editPlacement(strategy) {
  const { metadata } = await hub.client.patch(ClusterResourcePlacement, "app", {
    spec: { strategy },
  });
  await setStatus(ClusterSchedulingPolicySnapshot, "app-0", {
    observedCRPGeneration: metadata.generation,
  });
}

test("a policy says when its placement is missing, or a field cannot be followed", async () => {
  const maintenanceWindows = [{ schedule: "* * * * *", duration: "1h", timeZone: "Europe/Bonn" }];
  await hub.client.create(ClusterRolloutPolicy, {
    metadata: fixtures.APP,
    spec: { maintenanceWindows },
  });
  await accepted("PlacementMissing");

  await hub.client.create(ClusterResourcePlacement, {
    metadata: fixtures.APP,
    spec: { resourceSelectors: [{ group: "", version: "v1", kind: "Namespace", name: "shop" }] },
  });

  expect(findCondition(await accepted("Invalid"), "Accepted").message).toContain("[0].timeZone");
  await setPolicy({ maintenanceWindows: null });
  await accepted("Accepted");
});

test("the end of a soak time moves the next cluster, with no other event", async () => {
  const { labels } = fixtures.placement()[1].metadata;
  await hub.client.create(ClusterSchedulingPolicySnapshot, {
    metadata: { name: "app-0", labels },
    spec: { policyHash: "x" },
  });
  for (const clusterName of ["a", "b"]) {
    await hub.client.create(ClusterResourceBinding, {
      metadata: { name: `app-${clusterName}`, labels },
      spec: {
        state: "Scheduled",
        targetCluster: clusterName,
        schedulingPolicySnapshotName: "app-0",
        clusterDecision: { clusterName, selected: true, reason: "test" },
      },
    });
  }
  await editPlacement({ rollingUpdate: { maxUnavailable: 1 } });
  await addSnapshot(0);
  for (const cluster of ["a", "b"]) await reportReady(await boundTo(cluster, 0));
  await setPolicy({ soakSeconds: 1 });
  await hub.waitFor(
    ClusterRolloutPolicy,
    "app",
    (policy) =>
      policy.status.lastAvailable &&
      findCondition(policy, "Accepted").observedGeneration === policy.metadata.generation,
  );

  await addSnapshot(1);
  const first = await boundTo("a", 1);
  const reportedAt = Date.now();
  await reportReady(first);

  const second = await boundTo("b", 1);
  expect(Date.parse(second.metadata.annotations["keelson.dev/updated-at"])).toBeGreaterThanOrEqual(
    reportedAt + 1000,
  );
});

test("metrics show the rollout's phase and its clusters", async () => {
  await eventually(async () => {
    const text = await manager.metrics.metrics();
    expect(text).toContain(
      'keelson_rollout_phase{namespace="",placement="app",phase="Progressing"} 1',
    );
    expect(text).toContain(
      'keelson_rollout_clusters{namespace="",placement="app",phase="Updating"} 1',
    );
  });
});

test("a changed apply strategy reaches every binding at once, and frees none from the budget", async () => {
  await editPlacement({ applyStrategy: { type: "ServerSideApply" } });
  for (const name of ["app-a", "app-b"]) {
    const { metadata } = await hub.waitFor(
      ClusterResourceBinding,
      name,
      ({ spec }) => spec.applyStrategy?.type === "ServerSideApply",
    );
    const conditions = fixtures.REPORTS.applying({ observedGeneration: metadata.generation });
    await setStatus(ClusterResourceBinding, name, { conditions });
  }

  // Only `a` ran its revision before, and so runs it still.
  await addSnapshot(2);
  await boundTo("b", 2);
  const running = await hub.client.get(ClusterResourceBinding, "app-a");
  expect(running.spec.resourceSnapshotName).toBe("app-1-snapshot");

  await reportReady(await boundTo("b", 2));
  await reportReady(running);
  await boundTo("a", 2);
});

test("a dropped cluster is removed once the others are ready", async () => {
  await hub.client.patch(ClusterResourceBinding, "app-b", { spec: { state: "Unscheduled" } });
  await reportReady(await hub.client.get(ClusterResourceBinding, "app-a"));
  await hub.waitForGone(ClusterResourceBinding, "app-b");
});

test("a deleted placement leaves no retained snapshot, history or series behind", async () => {
  const isRetained = ({ metadata }) =>
    Object.keys(metadata.annotations).some((key) => key.includes("retained-by"));
  await hub.waitFor(ClusterResourceSnapshot, "app-0-snapshot", isRetained);

  await hub.client.delete(ClusterResourcePlacement, "app");

  expect((await accepted("PlacementMissing")).status.history).toBeUndefined();
  expect((await hub.client.list(ClusterResourceSnapshot)).items.filter(isRetained)).toEqual([]);
  expect(await manager.metrics.metrics()).not.toContain('placement="app"');
});

test.for([
  [{ maxConcurrency: 0 }, "must be at least 1"],
  [{ beforeStageTasks: [{ type: "TimedWait", waitTime: "1h" }] }, "only Approval can come before"],
  [{ afterStageTasks: [{ type: "TimedWait" }] }, "TimedWait needs waitTime"],
  [{ afterStageTasks: [{ type: "TimedWait", waitTime: "0s" }] }, "must be positive"],
  [{ afterStageTasks: [{ type: "Approval" }, { type: "Approval" }] }, "Duplicate value"],
])("the server refuses a stage with %j", async ([fields, message]) => {
  const strategy = { metadata: { name: "bad" }, spec: { stages: [{ name: "one", ...fields }] } };
  await expect(hub.client.create(ClusterStagedUpdateStrategy, strategy)).rejects.toThrow(message);
});
