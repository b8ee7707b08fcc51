import { controller, createLogger, createManager, hashOf } from "@keelson/runtime";
import {
  eventually,
  startControlPlane,
  startFaultProxy,
  type ControlPlane,
} from "@keelson/testing";
import {
  CustomResourceDefinition,
  findCondition,
  objectOf,
  qualifiedName,
  resource,
} from "@keelson/types";
import { ConfigMap, Event, Namespace, Secret, Service } from "@keelson/types/builtin";
import {
  ClusterResourceBinding,
  ClusterResourceOverride,
  ClusterResourceOverrideSnapshot,
  ClusterResourcePlacement,
  ClusterResourceSnapshot,
  FleetAnnotation,
  FleetLabel,
  ResourceBinding,
  ResourceOverride,
  ResourceOverrideSnapshot,
  revisionResources,
} from "@keelson/types/fleet";
import { defineResource, z } from "@keelson/types/schema";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import {
  createSnapshotter,
  latestRelease,
  listedHub,
  overrideControllers,
  overridesInForce,
  readerOf,
  selectResources,
  selectionOptionsOf,
  snapshotNow,
  snapshotOutlines,
} from "../src/index.ts";
import {
  add,
  binding,
  clusterOverride,
  configMap,
  everywhere,
  named,
  override,
  placement,
  rule,
} from "./builders.ts";

const options = { operatorNamespace: "keelson-system" };
const ApiService = resource({
  apiVersion: "apiregistration.k8s.io/v1",
  kind: "APIService",
  namespaced: false,
});

let hub: ControlPlane;
let manager;
let writes = 0;

/** Runs a snapshotter as a placement controller does, and reports how each run ended. */
function snapshots() {
  const snapshotter = createSnapshotter({ ...options, quietMs: 100 });
  return controller("snapshots")
    .for(ClusterResourcePlacement)
    .watches(ClusterResourceBinding, { map: () => [{ name: "history" }] })
    .owns(ClusterResourceSnapshot, snapshotOutlines)
    .finalize("example.com/snapshots", (object, context) => snapshotter.remove(object, context))
    .reconcile(async (object, context) => {
      try {
        const { pending } = await snapshotter.sync(object, context);
        if (object.metadata.annotations?.now) await snapshotNow(object, context, options);
        if (!pending) context.status.ready();
      } catch (error) {
        context.status.notReady(error.name, error.message);
        throw error;
      }
    });
}

async function startOperator(client = hub.client, quiet = { quietMs: 20 }) {
  await manager?.stop();
  manager = createManager({
    client: client.with({ afterWrite: () => writes++ }),
    controllers: [snapshots(), ...overrideControllers(quiet)],
    log: createLogger("silent"),
  });
  await manager.start();
}

beforeAll(async () => {
  hub = await startControlPlane();
  await hub.install(
    ...revisionResources,
    ClusterResourcePlacement,
    ClusterResourceBinding,
    ResourceBinding,
  );
  await startOperator();
});

afterAll(async () => {
  await manager?.stop();
  await hub?.stop();
});

const createNamespace = (name: string) => hub.client.create(Namespace, { metadata: { name } });

async function placeNamespace(name: string, spec = {}, ...objects) {
  await createNamespace(name);
  for (const object of objects) await hub.client.create(await hub.client.resolve(object), object);
  await hub.client.create(
    ClusterResourcePlacement,
    placement({ name }, [named("Namespace", name)], spec),
  );
}

const snapshot = (name: string, index: number) =>
  hub.waitFor(ClusterResourceSnapshot, `${name}-${index}-snapshot`);

const contentsOf = ({ spec }) =>
  spec.selectedResources.map(({ kind, metadata }) => `${kind} ${metadata.name}`);

async function namesOf(kind, label: string, value: string) {
  const { items } = await hub.client.list(kind, { labelSelector: `${label}=${value}` });
  return items.map(({ metadata }) => metadata.name).sort();
}
const snapshotsOf = (name: string) => namesOf(ClusterResourceSnapshot, FleetLabel.placement, name);

const newestHolds = (name: string, object: string) =>
  eventually(async () => {
    const newest = (await snapshotsOf(name)).at(-1) ?? "none";
    expect(contentsOf(await hub.client.get(ClusterResourceSnapshot, newest))).toContain(object);
  });

const readyOf = async (name: string, test) =>
  findCondition(
    await hub.waitFor(ClusterResourcePlacement, name, (object) => {
      const ready = findCondition(object, "Ready");
      return ready && test(ready);
    }),
    "Ready",
  );

async function recreate(kind, meanwhile?) {
  await hub.client.delete(CustomResourceDefinition, qualifiedName(kind));
  await hub.waitForGone(CustomResourceDefinition, qualifiedName(kind));
  await meanwhile?.();
  await hub.install(kind);
}

const setData = (namespace: string, data) =>
  hub.client.patch(ConfigMap, { name: "settings", namespace }, { data });

describe("resource snapshots", () => {
  test("hold a namespace's objects without what belongs to the hub, and follow edits", async () => {
    await placeNamespace("edits", {}, configMap("settings", { mode: "a" }, "edits"), {
      apiVersion: "v1",
      kind: "Service",
      metadata: { name: "web", namespace: "edits" },
      spec: { type: "NodePort", ports: [{ port: 80 }] },
    });
    const first = await snapshot("edits", 0);
    expect(contentsOf(first)).toEqual(["Namespace edits", "ConfigMap settings", "Service web"]);
    expect(JSON.stringify(first.spec)).not.toMatch(/clusterIP|nodePort|"uid"|status|managedFields/);

    const live = await hub.client.get(ClusterResourcePlacement, "edits");
    const listed = await selectResources(listedHub(hub.client), live, selectionOptionsOf(first));
    expect(hashOf(listed)).toBe(first.metadata.annotations[FleetAnnotation.resourceHash]);

    const web = { name: "web", namespace: "edits" };
    await hub.client.patch(Service, web, {
      metadata: { annotations: { "keelson.dev/reconcile-policy": "skip" } },
    });
    await setData("edits", { mode: "b" });
    const second = await snapshot("edits", 1);
    expect(second.spec.selectedResources[1].data).toEqual({ mode: "b" });
    expect(second.spec.selectedResources[2]).toEqual(first.spec.selectedResources[2]);
    await hub.waitFor(
      ClusterResourceSnapshot,
      "edits-0-snapshot",
      ({ metadata }) => metadata.labels[FleetLabel.isLatest] === "false",
    );

    await hub.client.delete(Service, web);
    expect(contentsOf(await snapshot("edits", 2))).not.toContain("Service web");

    await hub.client.delete(ClusterResourcePlacement, "edits");
    await hub.waitForGone(ClusterResourcePlacement, "edits");
    expect(await snapshotsOf("edits")).toEqual([]);
  });

  test("take in a kind that is defined later", async () => {
    const Widget = defineResource({
      group: "example.com",
      version: "v1",
      kind: "Widget",
      spec: z.object({ size: z.int() }),
    });
    await placeNamespace("widgets");
    await snapshot("widgets", 0);
    const selectors = [
      named("Namespace", "widgets", { selectionScope: "NamespaceWithResourceSelectors" }),
      named("Widget", "one", { group: "example.com" }),
    ];
    await hub.client.create(ClusterResourcePlacement, placement({ name: "early" }, selectors));
    const refusal = await readyOf("early", ({ reason }) => reason === "InvalidSelectorsError");
    expect(refusal.message).toBe(
      "spec.resourceSelectors[1]: the hub serves no kind Widget in example.com/v1",
    );

    await hub.install(Widget);
    await hub.client.create(Widget, {
      metadata: { name: "one", namespace: "widgets" },
      spec: { size: 1 },
    });
    expect(contentsOf(await snapshot("widgets", 1))).toContain("Widget one");
    await newestHolds("early", "Widget one");
  });

  test("are split when large, and made again when a part is lost", async () => {
    const big = ["a", "b", "c"].map((name) => configMap(name, { x: "x".repeat(500_000) }, "big"));
    await placeNamespace("big", {}, ...big);
    const master = await snapshot("big", 0);
    expect(master.metadata.annotations[FleetAnnotation.numberOfSnapshots]).toBe("3");
    expect(await snapshotsOf("big")).toEqual(["big-0-0", "big-0-1", "big-0-snapshot"]);

    await hub.client.delete(ClusterResourceSnapshot, "big-0-1");
    await snapshot("big", 1);
    const { items } = await hub.client.list(ClusterResourceSnapshot);
    const release = latestRelease(readerOf(items), { name: "big" });
    expect(release.snapshots.flatMap(contentsOf)).toHaveLength(4);
    expect(latestRelease(readerOf(items), { name: "big" }, { resourceIndex: 0 })).toBeUndefined();
    await hub.client.delete(ClusterResourcePlacement, "big");
  });

  test("beyond the limit stay while a binding names them or they are retained", async () => {
    await placeNamespace(
      "history",
      { revisionHistoryLimit: 1 },
      configMap("settings", {}, "history"),
    );
    await snapshot("history", 0);
    await hub.client.create(
      ClusterResourceBinding,
      binding("history", { resourceSnapshotName: "history-0-snapshot" }),
    );
    await setData("history", { step: "1" });
    await snapshot("history", 1);
    const retain = (value) =>
      hub.client.patch(ClusterResourceSnapshot, "history-1-snapshot", {
        metadata: { annotations: { "keelson.dev/retained-by-test": value } },
      });
    await retain("true");
    for (const step of [2, 3]) {
      await setData("history", { step: `${step}` });
      await snapshot("history", step);
    }
    await hub.waitForGone(ClusterResourceSnapshot, "history-2-snapshot");
    expect(await snapshotsOf("history")).toEqual([0, 1, 3].map((at) => `history-${at}-snapshot`));

    await retain(null);
    await hub.client.delete(ClusterResourceBinding, "history-east");
    await eventually(async () =>
      expect(await snapshotsOf("history")).toEqual(["history-3-snapshot"]),
    );
  });

  test("of an External placement are made only on request", async () => {
    await placeNamespace("staged", { strategy: { type: "External" } });
    await readyOf("staged", ({ status }) => status === "True");
    expect(await snapshotsOf("staged")).toEqual([]);

    await hub.client.patch(ClusterResourcePlacement, "staged", {
      metadata: { annotations: { now: "true" } },
    });
    expect(contentsOf(await snapshot("staged", 0))).toEqual(["Namespace staged"]);
  });

  test("do not shrink while an API is down, which stops no other placement", async () => {
    const Gadget = defineResource({ group: "down.example.com", version: "v1", kind: "Gadget" });
    await hub.install(Gadget);
    const metadata = { name: "one", namespace: "gadgets" };
    await placeNamespace(
      "gadgets",
      {},
      { apiVersion: Gadget.apiVersion, kind: "Gadget", metadata },
    );
    await newestHolds("gadgets", "Gadget one");
    const before = await snapshotsOf("gadgets");

    // A Service that does not exist, so the API server contacts nothing.
    await hub.client.patch(ApiService, "v1.down.example.com", {
      metadata: { labels: { "kube-aggregator.kubernetes.io/automanaged": null } },
      spec: { service: { name: "missing", namespace: "gadgets" }, insecureSkipTLSVerify: true },
    });
    await readyOf("gadgets", ({ message }) =>
      message.includes("down.example.com/v1 does not answer"),
    );
    await placeNamespace("bystander");
    await snapshot("bystander", 0);
    expect(await snapshotsOf("gadgets")).toEqual(before);

    // Once the API is really gone, it takes a word from the user.
    await hub.client.delete(CustomResourceDefinition, "gadgets.down.example.com");
    await hub.client.delete(ApiService, "v1.down.example.com");
    await readyOf("gadgets", ({ reason }) => reason === "KindLostError");
    await hub.client.patch(ClusterResourcePlacement, "gadgets", {
      metadata: { annotations: { "keelson.dev/remove-lost-objects": `${before.length - 1}` } },
    });
    expect(contentsOf(await snapshot("gadgets", before.length))).toEqual(["Namespace gadgets"]);
  });

  test("keep objects that went with their CRD, also once it is back", async () => {
    const Gizmo = defineResource({ group: "lost.example.com", version: "v1", kind: "Gizmo" });
    const gizmo = (name) => ({ metadata: { name, namespace: "gizmos" } });
    await hub.install(Gizmo);
    const objects = ["one", "two"].map((name) => objectOf(Gizmo, gizmo(name)));
    await placeNamespace("gizmos", {}, ...objects);
    await newestHolds("gizmos", "Gizmo two");
    const before = await snapshotsOf("gizmos");

    await recreate(Gizmo, () =>
      readyOf("gizmos", ({ message }) => message.includes("lost Gizmo gizmos/one and 1 more")),
    );
    await hub.client.create(Gizmo, gizmo("one"));
    await readyOf("gizmos", ({ message }) => message.includes("lost Gizmo gizmos/two when"));
    await hub.client.create(Gizmo, gizmo("two"));
    await readyOf("gizmos", ({ status }) => status === "True");
    expect(await snapshotsOf("gizmos")).toEqual(before);

    await hub.client.delete(Gizmo, gizmo("two").metadata);
    expect(contentsOf(await snapshot("gizmos", before.length))).not.toContain("Gizmo two");
  });
});

describe("override snapshots", () => {
  const patching = (value: string) => [rule(everywhere, add("/data/mode", value))];
  const historyOf = (name: string) => namesOf(ResourceOverrideSnapshot, FleetLabel.override, name);
  const ref = (name: string) => ({ name, namespace: "shop" });

  beforeAll(() => createNamespace("shop").then(() => {}));

  test("number ten, plus those in use, which outlive their override", async () => {
    await hub.client.create(
      ResourceOverride,
      override("mode", named("ConfigMap", "a"), patching("0")),
    );
    await hub.waitFor(ResourceOverrideSnapshot, ref("mode-0"));
    await hub.client.create(
      ClusterResourceBinding,
      binding("user", { resourceOverrideSnapshots: [ref("mode-0")] }),
    );
    for (let index = 1; index <= 11; index++) {
      await hub.client.patch(ResourceOverride, ref("mode"), {
        spec: { policy: { overrideRules: patching(`${index}`) } },
      });
      await hub.waitFor(ResourceOverrideSnapshot, ref(`mode-${index}`));
    }
    await hub.waitForGone(ResourceOverrideSnapshot, ref("mode-1"));
    expect(await historyOf("mode")).toHaveLength(11);
    await eventually(async () =>
      expect(await namesOf(ResourceOverrideSnapshot, FleetLabel.isLatest, "true")).toEqual([
        "mode-11",
      ]),
    );

    await hub.client.delete(ResourceOverride, ref("mode"));
    await hub.waitForGone(ResourceOverride, ref("mode"));
    expect(await historyOf("mode")).toEqual(["mode-0"]);

    await hub.client.delete(ClusterResourceBinding, "user-east");
    await hub.waitForGone(ResourceOverrideSnapshot, ref("mode-0"));
  });

  test("are made for cluster overrides, whatever JSON their values are", async () => {
    const values = [false, 0, "", [1, { a: null }], { b: 2n ** 60n }];
    const rules = [rule(everywhere, ...values.map((value, at) => add(`/spec/f${at}`, value)))];
    await hub.client.create(
      ClusterResourceOverride,
      clusterOverride("all", named("Namespace", "shop"), rules),
    );
    const { spec } = await hub.waitFor(ClusterResourceOverrideSnapshot, "all-0");
    expect(spec.overrideSpec.policy.overrideRules).toEqual(rules);
  });

  test("stay in force when their CRD is removed, until the override itself is deleted", async () => {
    const kept = clusterOverride("kept", named("Namespace", "shop"), patching("x"));
    const inForce = async () => {
      const { items } = await hub.client.list(ClusterResourceOverrideSnapshot);
      return overridesInForce(readerOf(items), undefined).map(({ metadata }) => metadata.name);
    };
    await hub.client.create(ClusterResourceOverride, kept);
    await hub.waitFor(ClusterResourceOverrideSnapshot, "kept-0");

    await recreate(ClusterResourceOverride);
    await startOperator();
    await hub.client.create(ClusterResourceOverride, { ...kept, metadata: { name: "later" } });
    await hub.waitFor(ClusterResourceOverrideSnapshot, "later-0");
    expect(await inForce()).toContain("kept");

    await hub.client.create(ClusterResourceOverride, kept);
    await hub.waitFor(ClusterResourceOverride, "kept", ({ metadata }) => metadata.finalizers);
    await hub.client.delete(ClusterResourceOverride, "kept");
    await hub.waitForGone(ClusterResourceOverride, "kept");
    expect(await inForce()).not.toContain("kept");
  });

  test("go with an override that was deleted while no operator ran", async () => {
    const unseen = override("unseen", named("ConfigMap", "u"), patching("x"));
    await hub.client.create(ResourceOverride, unseen);
    await hub.waitFor(ResourceOverrideSnapshot, ref("unseen-0"));
    await manager.stop();
    await hub.client.patch(ResourceOverride, ref("unseen"), { metadata: { finalizers: null } });
    await hub.client.delete(ResourceOverride, ref("unseen"));
    await startOperator();
    await hub.waitForGone(ResourceOverrideSnapshot, ref("unseen-0"));
  });

  test("gather edits that come together", async () => {
    // Only the limit on waiting ends this quiet period.
    await startOperator(hub.client, { quietMs: 60_000, maxWaitMs: 3000 });
    const quick = override("quick", named("ConfigMap", "q"), patching("first"));
    await hub.client.create(ResourceOverride, quick);
    await hub.waitFor(ResourceOverride, ref("quick"), ({ metadata }) => metadata.finalizers);
    const policy = { overrideRules: patching("second") };
    await hub.client.patch(ResourceOverride, ref("quick"), { spec: { policy } });
    const { spec } = await hub.waitFor(ResourceOverrideSnapshot, ref("quick-0"));
    expect(spec.overrideSpec.policy).toMatchObject(policy);
    await startOperator();
  });

  test("come with a warning about what the CRD cannot check", async () => {
    const rules = [rule(everywhere, { op: "remove", path: "/data/a", value: 1 })];
    await hub.client.create(ResourceOverride, override("faulty", named("ConfigMap", "b"), rules));
    await eventually(async () => {
      const { items } = await hub.client.list(Event, { namespace: "shop" });
      expect(items.map(({ note }) => note)).toContain(
        "spec.policy.overrideRules[0].jsonPatchOverrides[0]: remove takes no value",
      );
    });
  });

  const target = named("ConfigMap", "c");
  const withPath = (path: string) => override("bad", target, [rule(everywhere, add(path, "x"))]);
  test.for([
    ...[
      "/metadata/namespace",
      "/metadata",
      "/kind",
      "/apiVersion",
      "/status/x",
      "/metadata/labelsx",
    ].map((path) => [path, withPath(path), /are fixed/]),
    ...["", "data", "/data//a", "/data/"].map((path) => [
      `"${path}"`,
      withPath(path),
      /empty segment/,
    ]),
    [
      "a rule without patches",
      override("bad", target, [{ clusterSelector: everywhere }]),
      /JSONPatch needs/,
    ],
    [
      "Delete with patches",
      override("bad", target, [{ ...patching("x")[0], overrideType: "Delete" }]),
      /Delete takes none/,
    ],
    [
      "a property selector",
      override("bad", target, [
        rule({ clusterSelectorTerms: [{ labelSelector: {}, propertySelector: {} }] }, add("/a", 1)),
      ]),
      /labelSelector only/,
    ],
    [
      "a repeated selector",
      override("bad", target, patching("x"), { resourceSelectors: [target, target] }),
      /Duplicate/,
    ],
    [
      "selection by label",
      clusterOverride("bad", { ...target, labelSelector: {} }, patching("x")),
      /by name only/,
    ],
    [
      "a cluster override for a ResourcePlacement",
      clusterOverride("bad", target, patching("x"), {
        placement: { name: "p", scope: "Namespaced" },
      }),
      /Unsupported value/,
    ],
  ])("the server refuses %s", async ([, object, message]) => {
    await expect(hub.client.create(await hub.client.resolve(object), object)).rejects.toThrow(
      message,
    );
  });

  test("the server refuses to move an override to another placement", async () => {
    const spec = { placement: { name: "first" } };
    await hub.client.create(ResourceOverride, override("fixed", target, patching("x"), spec));
    for (const placement of [{ name: "second" }, null]) {
      await expect(
        hub.client.patch(ResourceOverride, ref("fixed"), { spec: { placement } }),
      ).rejects.toThrow("spec.placement cannot be changed");
    }
    await hub.waitFor(ResourceOverrideSnapshot, ref("fixed-0"));
  });
});

test("a list that fails after a restart shrinks no snapshot", async () => {
  await placeNamespace("unlisted", {}, configMap("settings", {}, "unlisted"));
  await readyOf("unlisted", ({ status }) => status === "True");
  await using proxy = await startFaultProxy(hub);
  const fault = proxy.inject(
    { type: "status", code: 403 },
    { match: ({ path }) => path.endsWith("/unlisted/configmaps"), times: Infinity },
  );
  await startOperator(proxy.client);
  await readyOf("unlisted", ({ status }) => status === "False");

  fault.clear();
  await readyOf("unlisted", ({ status }) => status === "True");
  expect(await snapshotsOf("unlisted")).toEqual(["unlisted-0-snapshot"]);

  // Of all the kinds that a namespace can hold, only the one that it has is watched there.
  const watched = proxy.watches
    .map(({ path }) => path)
    .filter((path) => path.includes("/unlisted/"));
  expect(watched).toEqual(["/api/v1/namespaces/unlisted/configmaps"]);
  await startOperator();
});

test("a restart writes only what is new", async () => {
  await placeNamespace("restart", {}, configMap("settings", {}, "restart"));
  await readyOf("restart", ({ status }) => status === "True");
  await manager.stop();
  await hub.client.create(Secret, { metadata: { name: "new", namespace: "restart" } });
  writes = 0;
  await startOperator();

  await hub.waitFor(
    ClusterResourceSnapshot,
    "restart-0-snapshot",
    ({ metadata }) => metadata.labels[FleetLabel.isLatest] === "false",
  );
  await manager.stop();
  // The new snapshot, and the label of the old one.
  expect(writes).toBe(2);
});
