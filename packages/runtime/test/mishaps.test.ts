import { writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import { eventually, startFaultProxy } from "@keelson/testing";
import { test } from "@keelson/testing/vitest";
import { ConfigMap } from "@keelson/types/builtin";
import { defineResource, freeForm } from "@keelson/types/schema";
import { beforeEach, expect } from "vitest";
import { controller, createLogger, createManager, mapConcurrently } from "../src/index.ts";
import { drain, startManager, Widget, widget } from "./support.ts";

beforeEach(({ cluster }) => cluster.install(Widget));

const ofConfigMaps = ({ path }) => path.includes("/configmaps");
const widgets = (options) => controller("widgets", options).for(Widget);
const start = ({ client, namespace }, built, options) =>
  startManager(client, [built], { namespace, ...options });

test("a status write that the server ignores does not hide an edit made during the run", async ({
  cluster,
}) => {
  const texts = [];
  const editing = widgets().reconcile(async ({ metadata, spec }, { cache, status }) => {
    texts.push(spec.text);
    if (spec.text !== "old") return;
    await cluster.patch(Widget, metadata, { spec: { text: "new" } });
    await eventually(() => expect(cache.get(Widget, "a").spec.text).toBe("new"));
    status.set({ seen: null }); // which the server drops
  });
  const created = await cluster.create(Widget, widget("a", { text: "old" }));
  await cluster.replace(Widget, { ...created, status: {} }, { subresource: "status" });
  await using _ = await start(cluster, editing);
  await eventually(() => expect(texts).toEqual(["old", "new"]));
});

test("a child that came and went while its watch was down is made again", async ({ cluster }) => {
  await using proxy = await startFaultProxy(cluster.plane);
  const parent = widgets()
    .owns(ConfigMap)
    .reconcile(async (_, { apply, status }) => {
      await apply(ConfigMap, { metadata: { name: "c" } });
      status.ready();
    });
  await using _ = await start({ client: proxy.client, namespace: cluster.namespace }, parent);
  await eventually(() => proxy.watches.some(ofConfigMaps));
  proxy.stallWatches(ofConfigMaps);
  await cluster.create(Widget, widget("a"));
  await cluster.waitFor(Widget, "a", ({ status }) => status !== undefined);
  const { uid } = (await cluster.get(ConfigMap, "c")).metadata;
  await cluster.delete(ConfigMap, "c");
  proxy.inject({ type: "status", code: 410 }, { match: ofConfigMaps });
  proxy.dropConnections();
  await cluster.waitFor(ConfigMap, "c", ({ metadata }) => metadata.uid !== uid);
});

test("the late answer to a delete does not hide the next object of that name", async ({
  cluster,
}) => {
  const lent = Promise.withResolvers();
  const reader = widgets()
    .reads(ConfigMap)
    .reconcile((_, { cache }) => lent.resolve(cache));
  await cluster.create(Widget, widget("a"));
  await cluster.create(ConfigMap, { metadata: { name: "c" } });
  await using manager = await start(cluster, reader);
  const cache = await lent.promise;

  const answers = [];
  await cluster.client
    .with({ namespace: cluster.namespace, afterWrite: (write) => answers.push(write) })
    .delete(ConfigMap, "c");
  await cluster.create(ConfigMap, { metadata: { name: "c" }, data: { v: "next" } });
  await eventually(() => expect(cache.get(ConfigMap, "c")?.data).toEqual({ v: "next" }));
  manager.cluster.informers.recordWrite(answers[0]);
  expect(cache.get(ConfigMap, "c")?.data).toEqual({ v: "next" });
});

test("children are found when their kind is also declared with another selector", async ({
  cluster,
}) => {
  const parent = widgets()
    .reads(ConfigMap, { labelSelector: "settings" })
    .owns(ConfigMap)
    .reconcile(async ({ spec }, { apply, prune }) => {
      await apply(ConfigMap, { metadata: { name: spec.text } });
      await prune(ConfigMap);
    });
  await using _ = await start(cluster, parent);
  await cluster.create(Widget, widget("a", { text: "first" }));
  await cluster.waitFor(ConfigMap, "first");
  await cluster.patch(Widget, "a", { spec: { text: "second" } });
  await cluster.waitForGone(ConfigMap, "first");
});

test("a child that is cached as metadata is merged with the whole object", async ({ cluster }) => {
  const parent = widgets()
    .owns(ConfigMap, { metadataOnly: true })
    .reconcile(async ({ spec }, { apply }) => {
      await apply(ConfigMap, { metadata: { name: "c" }, data: { [spec.text]: "" } });
    });
  await using _ = await start(cluster, parent);
  await cluster.create(Widget, widget("a", { text: "first" }));
  await cluster.waitFor(ConfigMap, "c");
  await cluster.patch(Widget, "a", { spec: { text: "second" } });
  const { data } = await cluster.waitFor(ConfigMap, "c", (child) => "second" in child.data);
  expect(data).toEqual({ second: "" });
});

test("one follower's failing predicate keeps no other asleep", async ({ cluster }) => {
  const runs = [];
  const follower = widgets({ concurrency: 1 }).reconcile(async ({ metadata }, { follow }) => {
    const predicate = ({ object }) => metadata.name === "sound" || object.no.such.field;
    const followed = await follow(ConfigMap, { predicate });
    runs.push(`${metadata.name} ${followed.get("c") ? "found" : "missed"}`);
  });
  await using _ = await start(cluster, follower);
  for (const name of ["broken", "sound"]) await cluster.create(Widget, widget(name));
  await eventually(() => expect(runs).toContain("sound missed"));
  await cluster.create(ConfigMap, { metadata: { name: "c" } });
  await eventually(() => expect(runs).toContain("sound found"));
});

test("a shard key that throws stops only its own object", async ({ cluster }) => {
  const runs = [];
  const shardKey = ({ metadata, spec }) => (metadata.name === "a" ? spec.no.such.field : "");
  const sharded = widgets({ replicas: "sharded", shardKey }).reconcile(
    ({ metadata }) => void runs.push(metadata.name),
  );
  const leaderElection = { name: "keys", namespace: cluster.namespace, shards: 1 };
  await using _ = await start(cluster, sharded, { leaderElection });
  await cluster.create(Widget, widget("a"));
  expect(await drain(cluster, runs)).toEqual([]);
});

test("an object that nests as deeply as the server allows is reconciled", async ({ cluster }) => {
  const Blob = defineResource({
    group: Widget.group,
    version: "v1",
    kind: "Blob",
    spec: freeForm(),
  });
  const nested = `{"a":${"[".repeat(9900)}${"]".repeat(9900)}}`;
  await cluster.install(Blob);
  const file = join(dirname(cluster.kubeconfig), "deep.json");
  const head = `"apiVersion":"${Blob.apiVersion}","kind":"Blob","metadata":{"name":"deep"}`;
  await writeFile(file, `{${head},"spec":${nested}}`);
  const path = `/apis/${Blob.apiVersion}/namespaces/${cluster.namespace}/blobs`;
  await cluster.plane.kubectl("create", "--raw", path, "-f", file);
  const runs = [];
  const blobs = controller("blobs")
    .for(Blob)
    .reconcile(({ metadata }) => void runs.push(metadata.name));
  await using _ = await start(cluster, blobs);
  await eventually(() => expect(runs).toEqual(["deep"]));
});

test("a stop during the start also stops the service that was starting", async ({ cluster }) => {
  const [entered, proceed] = [Promise.withResolvers(), Promise.withResolvers()];
  let isRunning = false;
  const service = {
    async start() {
      entered.resolve();
      await proceed.promise;
      isRunning = true;
    },
    stop: async () => void (isRunning = false),
  };
  const { client } = cluster;
  const manager = createManager({ client, services: [service], log: createLogger("silent") });
  const started = manager.start().catch((error) => error.message);
  await entered.promise;
  const stopped = manager.stop();
  setImmediate(proceed.resolve);
  await stopped;
  expect(await started).toBe("the manager was stopped");
  expect(isRunning).toBe(false);
});

test("a controller with an invalid selector leaves no watch behind", async ({ cluster }) => {
  await using proxy = await startFaultProxy(cluster.plane);
  await using manager = await startManager(proxy.client, [], { namespace: cluster.namespace });
  const invalid = controller("invalid").for(ConfigMap).reads(Widget, { labelSelector: "a b" });
  expect(() => manager.add(invalid.reconcile(() => {}))).toThrow("not a valid label key");
  await manager.add(widgets().reconcile(() => {})).ready;
  await eventually(() => expect(proxy.watches.filter(ofConfigMaps)).toEqual([]));
});

test("a large cache reaches its handlers in slices, and the key they lead to runs once after", async ({
  cluster,
}) => {
  const names = Array.from({ length: 600 }, (_, index) => `c${index}`);
  await mapConcurrently(names, (name) => cluster.create(ConfigMap, { metadata: { name } }));
  await cluster.create(Widget, widget("a"));
  const shown = [];
  const runs = [];
  let shownAtNextTurn;
  const create = ({ object: { metadata } }, queue) => {
    if (shown.push(metadata.name) === 1) setImmediate(() => (shownAtNextTurn = shown.length));
    queue.add({ name: "a", namespace: metadata.namespace });
  };
  const counting = widgets()
    .watches(ConfigMap, { handler: { create } })
    .reconcile(
      ({ metadata: { name } }) => void runs.push(name === "a" ? `after ${shown.length}` : name),
    );
  await using _ = await start(cluster, counting);
  await eventually(() => expect(runs).not.toEqual([]));
  expect(await drain(cluster, runs)).toEqual(["after 600"]);
  expect(shownAtNextTurn).toBeLessThan(600);
});
