import {
  desiredRevision,
  overrideControllers,
  previewRelease,
  withRevision,
} from "@keelson/revisions";
import { createLogger, createManager } from "@keelson/runtime";
import {
  eventually,
  startControlPlane,
  startFaultProxy,
  type ControlPlane,
} from "@keelson/testing";
import { currentCondition, timestamp } from "@keelson/types";
import { Namespace } from "@keelson/types/builtin";
import {
  FLEET_SCOPES,
  FleetFinalizer,
  FleetLabel,
  MemberCluster,
  WORK_ANNOTATIONS,
  Work,
  revisionResources,
  scopeOf,
} from "@keelson/types/fleet";
import { afterAll, beforeAll, expect, test } from "vitest";
import {
  add,
  configMap,
  envelope,
  everywhere,
  named,
  override,
  placement,
  rule,
} from "../../revisions/test/builders.ts";
import { withdraw } from "../src/work/directives.ts";
import { workControllers } from "../src/work/index.ts";

// The member is simulated: the tests write the status of Work themselves.

let hub: ControlPlane;
let proxy;
let manager;
let writes: string[] = [];

async function startOperator() {
  manager = createManager({
    client: proxy.client.with({
      afterWrite: ({ verb, resource, target, object }) =>
        writes.push(`${verb} ${resource.kind} ${(object?.metadata ?? target).name}`),
    }),
    controllers: [...workControllers(), ...overrideControllers()],
    log: createLogger("silent"),
  });
  await manager.start();
}

async function join(name: string) {
  await hub.client.create(Namespace, { metadata: { name: `fleet-member-${name}` } });
  await hub.client.create(MemberCluster, {
    metadata: { name, labels: { zone: "a" } },
    spec: { identity: { kind: "User", name } },
  });
}

beforeAll(async () => {
  hub = await startControlPlane();
  const scoped = FLEET_SCOPES.flatMap(({ Placement, Binding }) => [Placement, Binding]);
  await hub.install(...revisionResources, ...scoped, MemberCluster, Work);
  await hub.client.create(Namespace, { metadata: { name: "shop" } });
  await join("east");
  proxy = await startFaultProxy(hub);
  await startOperator();
});

afterAll(async () => {
  await manager?.stop();
  await proxy?.[Symbol.asyncDispose]();
  await hub?.stop();
});

const condition = (type: string, holds: boolean, reason: string, observedGeneration?: number) => ({
  type,
  status: holds ? "True" : "False",
  reason,
  message: "",
  observedGeneration,
  lastTransitionTime: timestamp(),
});

/** A placement with one binding, on which a test plays the scheduler, the rollout and the member. */
async function placed(ref, { cluster = "east", spec = {} } = {}) {
  const { Placement, Binding, ResourceSnapshot } = scopeOf(ref);
  const { client } = hub;
  await client.create(Placement, placement(ref, [named("ConfigMap")], spec));
  const { metadata: bindingRef } = await client.create(Binding, {
    metadata: {
      ...ref,
      name: `${ref.name}-${cluster}`,
      labels: { [FleetLabel.placement]: ref.name },
      finalizers: [FleetFinalizer.work],
    },
    spec: {
      state: "Scheduled",
      targetCluster: cluster,
      schedulingPolicySnapshotName: "policy",
      clusterDecision: { clusterName: cluster, selected: true, reason: "picked" },
      applyStrategy: spec.strategy?.applyStrategy,
    },
  });
  const namespace = `fleet-member-${cluster}`;
  let index = 0;

  const self = {
    bindingRef,
    /** Stores the objects as the next snapshot. */
    async release(objects, overrides = []) {
      const preview = previewRelease(ref, objects, overrides);
      const snapshots = preview.snapshots.map((part) => ({
        ...part,
        metadata: {
          ...part.metadata,
          name: part.metadata.name.replace("-0-", `-${index}-`),
          labels: { ...part.metadata.labels, [FleetLabel.resourceIndex]: `${index}` },
        },
      }));
      index++;
      for (const part of snapshots) await client.create(ResourceSnapshot, part);
      for (const item of overrides) await client.create(await client.resolve(item), item);
      for (const item of preview.overrides)
        await hub.waitFor(await client.resolve(item), item.metadata);
      return { ...preview, snapshots };
    },
    bind: (release, labels = {}) =>
      eventually(async () => {
        const revision = desiredRevision(release, { name: cluster, labels });
        await client.replace(
          Binding,
          withRevision(await client.get(Binding, bindingRef), revision),
        );
      }),
    run: async (objects, overrides = []) => self.bind(await self.release(objects, overrides)),
    work: (name: string, test?) => hub.waitFor(Work, { name, namespace }, test),
    async works() {
      const labelSelector = `${FleetLabel.binding}=${bindingRef.name}`;
      return (await client.list(Work, { namespace, labelSelector })).items;
    },
    report: (work, conditions, manifestConditions = []) =>
      client.patch(
        Work,
        work.metadata,
        {
          status: {
            conditions: conditions.map((item) => condition(...item, work.metadata.generation)),
            manifestConditions,
          },
        },
        { subresource: "status" },
      ),
    reaches: (type: string, reason: string) =>
      hub.waitFor(Binding, bindingRef, (item) => currentCondition(item, type)?.reason === reason),
  };
  return self;
}

const applied = ["Applied", true, "AllManifestsApplied"];
const available = [applied, ["Available", true, "AllManifestsAvailable"]];
const starting = [applied, ["Available", false, "SomeManifestsAreNotAvailable"]];
const manifestsOf = (work) => work.spec.workload.manifests;
const atGeneration = (wanted: number) => (work) => work.metadata.generation === wanted;
const holdDeletion = ({ metadata }) =>
  hub.client.patch(Work, metadata, { metadata: { finalizers: [FleetFinalizer.work] } });
const isDeleting = ({ metadata }) => metadata.deletionTimestamp;

test("a binding tells waiting, starting and failing apart", async () => {
  const app = await placed({ name: "steps" });
  await app.run([configMap("a")]);
  const work = await app.work("steps-work");
  expect(manifestsOf(work)).toEqual([configMap("a")]);
  const waiting = await app.reaches("Applied", "ApplyPending");
  expect(waiting.status.conditions.map(({ type, status }) => `${type}=${status}`)).toEqual([
    "RolloutStarted=True",
    "Overridden=True",
    "WorkSynchronized=True",
    "Applied=Unknown",
  ]);

  const identifier = { ordinal: 0, version: "v1", kind: "ConfigMap", name: "a", namespace: "shop" };
  const saying = (reason) => [{ identifier, conditions: [condition("Available", false, reason)] }];
  await app.report(work, starting, saying("ManifestNotAvailableYet"));
  const progressing = await app.reaches("Available", "ResourceNotAvailableYet");
  expect(progressing.status.conditions.at(-1).message).toBe(
    "Some objects are not available yet, such as ConfigMap shop/a",
  );
  expect(progressing.status.failedPlacements).toBeUndefined();
  expect(progressing.status.conditions[0]).toEqual(waiting.status.conditions[0]);

  await app.report(work, starting, saying("Failed"));
  const failed = await app.reaches("Available", "NotAllWorkAreAvailable");
  expect(failed.status.failedPlacements).toMatchObject([
    { name: "a", condition: { reason: "Failed" } },
  ]);

  await app.report(work, available);
  await app.reaches("Available", "AllWorkAreAvailable");

  // What the member said of the old manifests does not vouch for the new ones.
  await app.run([configMap("a", { mode: "b" })]);
  await app.reaches("Applied", "ApplyPending");
});

test("drift in several Works, too much for one binding, does not stall it", async () => {
  const app = await placed({ name: "drifting" });
  await app.run([configMap("a"), envelope("box", "shop", configMap("b"))]);
  const [observationTime, valueInMember] = [timestamp(), "x".repeat(1024)];
  const observedDrifts = Array.from({ length: 100 }, (_, at) => ({
    path: `/${at}`,
    valueInMember,
  }));
  const drifted = Array.from({ length: 9 }, (_, ordinal) => ({
    identifier: { ordinal, version: "v1", kind: "ConfigMap", name: `c${ordinal}` },
    driftDetails: { observationTime, firstDriftedObservedTime: observationTime, observedDrifts },
  }));
  await eventually(async () => expect(await app.works()).toHaveLength(2));
  for (const work of await app.works()) await app.report(work, available, drifted);

  const { status } = await app.reaches("Available", "AllWorkAreAvailable");
  expect(status.driftedPlacements).toHaveLength(18);
});

test("a slow update costs four writes, and a restart none", async () => {
  const app = await placed({ name: "cost" });
  await app.run([configMap("a")]);
  await app.report(await app.work("cost-work"), available);
  await app.reaches("Available", "AllWorkAreAvailable");

  // Stopping waits for the writes that are on their way.
  await manager.stop();
  writes = [];
  await startOperator();
  await app.run([configMap("a", { mode: "b" })]);
  const work = await app.work("cost-work", atGeneration(2));
  const waitingFor = (name) => [
    {
      identifier: { ordinal: 0, version: "v1", kind: "ConfigMap", name },
      conditions: [condition("Available", false, "ManifestNotAvailableYet")],
    },
  ];
  await app.reaches("Applied", "ApplyPending");
  await app.report(work, starting, waitingFor("first"));
  await app.reaches("Available", "ResourceNotAvailableYet");
  for (const name of ["second", "third", "fourth"])
    await app.report(work, starting, waitingFor(name));
  await app.report(work, available);
  await app.reaches("Available", "AllWorkAreAvailable");
  await manager.stop();
  expect(writes[0]).toBe("update Work cost-work");
  expect(writes.length).toBe(4);

  writes = [];
  await startOperator();
  // The queue takes this after all that it found at the start.
  const marker = await placed({ name: "marker" });
  await marker.run([]);
  await marker.reaches("Applied", "ApplyPending");
  expect(writes.filter((write) => !write.includes("marker"))).toEqual([]);
});

test.for([
  [503, "WorkNotSynchronizedYet"],
  [403, "SyncWorkFailed"],
])("a %i on writing Work shows as %s, and is retried", async ([code, reason]) => {
  const app = await placed({ name: `refused-${code}` });
  using fault = proxy.inject(
    { type: "status", code },
    {
      match: ({ method, path }) => method === "POST" && path.endsWith("east/works"),
      times: Infinity,
    },
  );
  await app.run([configMap("a")]);
  await app.reaches("WorkSynchronized", reason);

  fault.clear();
  expect(manifestsOf(await app.work(`refused-${code}-work`))).toEqual([configMap("a")]);
});

test("a Work that someone edits or deletes is restored", async () => {
  const app = await placed({ name: "repair" });
  await app.run([configMap("a")]);
  const { metadata } = await app.work("repair-work");

  await hub.client.patch(Work, metadata, { spec: { workload: { manifests: [] } } });
  expect(manifestsOf(await app.work("repair-work", atGeneration(3)))).toEqual([configMap("a")]);

  await hub.client.delete(Work, metadata);
  await app.work("repair-work", (work) => work.metadata.uid !== metadata.uid);
});

test("a Work is never deleted past the finalizer that its member is just adding", async () => {
  const { client } = hub;
  for (let round = 0; round < 40; round++) {
    const work = await client.create(Work, {
      metadata: { name: `raced-${round}`, namespace: "default" },
      spec: {},
    });
    const metadata = { ...work.metadata, finalizers: [FleetFinalizer.work] };
    const [claim] = await Promise.allSettled([
      client.replace(Work, { ...work, metadata }),
      withdraw(client, work, { abandon: false }),
    ]);
    expect((await client.find(Work, metadata)) !== undefined).toBe(claim.status === "fulfilled");
  }
});

test("a cluster stays available while its lost Work is made again", async () => {
  const app = await placed({ name: "lost" });
  await app.run([configMap("a")]);
  const lost = await app.work("lost-work");
  await app.report(lost, available);
  const before = await app.reaches("Available", "AllWorkAreAvailable");

  const match = ({ method, path }) => method === "POST" && path.endsWith("/works");
  proxy.inject({ type: "status", code: 403 }, { match, times: 3 });
  await hub.client.delete(Work, lost.metadata);

  const { metadata } = await app.work(
    "lost-work",
    (work) => work.metadata.uid !== lost.metadata.uid,
  );
  expect(metadata.annotations[WORK_ANNOTATIONS.abandon]).toBe("true");
  expect(await app.reaches("Available", "AllWorkAreAvailable")).toEqual(before);
});

test("label values are those that the binding pins, and a change of them is a new generation", async () => {
  const app = await placed({ name: "zones" });
  const rules = [rule(everywhere, add("/data/zone", "${MEMBER-CLUSTER-LABEL-KEY-zone}"))];
  const release = await app.release(
    [configMap("z")],
    [override("zone", named("ConfigMap", "z"), rules)],
  );
  await app.bind(release, { zone: "b" });
  const work = await app.work("zones-work");
  expect(manifestsOf(work)[0].data).toEqual({ zone: "b" });
  await app.report(work, available);
  const before = await app.reaches("Available", "AllWorkAreAvailable");

  await app.bind(release, { zone: "c" });
  expect(manifestsOf(await app.work("zones-work", atGeneration(2)))[0].data).toEqual({ zone: "c" });

  await app.bind(release, {});
  const failed = await app.reaches("Overridden", "OverriddenFailed");
  expect(failed.metadata.generation).toBe(before.metadata.generation + 2);
  expect(failed.status.conditions.at(-1).message).toBe(
    "ResourceOverride shop/zone: spec.policy.overrideRules[0] on ConfigMap shop/z: cluster east has no label zone",
  );
  expect((await app.work("zones-work")).metadata.generation).toBe(2);
});

test("a missing snapshot part changes no Work, and its return is noticed", async () => {
  const app = await placed({ name: "parts" });
  const large = (fill: string) =>
    ["a", "b"].map((name) => configMap(name, { x: fill.repeat(500_000) }));
  await app.run(large("x"));
  await app.work("parts-0");

  const release = await app.release(large("y"));
  const { ResourceSnapshot } = scopeOf({ name: "parts" });
  await hub.client.delete(ResourceSnapshot, "parts-1-0");
  await app.bind(release);
  await app.reaches("WorkSynchronized", "SyncWorkFailed");
  expect((await app.works()).map(({ metadata }) => metadata.generation)).toEqual([1, 1]);

  await hub.client.create(ResourceSnapshot, release.snapshots[1]);
  await app.work("parts-0", atGeneration(2));
});

test("an envelope's Work goes only after the others have taken its objects over", async () => {
  const app = await placed({ name: "moves", namespace: "shop" });
  await app.run([envelope("box", "shop", configMap("a"))]);
  await eventually(async () => expect(await app.works()).toHaveLength(2));
  const [main, boxed] = await app.works();
  expect(manifestsOf(main)).toEqual([]);
  expect(manifestsOf(boxed)).toEqual([configMap("a")]);
  expect(boxed.metadata.name).toMatch(/^shop\.moves-work-envelope-[0-9a-f]{16}$/);
  expect(boxed.metadata.labels).toMatchObject({
    [FleetLabel.placementNamespace]: "shop",
    [FleetLabel.envelopeKind]: "ResourceEnvelope",
    [FleetLabel.envelopeName]: "box",
  });
  expect(boxed.metadata.annotations[WORK_ANNOTATIONS.set]).toMatch(/^2\//);

  await app.run([configMap("a")]);
  await app.reaches("Applied", "ApplyPending");
  expect(await app.works()).toHaveLength(2);

  await app.report(await app.work("shop.moves-work", atGeneration(2)), available);
  await hub.waitForGone(Work, boxed.metadata);
});

test("a ResourcePlacement's envelope cannot carry a cluster-scoped object", async () => {
  const app = await placed({ name: "escape", namespace: "shop" });
  const role = {
    apiVersion: "rbac.authorization.k8s.io/v1",
    kind: "ClusterRole",
    metadata: { name: "wide", namespace: "shop" },
  };
  await app.run([envelope("box", "shop", role)]);
  const { status } = await app.reaches("WorkSynchronized", "SyncWorkFailed");
  expect(status.conditions.at(-1).message).toBe(
    'ResourceEnvelope shop/box: the ClusterRole at data["0.yaml"] is cluster-scoped',
  );
  expect(await app.works()).toEqual([]);
});

test("a Work with the same name from another placement is left alone", async () => {
  const owner = await placed({ name: "shop.twin" });
  await owner.run([configMap("owners")]);
  await owner.work("shop.twin-work");

  const rival = await placed({ name: "twin", namespace: "shop" });
  await rival.run([configMap("rivals")]);
  await rival.reaches("WorkSynchronized", "SyncWorkFailed");
  expect(manifestsOf(await owner.work("shop.twin-work"))).toEqual([configMap("owners")]);
});

test("ReportDiff reports differences in place of Applied and Available", async () => {
  const spec = { strategy: { applyStrategy: { type: "ReportDiff" } } };
  const app = await placed({ name: "diffs" }, { spec });
  await app.run([configMap("a")]);
  const work = await app.work("diffs-work");
  expect(work.spec.applyStrategy.type).toBe("ReportDiff");
  const observedDiffs = [{ path: "/data/a", valueInMember: "1" }];
  const diffDetails = {
    observationTime: timestamp(),
    firstDiffedObservedTime: timestamp(),
    observedDiffs,
  };
  const identifier = { ordinal: 0, version: "v1", kind: "ConfigMap", name: "a" };
  await app.report(
    work,
    [["DiffReported", true, "AllManifestsDiffReported"]],
    [{ identifier, diffDetails }],
  );

  const { status } = await app.reaches("DiffReported", "AllWorkHaveDiffReported");
  expect(status.conditions.map(({ type }) => type)).not.toContain("Applied");
  expect(status.diffedPlacements).toMatchObject([{ name: "a", observedDiffs }]);
});

test("Work carries the policy of its placement, or of that one's namespace", async () => {
  const ref = { name: "governed", namespace: "ruled" };
  await hub.client.create(Namespace, { metadata: { name: "ruled" } });
  const app = await placed(ref);
  await app.run([]);
  const hasPolicy = (policy) =>
    app.work(
      "ruled.governed-work",
      (work) => work.metadata.annotations[WORK_ANNOTATIONS.policy] === policy,
    );
  const setting = (value) => ({ metadata: { annotations: { [WORK_ANNOTATIONS.policy]: value } } });

  await hasPolicy(undefined);
  await hub.client.patch(Namespace, "ruled", setting("detach-on-delete"));
  await hasPolicy("detach-on-delete");
  await hub.client.patch(scopeOf(ref).Placement, ref, setting("mangae"));
  await hasPolicy("skip");
  await hub.client.patch(scopeOf(ref).Placement, ref, setting("manage"));
  expect((await hasPolicy(undefined)).metadata.generation).toBe(1);
});

test.for([
  { name: "dropped", policy: "Abandon", gone: "nothing", abandons: false },
  { name: "deleted", policy: "Delete", gone: "placement", abandons: false },
  { name: "abandoned", policy: "Abandon", gone: "placement", abandons: true },
  { name: "left", policy: "Delete", gone: "cluster", abandons: true },
])("deleting a binding under $policy, with $gone gone, abandons: $abandons", async (given) => {
  const { name, policy, gone, abandons } = given;
  const { Placement, Binding } = scopeOf({ name });
  await join(name);
  const spec = { strategy: { deleteStrategy: { propagationPolicy: policy } } };
  const app = await placed({ name }, { cluster: name, spec });
  await app.run([configMap("a")]);
  const work = await holdDeletion(await app.work(`${name}-work`));

  if (gone === "placement") await hub.client.delete(Placement, name);
  if (gone === "cluster") await hub.client.delete(MemberCluster, name);
  await hub.client.delete(Binding, app.bindingRef);

  const { metadata } = await app.work(`${name}-work`, isDeleting);
  expect(metadata.annotations[WORK_ANNOTATIONS.abandon] === "true").toBe(abandons);
  await hub.client.patch(Work, work.metadata, { metadata: { finalizers: null } });
  await hub.waitForGone(Binding, app.bindingRef);
});
