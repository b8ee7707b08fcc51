import { resource } from "@keelson/types";
import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { createSnapshotter, readerOf } from "../src/index.ts";
import { configMap, named, placement } from "./builders.ts";

beforeEach(() => void vi.useFakeTimers({ toFake: ["performance", "Date"] }));
afterEach(() => void vi.useRealTimers());

/** A placement of one ConfigMap, on a simulated context so that the test owns the clock. */
function placedConfigMap(...others) {
  const snapshotter = createSnapshotter({ operatorNamespace: "keelson-system" });
  const owner = placement({ name: "p", namespace: "shop", uid: "p" }, [named("ConfigMap")], {
    revisionHistoryLimit: 10,
  });
  const kind = {
    ...resource({ apiVersion: "v1", kind: "ConfigMap" }),
    verbs: ["list", "watch", "create"],
  };
  const cluster = { client: { discover: async () => ({ resources: [kind], failed: [] }) } };
  const stored = [];
  let version = 0;

  /** Lets time pass, reconciles with the ConfigMap at this value, and gives the wait asked for. */
  async function after(ms: number, value: string) {
    vi.advanceTimersByTime(ms);
    const object = configMap("a", { value });
    object.metadata.resourceVersion = `${version++}`;
    let waitMs;
    const { pending } = await snapshotter.sync(owner, {
      cluster,
      cache: {
        get: (...args) => readerOf(stored).get(...args),
        list: (...args) => readerOf(stored).list(...args),
      },
      client: {
        list: async () => ({ items: [object, ...others] }),
        create(_kind, snapshot) {
          snapshot.metadata.creationTimestamp = new Date().toISOString();
          stored.push(snapshot);
        },
        patch() {},
        delete() {},
      },
      follow: async (followed, { transform }) => ({
        list: () => (followed === kind ? [object, ...others].map(transform) : []),
      }),
      requeueAfter: (delayMs) => (waitMs = delayMs),
    });
    expect(pending).toBe(waitMs !== undefined);
    return waitMs;
  }
  return { after, values: () => stored.map(({ spec }) => spec.selectedResources[0].data.value) };
}

test("edits made together give one snapshot, 250 ms after the last", async () => {
  const { after, values } = placedConfigMap();
  expect(await after(0, "a")).toBe(250);
  expect(await after(200, "b")).toBe(250);
  expect(await after(200, "b")).toBe(50);
  expect(values()).toEqual([]);
  expect(await after(50, "b")).toBeUndefined();
  expect(values()).toEqual(["b"]);
});

test("an edit that is undone in time gives none", async () => {
  const { after, values } = placedConfigMap();
  await after(0, "a");
  await after(250, "a");
  await after(1000, "b");
  expect(await after(100, "a")).toBeUndefined();
  expect(values()).toEqual(["a"]);
});

test("a snapshot of three parts is followed by none for 2 s", async () => {
  const big = ["x", "y", "z"].map((name) => configMap(name, { text: "x".repeat(500_000) }));
  const { after } = placedConfigMap(...big);
  await after(0, "a");
  expect(await after(250, "a")).toBeUndefined();
  expect(await after(500, "b")).toBe(1500);
  expect(await after(1500, "b")).toBeUndefined();
  expect(await after(2000, "c")).toBe(250);
});

test("edits that never pause are snapshotted after 5 s", async () => {
  const { after, values } = placedConfigMap();
  for (let step = 0; step <= 30; step++) await after(200, `${step}`);
  expect(values()).toEqual(["25"]);
});
