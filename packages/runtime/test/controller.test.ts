import { eventually } from "@keelson/testing";
import { test } from "@keelson/testing/vitest";
import { findCondition } from "@keelson/types";
import { ConfigMap, Event, Secret } from "@keelson/types/builtin";
import { pino } from "pino";
import { beforeEach, expect } from "vitest";
import { controller, defineIndex, generationChanged, TerminalError } from "../src/index.ts";
import { drain, startManager, Widget, widget } from "./support.ts";

beforeEach(({ cluster }) => cluster.install(Widget));

const widgets = ({ namespace }, options = {}, source = {}) =>
  controller("widgets", options).for(Widget, { namespace, ...source });

const mirror = (cluster, runs = [], options = {}) =>
  widgets(cluster, { concurrency: 1 })
    .owns(ConfigMap, { namespace: cluster.namespace, ...options })
    .reconcile(async ({ metadata: { name }, spec }, { apply, prune, status }) => {
      runs.push(name);
      if (name.startsWith("marker-")) return;
      await apply(ConfigMap, {
        metadata: { name: spec.source ?? name },
        data: { text: spec.text },
      });
      await prune(ConfigMap);
      status.set({ seen: spec.text });
      status.ready();
    });

const seen = (text) => (object) => object.status?.seen === text;

test("one run makes a child and a status, and neither write wakes it", async ({ cluster }) => {
  const runs = [];
  await using _ = await startManager(cluster.client, [mirror(cluster, runs)]);
  await cluster.create(Widget, widget("a", { text: "hello" }));
  const owner = await cluster.waitFor(Widget, "a", seen("hello"));
  const child = await cluster.get(ConfigMap, "a");
  expect(child.metadata.ownerReferences).toMatchObject([
    { uid: owner.metadata.uid, controller: true },
  ]);
  expect(findCondition(owner, "Ready")).toMatchObject({ status: "True", observedGeneration: 1 });
  expect(await drain(cluster, runs)).toEqual(["a"]);
});

test("a restart writes nothing", async ({ cluster }) => {
  await cluster.create(Widget, widget("a", { text: "hello" }));
  const first = await startManager(cluster.client, [mirror(cluster)]);
  await cluster.waitFor(Widget, "a", seen("hello"));
  await first.stop();

  const runs = [];
  const methods = [];
  const client = cluster.client.with({ onResponse: ({ method }) => methods.push(method) });
  const second = await startManager(client, [mirror(cluster, runs)]);
  await eventually(() => expect(runs).toEqual(["a"]));
  await second.stop();
  expect(new Set(methods)).toEqual(new Set(["GET"]));
});

test("repairs drift, keeps foreign fields, restores and prunes children", async ({ cluster }) => {
  await using _ = await startManager(cluster.client, [mirror(cluster)]);
  await cluster.create(Widget, widget("a", { text: "hello" }));
  const original = await cluster.waitFor(ConfigMap, "a");
  await cluster.patch(ConfigMap, "a", { data: { text: "drift", theirs: "kept" } });
  const repaired = await cluster.waitFor(ConfigMap, "a", ({ data }) => data.text === "hello");
  expect(repaired.data.theirs).toBe("kept");

  await cluster.delete(ConfigMap, "a");
  await cluster.waitFor(ConfigMap, "a", ({ metadata }) => metadata.uid !== original.metadata.uid);
  await cluster.patch(Widget, "a", { spec: { source: "b" } });
  await cluster.waitFor(ConfigMap, "b");
  await cluster.waitForGone(ConfigMap, "a");
});

test("leaves a stranger's object alone, even one that its selector hides", async ({ cluster }) => {
  await cluster.create(ConfigMap, { metadata: { name: "a" }, data: { text: "theirs" } });
  await cluster.create(Widget, widget("a", { text: "ours" }));
  const lines = [];
  const log = pino({}, { write: (line) => lines.push(JSON.parse(line)) });
  await using _ = await startManager(
    cluster.client,
    [mirror(cluster, [], { labelSelector: "ours" })],
    { log },
  );
  await eventually(() =>
    expect(lines[0]).toMatchObject({
      object: `${cluster.namespace}/a`,
      because: "start",
      msg: expect.stringContaining("already exists and has no owner"),
    }),
  );
  expect((await cluster.get(ConfigMap, "a")).data).toEqual({ text: "theirs" });
});

test("logs why a reconcile ran", async ({ cluster }) => {
  const causes = [];
  const log = pino({ level: "debug" }, { write: (line) => causes.push(JSON.parse(line).because) });
  await using _ = await startManager(cluster.client, [mirror(cluster)], { log });
  await cluster.create(Widget, widget("a"));
  await cluster.waitFor(Widget, "a", seen(""));
  await cluster.delete(ConfigMap, "a");
  await eventually(() => expect(causes).toContain(`delete of ConfigMap ${cluster.namespace}/a`));
});

test("retries an error with its status written, but not a terminal one", async ({ cluster }) => {
  const runs = [];
  const failing = widgets(cluster).reconcile(({ metadata: { name } }, { status }) => {
    runs.push(name);
    if (name === "terminal")
      throw new TerminalError("spec.text is nonsense", { reason: "Nonsense" });
    if (name !== "flaky") return;
    const attempt = runs.filter((run) => run === name).length;
    status.set({ seen: `${status.current.seen ?? ""}${attempt}` });
    if (attempt < 4) throw new Error("not yet");
  });
  await using _ = await startManager(cluster.client, [failing]);
  await cluster.create(Widget, widget("terminal"));
  const stuck = await cluster.waitFor(Widget, "terminal", (object) => object.status !== undefined);
  await cluster.create(Widget, widget("flaky"));
  await cluster.waitFor(Widget, "flaky", seen("1234"));
  expect(findCondition(stuck, "Ready")).toMatchObject({ status: "False", reason: "Nonsense" });
  expect((await drain(cluster, runs)).filter((run) => run === "terminal")).toHaveLength(1);
});

test("a timeout aborts the run, and its status is still written", async ({ cluster }) => {
  const slow = widgets(cluster, { timeoutMs: 20 }).reconcile(async (_, { signal, status }) => {
    await new Promise((resolve) => signal.addEventListener("abort", resolve));
    status.set({ seen: signal.reason.name });
    signal.throwIfAborted();
  });
  await using _ = await startManager(cluster.client, [slow]);
  await cluster.create(Widget, widget("a"));
  await cluster.waitFor(Widget, "a", seen("TimeoutError"));
});

test("requeueAfter runs again with no event", async ({ cluster }) => {
  let count = 0;
  const ticking = widgets(cluster).reconcile((_, { requeueAfter }) => {
    if (++count < 3) requeueAfter(1);
  });
  await using _ = await startManager(cluster.client, [ticking]);
  await cluster.create(Widget, widget("a"));
  await eventually(() => expect(count).toBe(3));
});

test("a stuck object holds one worker, and the others go on", async ({ cluster }) => {
  const gate = Promise.withResolvers();
  const runs = [];
  const gated = widgets(cluster, { concurrency: 2 }).reconcile(async ({ metadata: { name } }) => {
    runs.push(name);
    if (name === "stuck") await gate.promise;
  });
  await using _ = await startManager(cluster.client, [gated]);
  await cluster.create(Widget, widget("stuck"));
  await drain(cluster, runs);
  for (const text of ["1", "2"]) await cluster.patch(Widget, "stuck", { spec: { text } });
  expect(await drain(cluster, runs)).toEqual(["stuck"]);
  gate.resolve();
  await eventually(async () => expect(await drain(cluster, runs)).toEqual(["stuck", "stuck"]));
});

test("a finalizer is on before the first reconcile, and holds until clean-up succeeds", async ({
  cluster,
}) => {
  const log = [];
  const finalizing = widgets(cluster, {}, { predicate: () => true })
    .finalize(
      "example.com/clean",
      ({ spec }) => log.push("finalize") > 0 && spec.text === "clean",
      {
        when: ({ spec }) => spec.source === undefined,
      },
    )
    .onGone(({ name }) => void log.push(`gone ${name}`))
    .reconcile(({ metadata }) => void log.push(`reconcile ${metadata.finalizers?.join()}`));
  await using _ = await startManager(cluster.client, [finalizing]);
  await cluster.create(Widget, widget("a", {}, { finalizers: ["example.com/theirs"] }));
  await eventually(() => expect(log).toEqual(["reconcile example.com/theirs,example.com/clean"]));
  await cluster.delete(Widget, "a");
  await eventually(() => expect(log).toContain("finalize"));
  expect((await cluster.get(Widget, "a")).metadata.finalizers).toHaveLength(2);
  await cluster.patch(Widget, "a", { spec: { text: "clean" } });
  await cluster.waitFor(
    Widget,
    "a",
    ({ metadata }) => metadata.finalizers.join() === "example.com/theirs",
  );
  await cluster.patch(Widget, "a", { metadata: { finalizers: null } });
  await eventually(() => expect(log.at(-1)).toBe("gone a"));

  await cluster.create(Widget, widget("b", { source: "x" }, { finalizers: ["example.com/clean"] }));
  await cluster.waitFor(Widget, "b", ({ metadata }) => !metadata.finalizers);
});

test("a predicate drops events", async ({ cluster }) => {
  const runs = [];
  const picky = widgets(cluster, { concurrency: 1 }, { predicate: generationChanged });
  await using _ = await startManager(cluster.client, [
    picky.reconcile(({ metadata }) => void runs.push(metadata.name)),
  ]);
  await cluster.create(Widget, widget("a"));
  await drain(cluster, runs);
  await cluster.patch(Widget, "a", { metadata: { labels: { new: "label" } } });
  expect(await drain(cluster, runs)).toEqual(["a"]);
});

test("a watch by reference wakes the referrer, and can hold metadata alone", async ({
  cluster,
}) => {
  const referring = widgets(cluster)
    .watches(Secret, {
      namespace: cluster.namespace,
      metadataOnly: true,
      referencedBy: ({ spec }) => spec.source,
    })
    .reconcile(({ spec }, { cache, status }) =>
      status.set({ seen: Object.keys(cache.get(Secret, spec.source) ?? {}).join() }),
    );
  await using _ = await startManager(cluster.client, [referring]);
  await cluster.create(Widget, widget("a", { source: "tls" }));
  await cluster.waitFor(Widget, "a", seen(""));
  await cluster.create(Secret, { metadata: { name: "tls" }, stringData: { key: "value" } });
  await cluster.waitFor(Widget, "a", seen("apiVersion,kind,metadata"));
});

test("handlers get each kind of event, and one that throws stops nothing", async ({ cluster }) => {
  const events = [];
  const note =
    (type) =>
    ({ old, object }) => {
      events.push([type, old?.data.v, object.data.v]);
      throw new Error("a bug in a handler");
    };
  const handler = {
    create: note("create"),
    update: note("update"),
    delete: note("delete"),
    generic: (_, queue) => queue.add({ name: "a", namespace: cluster.namespace }),
  };
  const watching = widgets(cluster)
    .watches(ConfigMap, { namespace: cluster.namespace, labelSelector: "watched", handler })
    .onGone(({ name }) => void events.push(name))
    .reconcile(() => {});
  const created = await cluster.create(ConfigMap, {
    metadata: { name: "c", labels: { watched: "" } },
    data: { v: "1" },
  });
  await using manager = await startManager(cluster.client, []);
  const running = manager.add(watching);
  await running.ready;
  await cluster.patch(ConfigMap, "c", { data: { v: "2" } });
  await cluster.patch(ConfigMap, "c", { metadata: { labels: null } });
  await eventually(() => expect(events).toHaveLength(3));
  running.notify(created);
  await eventually(() =>
    expect(events).toEqual([
      ["create", undefined, "1"],
      ["update", "1", "2"],
      ["delete", undefined, "2"],
      "a",
    ]),
  );
});

test("reads are frozen, indexed, transformed, and limited to declared kinds", async ({
  cluster,
}) => {
  const byText = defineIndex(ConfigMap, ({ data }) => [data.text]);
  for (const [name, text] of [
    ["b", "x"],
    ["a", "x"],
    ["c", "y"],
  ]) {
    await cluster.create(ConfigMap, {
      metadata: { name, labels: { text } },
      data: { text, bulk: "..." },
    });
  }
  const transform = (map) => ({ ...map, data: { text: map.data.text } });
  const context = Promise.withResolvers();
  const reading = widgets(cluster).reads(ConfigMap, {
    namespace: [cluster.namespace, "kube-public"],
    transform,
  });
  await using _ = await startManager(cluster.client, [
    reading.reconcile((_, given) => context.resolve(given)),
  ]);
  await cluster.create(Widget, widget("a"));
  const { cache } = await context.promise;
  const names = (objects) => objects.map(({ metadata }) => metadata.name);
  expect(names(cache.lookup(byText, "x"))).toEqual(["a", "b"]);
  expect(cache.get(ConfigMap, "a").data).toEqual({ text: "x" });
  expect(cache.get(ConfigMap, "a").metadata.managedFields).toBeUndefined();
  expect(() => (cache.get(ConfigMap, "a").data.text = "corrupt")).toThrow(TypeError);
  expect(() => cache.list(Secret)).toThrow("add .reads(Secret)");
  expect(names(cache.list(ConfigMap, { labels: { text: "y" } }))).toEqual(["c"]);
  await cluster.patch(ConfigMap, "a", { metadata: { labels: { text: "y" } }, data: { text: "y" } });
  await eventually(() => expect(names(cache.lookup(byText, "y"))).toEqual(["a", "c"]));
  expect(
    names(cache.list(ConfigMap, { namespace: cluster.namespace, labels: { text: "x" } })),
  ).toEqual(["b"]);
});

test("follow wakes on what was read, and closes a watch that nobody asks for", async ({
  cluster,
}) => {
  const following = widgets(cluster).reconcile(async ({ spec }, { follow, status }) => {
    if (!spec.source) return status.set({ seen: "nothing" });
    const maps = await follow(ConfigMap, { namespace: cluster.namespace });
    status.set({
      seen: `${maps.get(spec.source)?.data.text} ${maps.list({ labels: { counted: "yes" } }).length}`,
    });
  });
  let lists = 0;
  await using manager = await startManager(
    cluster.client.with({ onResponse: ({ method }) => (lists += Number(method === "GET")) }),
    [following],
  );
  await cluster.create(Widget, widget("a", { source: "c" }));
  await cluster.waitFor(Widget, "a", seen("undefined 0"));
  const listsWhenOpen = lists;
  await cluster.create(ConfigMap, { metadata: { name: "c" }, data: { text: "found" } });
  await cluster.waitFor(Widget, "a", seen("found 0"));
  await cluster.create(ConfigMap, { metadata: { name: "d", labels: { counted: "yes" } } });
  await cluster.waitFor(Widget, "a", seen("found 1"));

  await cluster.patch(Widget, "a", { spec: { source: null } });
  await cluster.waitFor(Widget, "a", seen("nothing"));
  await cluster.patch(Widget, "a", { spec: { source: "c" } });
  await cluster.waitFor(Widget, "a", seen("found 1"));
  expect(lists).toBeGreaterThan(listsWhenOpen);
  await manager.stop();
});

test("repeated events become one series, with the note cut to what the server takes", async ({
  cluster,
}) => {
  const noisy = widgets(cluster).reconcile((_, { events, status }) => {
    for (let count = 0; count < 50; count++) events.warning("Noise", "é".repeat(2000));
    status.ready();
  });
  const manager = await startManager(cluster.client, [noisy]);
  await cluster.create(Widget, widget("a"));
  await cluster.waitFor(Widget, "a", (object) => object.status !== undefined);
  await manager.stop();
  await eventually(async () => {
    const { items } = await cluster.list(Event, { namespace: cluster.namespace });
    expect(items).toMatchObject([
      { type: "Warning", reason: "Noise", series: { count: 50 }, note: "é".repeat(512) },
    ]);
  });
});
