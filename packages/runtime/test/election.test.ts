import { eventually, startFaultProxy } from "@keelson/testing";
import { test } from "@keelson/testing/vitest";
import { ConfigMap, Lease } from "@keelson/types/builtin";
import { beforeEach, expect } from "vitest";
import { controller, LeaseLostError } from "../src/index.ts";
import { startManager, Widget, widget } from "./support.ts";

beforeEach(({ cluster }) => cluster.install(Widget));

/** A replica that signs the status of what it reconciles. */
function replica(
  cluster,
  name,
  {
    client = cluster.client,
    during = async (..._given) => {},
    forget = (_ref) => {},
    ...election
  } = {},
) {
  const { namespace } = cluster;
  const signing = controller("signing", { replicas: "sharded" })
    .for(Widget, { predicate: ({ old, object }) => old?.spec.text !== object.spec.text })
    .onForget(forget)
    .reconcile(async (object, context) => {
      await during(object, context);
      context.status.set({ seen: name });
    });
  const leaderElection = {
    name: "lock",
    namespace,
    leaseMs: 60_000,
    renewDeadlineMs: 50_000,
    retryMs: 100,
    ...election,
  };
  return startManager(client, [signing], { namespace, leaderElection });
}

const signedBy = (name) => (object) => object.status?.seen === name;
const signatures = async (cluster) => {
  const { items } = await cluster.list(Widget, { namespace: cluster.namespace });
  return new Set(items.map(({ status }) => status?.seen));
};

test("only the leader works, and a standby takes over as soon as it stops", async ({ cluster }) => {
  const leader = await replica(cluster, "first");
  const standbyRuns = [];
  await using _ = await replica(cluster, "second", {
    during: async (object) => void standbyRuns.push(object),
  });
  await cluster.create(Widget, widget("a"));
  await cluster.waitFor(Widget, "a", signedBy("first"));
  expect(standbyRuns).toEqual([]);
  await leader.stop();
  await cluster.waitFor(Widget, "a", signedBy("second"));
  expect((await cluster.get(Lease, "lock")).spec.leaseTransitions).toBe(1);
});

test("a replica whose lease has run out starts no write", async ({ cluster }) => {
  await using proxy = await startFaultProxy(cluster.plane);
  const entered = Promise.withResolvers();
  const gate = Promise.withResolvers();
  const outcome = Promise.withResolvers();
  const during = async (_, { client }) => {
    entered.resolve();
    await gate.promise;
    outcome.resolve(
      await client.create(ConfigMap, { metadata: { name: "late" } }).catch((error) => error),
    );
  };
  await using _first = await replica(cluster, "first", {
    client: proxy.client,
    during,
    leaseMs: 3000,
    renewDeadlineMs: 2500,
  });
  await cluster.create(Widget, widget("a"));
  await entered.promise;
  proxy.inject(
    { type: "stall" },
    { match: ({ path }) => path.includes("/leases"), times: Infinity },
  );
  await using _second = await replica(cluster, "second");
  await cluster.waitFor(Widget, "a", signedBy("second"));
  gate.resolve();
  expect(await outcome.promise).toBeInstanceOf(LeaseLostError);
  expect(await cluster.find(ConfigMap, "late")).toBeUndefined();
});

test("a holder is timed by its renewals, whatever its clock says", async ({ cluster }) => {
  const spec = {
    holderIdentity: "other",
    leaseDurationSeconds: 1,
    renewTime: "2999-01-01T00:00:00.000000Z",
  };
  await cluster.create(Lease, { metadata: { name: "lock" }, spec });
  await cluster.create(Widget, widget("a"));
  await using _ = await replica(cluster, "first");
  await cluster.waitFor(Widget, "a", signedBy("first"));
});

test("shards rebalance, and a key moves only after its run has ended", async ({ cluster }) => {
  const names = Array.from({ length: 24 }, (_, index) => `w${index}`);
  const gate = Promise.withResolvers();
  const running = new Set();
  const overlaps = [];
  const during = async ({ metadata: { name } }) => {
    if (running.has(name)) overlaps.push(name);
    running.add(name);
    await gate.promise;
    running.delete(name);
  };
  for (const name of names) await cluster.create(Widget, widget(name));
  await using _first = await replica(cluster, "first", { shards: 4, during });
  await eventually(() => running.size === 8);
  const second = await replica(cluster, "second", { shards: 4, during });
  // By the time of a few more renewals, each replica has seen the other and had its chance to err.
  const versions = new Set();
  await eventually(
    async () => versions.add((await cluster.get(Lease, "lock")).metadata.resourceVersion).size > 4,
  );
  gate.resolve();
  await eventually(async () =>
    expect(await signatures(cluster)).toEqual(new Set(["first", "second"])),
  );
  expect(overlaps).toEqual([]);

  await second.stop();
  await eventually(async () => expect(await signatures(cluster)).toEqual(new Set(["first"])));
});

test("a replica forgets objects that are deleted, or that move to another", async ({ cluster }) => {
  const kept = new Set();
  for (let index = 0; index < 12; index++) await cluster.create(Widget, widget(`w${index}`));
  await using _first = await replica(cluster, "first", {
    shards: 2,
    during: async ({ metadata }) => void kept.add(metadata.name),
    forget: ({ name }) => void kept.delete(name),
  });
  await eventually(() => kept.size === 12);
  await cluster.delete(Widget, "w0");
  await eventually(() => !kept.has("w0"));

  await using _second = await replica(cluster, "second", { shards: 2 });

  await eventually(async () => {
    const { items } = await cluster.list(Widget, { namespace: cluster.namespace });
    const own = items.filter(signedBy("first")).map(({ metadata }) => metadata.name);
    expect(own.length).toBeLessThan(11);
    expect(kept).toEqual(new Set(own));
  });
});

test.for([0, 3])(
  "a replica with %i shards waits until those with 2 have gone",
  async (shards, { cluster }) => {
    const first = await replica(cluster, "first", { shards: 2 });
    const newcomerRuns = [];
    await using _ = await replica(cluster, "second", {
      shards,
      during: async (object) => void newcomerRuns.push(object),
    });
    for (const name of ["a", "b", "c", "d"]) await cluster.create(Widget, widget(name));
    await eventually(async () => expect(await signatures(cluster)).toEqual(new Set(["first"])));
    expect(newcomerRuns).toEqual([]);
    await first.stop();
    await eventually(async () => expect(await signatures(cluster)).toEqual(new Set(["second"])));
  },
);
