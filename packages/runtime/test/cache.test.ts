import { eventually, startFaultProxy } from "@keelson/testing";
import { test } from "@keelson/testing/vitest";
import { ConfigMap } from "@keelson/types/builtin";
import { beforeEach, expect } from "vitest";
import { controller } from "../src/index.ts";
import { startManager, Widget, widget } from "./support.ts";

beforeEach(({ cluster }) => cluster.install(Widget));

const ofConfigMaps = ({ path }) => path.includes("/configmaps");
const map = (name, v, labels = {}) => ({ metadata: { name, labels }, data: { v } });

/** Watches ConfigMaps through a fault proxy, and lends out a reconcile's context. */
async function observe(cluster, source = {}, prepare = (_proxy) => {}) {
  const proxy = await startFaultProxy(cluster.plane);
  prepare(proxy);
  const events = [];
  const note =
    (type) =>
    ({ object }) =>
      events.push(`${type} ${object.metadata.name}=${object.data.v}`);
  const handler = { create: note("create"), update: note("update"), delete: note("delete") };
  const lent = Promise.withResolvers();
  const observer = controller("observer")
    .for(Widget)
    .watches(ConfigMap, { ...source, handler })
    .reconcile((_, context) => lent.resolve(context));
  await cluster.create(Widget, widget("a"));
  const manager = await startManager(proxy.client, [observer], { namespace: cluster.namespace });
  const { cache, client } = await lent.promise;
  await eventually(() => proxy.watches.some(ofConfigMaps));
  const contents = () =>
    cache.list(ConfigMap).map(({ metadata, data }) => `${metadata.name}=${data.v}`);
  const stop = () => manager.stop().then(() => proxy.stop());
  return { proxy, events, client, contents, [Symbol.asyncDispose]: stop };
}

// etcd before 3.5.13 cannot stream lists. tooling/dev installs a newer one where it can.
test("starts from a streaming list", async ({ cluster, skip }) => {
  await cluster.create(ConfigMap, map("one", "1"));
  const probe = cluster
    .watch(ConfigMap, { namespace: cluster.namespace, sendInitialEvents: true })
    [Symbol.asyncIterator]();
  const canStream = await probe.next().then(
    () => true,
    () => false,
  );
  await probe.return();
  skip(!canStream && !process.env.CI, "this etcd is too old for streaming lists");

  await using seen = await observe(cluster);
  expect(seen.contents()).toEqual(["one=1"]);
  expect(
    seen.proxy.requests.filter(ofConfigMaps).map(({ query }) => query.sendInitialEvents),
  ).toEqual(["true"]);
});

test("falls back to pages when the server refuses to stream", async ({ cluster }) => {
  await Promise.all(
    Array.from({ length: 501 }, (_, index) => cluster.create(ConfigMap, map(`n${index}`, "1"))),
  );
  const refuseStreams = (proxy) =>
    proxy.inject(
      { type: "status", code: 422 },
      { match: ({ query }) => "sendInitialEvents" in query, times: Infinity },
    );
  await using seen = await observe(cluster, {}, refuseStreams);
  expect(seen.contents()).toHaveLength(501);
  expect(seen.proxy.requests.filter(({ query }) => "continue" in query)).toHaveLength(1);
  await cluster.delete(ConfigMap, "n7");
  await eventually(() => expect(seen.events).toContain("delete n7=1"));
});

test("a relist reports missed deletes, and a new uid as a delete and a create", async ({
  cluster,
}) => {
  for (const name of ["gone", "reborn", "edited", "same"])
    await cluster.create(ConfigMap, map(name, "1"));
  await using seen = await observe(cluster);
  seen.events.length = 0;
  seen.proxy.stallWatches(ofConfigMaps);
  await cluster.delete(ConfigMap, "gone");
  await cluster.delete(ConfigMap, "reborn");
  await cluster.create(ConfigMap, map("reborn", "2"));
  await cluster.patch(ConfigMap, "edited", { data: { v: "2" } });
  seen.proxy.inject({ type: "status", code: 410 }, { match: ofConfigMaps });
  seen.proxy.dropConnections();
  await eventually(() => expect(seen.contents()).toEqual(["edited=2", "reborn=2", "same=1"]));
  expect(seen.events.toSorted()).toEqual([
    "create reborn=2",
    "delete gone=1",
    "delete reborn=1",
    "update edited=2",
  ]);
});

test("a 410 inside the stream leads to a new list", async ({ cluster }) => {
  await using seen = await observe(cluster);
  seen.proxy.expireWatches(ofConfigMaps);
  await cluster.create(ConfigMap, map("late", "1"));
  await eventually(() => expect(seen.events).toEqual(["create late=1"]));
});

test("a stalled watch is noticed when a write gets no echo", async ({ cluster }) => {
  await using seen = await observe(cluster);
  seen.proxy.stallWatches(ofConfigMaps);
  await cluster.create(ConfigMap, map("theirs", "1"));
  await seen.client.create(ConfigMap, map("ours", "1"));
  await eventually(() => expect(seen.events).toEqual(["create theirs=1", "create ours=1"]));
});

test("reads show own writes before the watch does, and no foreign event is skipped", async ({
  cluster,
}) => {
  const ours = { ours: "yes" };
  for (const name of ["edited", "deleted", "disowned", "reborn"])
    await cluster.create(ConfigMap, map(name, "1", ours));
  await cluster.create(ConfigMap, {
    ...map("held", "1"),
    metadata: { name: "held", labels: ours, finalizers: ["example.com/hold"] },
  });
  await using seen = await observe(cluster, { labelSelector: "ours" });
  const { client } = seen;
  seen.events.length = 0;
  const stall = seen.proxy.inject(
    { type: "stall" },
    { match: ({ isWatch }) => isWatch, times: Infinity },
  );
  seen.proxy.stallWatches(ofConfigMaps);

  await cluster.patch(ConfigMap, "edited", { data: { v: "foreign" } });
  await client.patch(ConfigMap, "edited", { data: { v: "2" } });
  await client.create(ConfigMap, map("created", "1", ours));
  await client.create(ConfigMap, map("dry", "1", ours), { dryRun: true });
  await client.create(ConfigMap, map("unselected", "1"));
  await client.patch(ConfigMap, "disowned", { metadata: { labels: null } });
  await client.delete(ConfigMap, "deleted");
  await client.delete(ConfigMap, "reborn");
  await client.create(ConfigMap, map("reborn", "2", ours));
  await client.delete(ConfigMap, "held");
  expect(seen.contents()).toContain("held=1");
  await client.patch(ConfigMap, "held", { metadata: { finalizers: null } });
  const expected = ["created=1", "edited=2", "reborn=2"];
  expect(seen.contents()).toEqual(expected);
  expect(seen.events).toEqual([]);

  // The watch resumes and replays it all. No read on the way may go back in time.
  const push = seen.events.push.bind(seen.events);
  const views = new Set();
  seen.events.push = (event) => (views.add(seen.contents().join()), push(event));
  stall.clear();
  seen.proxy.dropConnections();
  await eventually(() => expect(seen.events.at(-1)).toBe("delete held=1"));
  expect([...views]).toEqual([expected.join()]);
  expect(seen.events.slice(0, 3)).toEqual([
    "update edited=foreign",
    "update edited=2",
    "create created=1",
  ]);

  await cluster.create(ConfigMap, map("deleted", "again", ours));
  await eventually(() => expect(seen.contents()).toContain("deleted=again"));
});
