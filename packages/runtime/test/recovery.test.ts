import { eventually, startFaultProxy } from "@keelson/testing";
import { test } from "@keelson/testing/vitest";
import { ConfigMap, Secret } from "@keelson/types/builtin";
import { expect } from "vitest";
import { RecentEntries } from "../src/cache/entry.ts";
import { CachedCluster } from "../src/cluster.ts";
import { LeaseLock } from "../src/election/lease-lock.ts";
import { controller, createLogger } from "../src/index.ts";

test("a write whose reply is lost shows in the next run, although its watch is stalled", async ({
  cluster,
}) => {
  await using proxy = await startFaultProxy(cluster.plane);
  const sawCopy = [];
  const copier = controller("copier")
    .for(ConfigMap)
    .reads(Secret)
    .reconcile(async ({ metadata: { name } }, { cache, client }) => {
      sawCopy.push(cache.get(Secret, name) !== undefined);
      if (!sawCopy.at(-1)) await client.create(Secret, { metadata: { name } });
    });
  const { namespace } = cluster;
  await using _manager = await copier.start({
    client: proxy.client,
    namespace,
    log: createLogger("silent"),
  });
  await eventually(() => proxy.stallWatches(({ path }) => path.endsWith("/secrets")) === 1);
  proxy.inject({ type: "lost-reply" }, { match: ({ method }) => method === "POST" });

  await cluster.create(ConfigMap, { metadata: { name: "original" } });

  await eventually(() => sawCopy.length > 1);
  expect(sawCopy.slice(0, 2)).toEqual([false, true]);
});

test("a Lease that another replica took and freed unseen counts as contested", () => {
  const lock = new LeaseLock("leader", { identity: "frozen" });
  lock.observe({ metadata: { resourceVersion: "1" }, spec: { holderIdentity: "frozen" } }, 0);
  expect(lock.wasContested).toBe(false);

  lock.observe({ metadata: { resourceVersion: "9" }, spec: {} }, 1);

  expect(lock.wasContested).toBe(true);
});

test("no replaced or deleted version stays parsed", async ({ cluster }) => {
  const parsed = new Set();
  class Recorded extends RecentEntries {
    add(entry) {
      parsed.add(entry);
    }
    delete(entry) {
      parsed.delete(entry);
    }
  }
  const { namespace } = cluster;
  const surroundings = { log: createLogger("silent"), recent: new Recorded(), namespace };
  const { client, informers } = new CachedCluster(
    "",
    cluster.client.with({ namespace }),
    surroundings,
  );
  const [informer] = informers.acquire(ConfigMap, {});
  const events = [];
  informer.listeners.add({ onChange: ({ event }) => events.push(event.type), onStateChange() {} });
  await eventually(() => informer.isSynced);

  await client.create(ConfigMap, { metadata: { name: "a" } });
  await eventually(() => expect(parsed.size).toBe(1));
  await client.patch(ConfigMap, "a", { data: { by: "us" } });
  await cluster.patch(ConfigMap, "a", { data: { by: "another" } });
  await cluster.delete(ConfigMap, "a");

  await eventually(() => expect(events).toEqual(["create", "update", "update", "delete"]));
  expect(parsed.size).toBe(0);
  informers.stop();
});
