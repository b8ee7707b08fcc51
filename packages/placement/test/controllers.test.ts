import { createManager, rbacFor } from "@keelson/runtime";
import { eventually, startControlPlane } from "@keelson/testing";
import { currentCondition, findCondition } from "@keelson/types";
import {
  ClusterRole,
  ClusterRoleBinding,
  ConfigMap,
  Namespace,
  Role,
  RoleBinding,
} from "@keelson/types/builtin";
import * as fleet from "@keelson/types/fleet";
import { afterAll, beforeAll, expect, test } from "vitest";
import { placementControllers, placementResources } from "../src/index.ts";
import { agentStatus, requiring } from "./builders.ts";

const { ClusterResourcePlacement, ClusterResourcePlacementStatus, FleetLabel, MemberCluster } =
  fleet;

// A hub without rollout or members: bindings stay Scheduled, and heartbeats are written by hand.
let hub;
let manager;

/** The controllers get the rights that they declare, and no others. */
async function clientWith({ cluster, namespaces }) {
  const metadata = { name: "operator" };
  const subjects = [{ kind: "ServiceAccount", name: "operator", namespace: "default" }];
  for (const [role, binding, rules] of [
    [ClusterRole, ClusterRoleBinding, cluster],
    [Role, RoleBinding, namespaces.default],
  ]) {
    await hub.client.create(role, { metadata, rules });
    const roleRef = { apiGroup: role.group, kind: role.kind, name: "operator" };
    await hub.client.create(binding, { metadata, roleRef, subjects });
  }
  const client = await hub.clientFor("operator");
  await eventually(() => client.list(MemberCluster));
  return client;
}

beforeAll(async () => {
  hub = await startControlPlane();
  await hub.install(...placementResources, MemberCluster, fleet.InternalMemberCluster, fleet.Work);
  const controllers = placementControllers({ operatorNamespace: "default" });
  manager = createManager({ client: await clientWith(rbacFor(controllers)), controllers });
  await manager.start();
  await hub.client.create(Namespace, { metadata: { name: "shop" } });
});

afterAll(async () => {
  await manager?.stop();
  await hub?.stop();
});

async function heartbeat(name, status) {
  const ref = { name, namespace: fleet.memberNamespace(name) };
  await hub.waitFor(fleet.InternalMemberCluster, ref);
  const patch = { status: { agentStatus: agentStatus(Date.now()), ...status } };
  await hub.client.patch(fleet.InternalMemberCluster, ref, patch, { subresource: "status" });
}

async function join(name, labels) {
  await hub.client.create(MemberCluster, {
    metadata: { name, labels },
    spec: { identity: { kind: "User", name } },
  });
  await heartbeat(name);
}

const selecting = (name) => [{ group: "", version: "v1", kind: "Namespace", name }];
const place = (name, spec) =>
  hub.client.create(ClusterResourcePlacement, {
    metadata: { name },
    spec: { resourceSelectors: selecting("shop"), ...spec },
  });
const edit = (name, spec) => hub.client.patch(ClusterResourcePlacement, name, { spec });
const labelled = (matchLabels) => requiring({ labelSelector: { matchLabels } });
const partsOf = async (kind, name) =>
  (await hub.client.list(kind, { labelSelector: `${FleetLabel.placement}=${name}` })).items;

const waitForPicks = (name, expected) =>
  eventually(async () => {
    const bindings = await partsOf(fleet.ClusterResourceBinding, name);
    expect(bindings.map(({ spec }) => spec.targetCluster)).toEqual(expected);
  });

async function waitForScheduled(name, reason) {
  const scheduled = (live) => currentCondition(live, "ClusterResourcePlacementScheduled");
  return scheduled(
    await hub.waitFor(ClusterResourcePlacement, name, (live) => scheduled(live)?.reason === reason),
  );
}

test("picks a cluster as soon as a join, a label or a property makes it fit", async () => {
  const big = {
    propertySelector: { matchExpressions: [{ name: "gpus", operator: "Ge", values: ["2"] }] },
  };
  const affinity = requiring({ labelSelector: { matchLabels: { tier: "gold" } } }, big);
  await place("growing", { policy: { placementType: "PickN", numberOfClusters: 3, affinity } });
  await join("b");
  await join("c");
  await hub.waitFor(ClusterResourcePlacement, "growing", ({ status }) =>
    status.conditions[0].message.includes(
      "c (its labels do not match tier=gold, and it does not report the property gpus)",
    ),
  );

  await join("a", { tier: "gold" });
  await waitForPicks("growing", ["a"]);
  await hub.client.patch(MemberCluster, "b", { metadata: { labels: { tier: "gold" } } });
  await waitForPicks("growing", ["a", "b"]);
  await heartbeat("c", {
    properties: { gpus: { value: "2", observationTime: "2030-01-01T00:00:00Z" } },
  });
  await waitForPicks("growing", ["a", "b", "c"]);
  await waitForScheduled("growing", "SchedulingPolicyFulfilled");
});

test("a new number keeps the policy snapshot; a new policy makes one, within the history limit", async () => {
  const history = async () =>
    (await partsOf(fleet.ClusterSchedulingPolicySnapshot, "history")).map(
      ({ metadata }) => `${metadata.name} ${metadata.labels[FleetLabel.isLatest]}`,
    );
  await place("history", {
    policy: { placementType: "PickN", numberOfClusters: 99 },
    revisionHistoryLimit: 2,
  });
  await waitForScheduled("history", "SchedulingPolicyUnfulfilled");
  await edit("history", { policy: { numberOfClusters: 0 } });
  await waitForScheduled("history", "SchedulingPolicyFulfilled");
  await waitForPicks("history", []);
  expect(await history()).toEqual(["history-0 true"]);

  for (const round of ["1", "2"]) {
    await edit("history", { policy: { affinity: labelled({ round }) } });
    await waitForScheduled("history", "SchedulingPolicyFulfilled");
  }
  expect(await history()).toEqual(["history-1 false", "history-2 true"]);
});

test("a faulty edit lands in status, and drops no cluster", async () => {
  await join("kept", { site: "kept" });
  await place("typo", { policy: { affinity: labelled({ site: "kept" }) } });
  await waitForPicks("typo", ["kept"]);

  await edit("typo", { policy: { affinity: labelled({ site: "not valid" }) } });
  expect((await waitForScheduled("typo", "InvalidSchedulingPolicy")).message).toContain(
    "clusterSelectorTerms[0].labelSelector",
  );
  await edit("typo", {
    policy: { affinity: labelled({ site: "other" }) },
    resourceSelectors: [{ group: "", version: "v1", kind: "Namspace" }],
  });
  expect((await waitForScheduled("typo", "InvalidResourceSelectors")).message).toContain(
    "Namspace",
  );

  expect(await partsOf(fleet.ClusterSchedulingPolicySnapshot, "typo")).toHaveLength(1);
  await waitForPicks("typo", ["kept"]);
});

test("NamespaceAccessible copies the status into the namespace, once that exists", async () => {
  const ref = { name: "mirrored", namespace: "mirrored" };
  const synced = (reason) =>
    hub.waitFor(
      ClusterResourcePlacement,
      "mirrored",
      (live) => findCondition(live, "ClusterResourcePlacementStatusSynced").reason === reason,
    );
  await place("mirrored", {
    resourceSelectors: selecting("mirrored"),
    statusReportingScope: "NamespaceAccessible",
  });
  await synced("StatusSyncFailed");

  await hub.client.create(Namespace, { metadata: { name: "mirrored" } });
  await hub.client.create(ConfigMap, { metadata: ref });

  await synced("StatusSyncSucceeded");
  const copy = await hub.waitFor(
    ClusterResourcePlacementStatus,
    ref,
    ({ sourceStatus }) => sourceStatus.selectedResources.length === 2,
  );
  await hub.client.delete(ClusterResourcePlacementStatus, copy.metadata);
  await hub.waitFor(ClusterResourcePlacementStatus, ref);
});

test("an eviction from a placement that does not exist is invalid", async () => {
  const { ClusterResourcePlacementEviction: Eviction } = fleet;
  await hub.client.create(Eviction, {
    metadata: { name: "stray" },
    spec: { placementName: "none", clusterName: "a" },
  });

  const { status } = await hub.waitFor(Eviction, "stray", (live) => live.status);
  expect(status.conditions).toMatchObject([
    { type: "Valid", status: "False", reason: "ClusterResourcePlacementEvictionInvalid" },
  ]);
});

test("deleting a placement deletes its bindings and snapshots, without a garbage collector", async () => {
  await join("brief", { site: "brief" });
  await place("brief", { policy: { affinity: labelled({ site: "brief" }) } });
  await waitForPicks("brief", ["brief"]);

  await hub.client.delete(ClusterResourcePlacement, "brief");

  await hub.waitForGone(ClusterResourcePlacement, "brief");
  const { Binding, PolicySnapshot, ResourceSnapshot } = fleet.clusterScope;
  for (const kind of [Binding, PolicySnapshot, ResourceSnapshot])
    expect(await partsOf(kind, "brief")).toEqual([]);
});
