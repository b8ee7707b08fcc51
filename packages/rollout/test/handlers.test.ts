import { readerOf } from "@keelson/revisions";
import { keyOf } from "@keelson/types";
import { clusterScope, FleetLabel, namespacedScope } from "@keelson/types/fleet";
import { expect, test } from "vitest";
import * as exported from "../src/index.ts";
import { binding, member, rolling, snapshot } from "./hub.ts";

const objects = [
  ...["app", "other"].map((name) => ({ kind: "ClusterResourcePlacement", metadata: { name } })),
  ...["shop", "bank"].map((namespace) => ({
    kind: "ResourcePlacement",
    metadata: { name: "app", namespace },
  })),
  binding("east", 0),
];
const cache = {
  ...readerOf(objects),
  lookup: ({ resource, indexer }, value) =>
    objects.filter(
      (object) => object.kind === resource.kind && indexer.ofObject(object).includes(value),
    ),
};

const withMetadata = (object, metadata) => ({
  ...object,
  metadata: { ...object.metadata, ...metadata },
});
const regenerated = (object) => withMetadata(object, { generation: 2 });
const annotated = (object) => withMetadata(object, { annotations: { note: "x" } });
const override = (namespace, placement) => ({
  metadata: { name: "o", namespace },
  spec: { placement },
});
const snapshotOf = ({ metadata, spec }) => ({ metadata, spec: { overrideSpec: spec } });

const crp = { name: "app", scope: "Cluster" };
const rp = { name: "app", scope: "Namespaced" };
const [placement, schedule] = rolling();
const ready = binding("east", 0);
const retained = { annotations: { "keelson.dev/retained-by-rollout-1": "gone" } };

const handlers = { ...exported };

const table = {
  handleResourceSnapshot: [
    ["create", "a master", [snapshot(1)], ["app"]],
    ["generic", "a master", [snapshot(1)], ["app"]],
    ["delete", "a master", [snapshot(1)], ["app"]],
    [
      "create",
      "a namespaced part",
      [{ metadata: { namespace: "shop", labels: { [FleetLabel.placement]: "app" } } }],
      ["shop/app"],
    ],
    ["create", "one without a parent", [{ metadata: {} }], []],
    ["update", "its annotations", [snapshot(1), annotated(snapshot(1))], []],
  ],
  handleClusterResourceOverrideSnapshot: [
    ["create", "one for a placement", [snapshotOf(override(undefined, crp))], ["app"]],
    ["generic", "one for a placement", [snapshotOf(override(undefined, crp))], ["app"]],
    ["create", "one for all", [snapshotOf(override())], ["app", "other"]],
    ["create", "one for all", [snapshotOf(override())], ["shop/app", "bank/app"], namespacedScope],
    [
      "create",
      "a retained one",
      [withMetadata(snapshotOf(override(undefined, crp)), retained)],
      ["app", "gone"],
    ],
  ],
  handleResourceOverrideSnapshot: [
    ["create", "one for a cluster placement", [snapshotOf(override("shop", crp))], ["app"]],
    [
      "create",
      "one for a cluster placement",
      [snapshotOf(override("shop", crp))],
      [],
      namespacedScope,
    ],
    [
      "generic",
      "one for a namespaced placement",
      [snapshotOf(override("shop", rp))],
      ["shop/app"],
      namespacedScope,
    ],
    ["create", "one for a namespaced placement", [snapshotOf(override("shop", rp))], []],
    ["create", "one for all", [snapshotOf(override("shop"))], ["shop/app"], namespacedScope],
  ],
  handleClusterResourceOverride: [
    ["delete", "one for a placement", [override(undefined, crp)], ["app"]],
    ["delete", "one for all", [override()], ["app", "other"]],
    [
      "update",
      "its spec",
      [override(undefined, crp), regenerated(override(undefined, crp))],
      ["app"],
    ],
    ["update", "its annotations", [override(), annotated(override())], []],
  ],
  handleResourceOverride: [
    ["delete", "one for a cluster placement", [override("shop", crp)], ["app"]],
    [
      "delete",
      "one for a namespaced placement",
      [override("shop", rp)],
      ["shop/app"],
      namespacedScope,
    ],
    ["delete", "one for all", [override("shop")], ["app", "other"]],
  ],
  handleResourceBinding: [
    ["create", "a binding", [ready], ["app"]],
    ["generic", "a binding", [ready], ["app"]],
    ["delete", "a binding", [ready], ["app"]],
    ["update", "its spec", [ready, regenerated(ready)], ["app"]],
    ["update", "its availability", [ready, binding("east", 0, "starting")], ["app"]],
    [
      "update",
      "a failed apply",
      [binding("east", 0, "applying"), binding("east", 0, "failed")],
      ["app"],
    ],
    [
      "update",
      "observedGeneration alone",
      [binding("east", 0, "ready", { observedGeneration: 0 }), ready],
      ["app"],
    ],
    ["update", "its annotations", [ready, annotated(ready)], []],
  ],
  handlePlacement: [
    ["create", "a placement", [placement], ["app"]],
    ["update", "its spec", [placement, regenerated(placement)], ["app"]],
    ["update", "its status", [placement, { ...placement, status: {} }], []],
  ],
  handlePolicySnapshot: [
    ["update", "the scheduled generation", [{ ...schedule, status: {} }, schedule], ["app"]],
    ["update", "its annotations", [schedule, annotated(schedule)], []],
  ],
  handleRolloutPolicy: [
    ["delete", "a policy", [{ metadata: { name: "app", namespace: "shop" } }], ["shop/app"]],
    ["update", "its spec", [placement, regenerated(placement)], ["app"]],
  ],
  handleMemberCluster: [
    ["update", "its labels", [member("east"), member("east", { labels: { a: "b" } })], ["app"]],
    ["update", "going offline", [member("east"), member("east", { offline: true })], ["app"]],
    ["update", "a heartbeat", [member("east"), annotated(member("east"))], []],
    ["delete", "a member with no binding", [member("west")], []],
  ],
};

const cases = Object.entries(table).flatMap(([name, rows]) =>
  rows.map(([type, what, states, queued, scope = clusterScope]) => ({
    name,
    type,
    what,
    states,
    queued,
    scope,
  })),
);

test.for(cases)(
  "$name, $scope.name: $type of $what queues $queued",
  ({ name, type, states, queued, scope }) => {
    const handler = typeof handlers[name] === "function" ? handlers[name](scope) : handlers[name];
    const added = [];
    handler[type](
      { old: states[0], object: states.at(-1) },
      { cache, add: (ref) => added.push(keyOf(ref)) },
    );
    expect(added).toEqual(queued);
  },
);
