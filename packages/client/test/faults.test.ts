import { startFaultProxy } from "@keelson/testing";
import { eventually, test as base } from "@keelson/testing/vitest";
import { ConfigMap } from "@keelson/types/builtin";
import { describe, expect } from "vitest";
import { ConnectionError, connectWith, isExpired } from "../src/index.ts";

const named = (name) => ({ metadata: { name } });
const generated = { metadata: { generateName: "once-" } };

describe.for([true, false])("with HTTP/2 %s", (http2) => {
  const test = base.extend({
    proxy: async ({ cluster }, use) => {
      await using proxy = await startFaultProxy(cluster.plane, { http2 });
      await use(proxy);
    },
    client: ({ cluster, proxy }, use) => use(proxy.client.with({ namespace: cluster.namespace })),
  });

  /** Opens a watch, and gives the promise of everything that it delivers. */
  async function openWatch(client, options = {}) {
    const opened = Promise.withResolvers();
    const watch = client.watch(ConfigMap, {
      namespace: client.namespace,
      onOpen: opened.resolve,
      ...options,
    });
    const outcome = Array.fromAsync(watch).catch((error) => error);
    await opened.promise;
    return { outcome };
  }

  test("a 429 with Retry-After is sent again, whatever the verb", async ({ proxy, client }) => {
    const fault = proxy.inject({ type: "status", code: 429, retryAfterSeconds: 0 }, { times: 3 });
    let attempts = 0;
    await client.with({ beforeWrite: () => attempts++ }).create(ConfigMap, generated);
    expect([fault.hits, attempts]).toEqual([3, 4]);
  });

  test("retries end after ten", async ({ proxy, client }) => {
    proxy.inject({ type: "status", code: 503, retryAfterSeconds: 0 }, { times: Infinity });
    await expect(client.get(ConfigMap, "a")).rejects.toMatchObject({ code: 503 });
    expect(proxy.requests).toHaveLength(11);
  });

  test("a 5xx is sent again only if the server asks and it is safe", async ({ proxy, client }) => {
    proxy.inject({ type: "status", code: 500 });
    await expect(client.create(ConfigMap, named("a"))).rejects.toMatchObject({ code: 500 });
    proxy.inject({ type: "status", code: 504, retryAfterSeconds: 0 }, { times: 2 });
    await expect(client.create(ConfigMap, generated)).rejects.toMatchObject({ code: 504 });
    await expect(client.create(ConfigMap, named("a"))).resolves.toMatchObject(named("a"));
  });

  test("a create whose reply is lost is not sent again", async ({ proxy, client }) => {
    proxy.inject({ type: "lost-reply" });
    await expect(client.create(ConfigMap, generated)).rejects.toThrow(ConnectionError);
    expect((await client.list(ConfigMap, { namespace: client.namespace })).items).toHaveLength(1);
  });

  test("reads and applies survive a reset", async ({ proxy, client }) => {
    const lost = proxy.inject({ type: "lost-reply" });
    await client.apply(ConfigMap, named("a"));
    const dropped = proxy.inject({ type: "drop" });
    await client.get(ConfigMap, "a");
    expect([lost.hits, dropped.hits]).toEqual([1, 1]);
  });

  test("a fence stops a write that is being retried", async ({ proxy, client }) => {
    const fault = proxy.inject({ type: "status", code: 429, retryAfterSeconds: 0 });
    const fenced = client.with({
      beforeWrite() {
        if (fault.hits > 0) throw new Error("lease lost");
      },
    });
    await expect(fenced.create(ConfigMap, named("a"))).rejects.toThrow("lease lost");
    expect(await client.find(ConfigMap, "a")).toBeUndefined();
  });

  test("a signal ends a stalled request and a wait to retry", async ({ proxy, client }) => {
    for (const fault of [
      { type: "stall" },
      { type: "status", code: 429, retryAfterSeconds: 600 },
    ]) {
      const injected = proxy.inject(fault);
      const stop = new AbortController();
      const outcome = client
        .with({ signal: stop.signal })
        .get(ConfigMap, "a")
        .catch((error) => error);
      await eventually(() => injected.hits === 1);
      stop.abort("enough");
      expect(await outcome).toBe("enough");
    }
  });

  test("a request that is never answered times out", async ({ proxy }) => {
    await using client = connectWith(proxy.connection, { requestTimeoutMs: 50 });
    proxy.inject({ type: "stall" });
    await expect(client.create(ConfigMap, named("never"))).rejects.toThrow("timed out");
  });

  test("a delayed write lands after its sender has given up", async ({
    cluster,
    proxy,
    client,
  }) => {
    const stop = new AbortController();
    const fault = proxy.inject({ type: "delay", ms: 500 });
    const sent = client.create(ConfigMap, named("late"), { signal: stop.signal }).catch(() => {});
    await eventually(() => fault.hits === 1);
    await client.getJson("/version");
    stop.abort();
    await sent;
    await cluster.waitFor(ConfigMap, "late");
  });

  test("a 410 inside a watch is thrown", async ({ proxy, client }) => {
    const { outcome } = await openWatch(client);
    expect(proxy.expireWatches()).toBe(1);
    expect(await outcome).toSatisfy(isExpired);
  });

  test("a cut watch fails instead of ending, and the client recovers", async ({
    proxy,
    client,
  }) => {
    const { outcome } = await openWatch(client);
    proxy.cutOff();
    expect(await outcome).toBeInstanceOf(ConnectionError);
    await expect(client.find(ConfigMap, "a")).rejects.toThrow(ConnectionError);
    proxy.heal();
    expect(await client.find(ConfigMap, "a")).toBeUndefined();
  });

  test("leaving a watch or closing the client releases it", async ({ proxy, client }) => {
    await client.create(ConfigMap, named("a"));
    for await (const _event of client.watch(ConfigMap, { namespace: client.namespace })) break;
    await eventually(() => proxy.watches.length === 0);

    const { outcome } = await openWatch(client);
    await client.close();
    expect(await outcome).toBeInstanceOf(ConnectionError);
    await eventually(() => proxy.watches.length === 0);
    await expect(client.find(ConfigMap, "a")).rejects.toThrow("is closed");
  });

  test("requests in a row share a connection", async ({ proxy, client }) => {
    await client.getJson("/version");
    const opened = proxy.connectionCount;
    for (let count = 0; count < 20; count++) await client.getJson("/version");
    expect(proxy.connectionCount).toBe(opened);
  });

  if (!http2) return;

  test("a watch that stalls fails soon after its own timeout", async ({ proxy, client }) => {
    const { outcome } = await openWatch(client, { timeoutSeconds: 2 });
    proxy.stallWatches();
    expect(String(await outcome)).toContain("timed out after 7 s");
  });

  test("pings find a dead connection", async ({ cluster, proxy }) => {
    await using client = connectWith(
      { ...proxy.connection, namespace: cluster.namespace },
      { pingIntervalMs: 1000 },
    );
    const { outcome } = await openWatch(client);
    proxy.freezeConnections();
    expect(String(await outcome)).toContain("a ping got no answer");
    expect(await client.find(ConfigMap, "a")).toBeUndefined();
  });

  test("after GOAWAY a watch goes on, and writes use a new connection", async ({
    proxy,
    client,
  }) => {
    const { namespace } = client;
    const { resourceVersion } = await client.list(ConfigMap, { namespace });
    await client.create(ConfigMap, named("before"));
    const watch = client.watch(ConfigMap, { namespace, resourceVersion });
    await watch.next();
    proxy.goAway();
    await client.create(ConfigMap, named("after"));
    expect((await watch.next()).value.object).toMatchObject(named("after"));
    expect(proxy.connectionCount).toBe(2);
    await watch.return();
  });
});
