import { eventually, test } from "@keelson/testing/vitest";
import { ConfigMap } from "@keelson/types/builtin";
import * as fc from "fast-check";
import { expect } from "vitest";
import { connectWith, isExpired, parseWatchLine } from "../src/index.ts";
import { LineSplitter } from "../src/transport/lines.ts";

test("a watch resumes from a list, and ends when the server says", async ({ cluster }) => {
  const { namespace } = cluster;
  const { resourceVersion } = await cluster.list(ConfigMap, { namespace });
  await cluster.create(ConfigMap, { metadata: { name: "a" } });
  await cluster.patch(ConfigMap, "a", { data: { a: "1" } });
  await cluster.delete(ConfigMap, "a");
  const seen = [];
  for await (const { type, object } of cluster.watch(ConfigMap, {
    namespace,
    resourceVersion,
    metadataOnly: true,
  })) {
    seen.push([type, object.kind, object.data]);
    if (type === "DELETED") break;
  }
  expect(seen).toEqual(
    ["ADDED", "MODIFIED", "DELETED"].map((type) => [type, "ConfigMap", undefined]),
  );
  const quiet = cluster.watch(ConfigMap, { namespace, timeoutSeconds: 1 });
  expect((await Array.fromAsync(quiet)).filter(({ type }) => type !== "BOOKMARK")).toEqual([]);
});

test("a streaming list ends with its bookmark, or an old etcd refuses it", async ({ cluster }) => {
  await cluster.create(ConfigMap, { metadata: { name: "a" } });
  const seen = [];
  try {
    for await (const { type, object } of cluster.watch(ConfigMap, {
      namespace: cluster.namespace,
      sendInitialEvents: true,
    })) {
      seen.push(type);
      if (object.metadata.annotations?.["k8s.io/initial-events-end"]) break;
    }
  } catch (error) {
    seen.push(error.code);
  }
  expect(seen).toBeOneOf([["ADDED", "BOOKMARK"], [422]]);
});

test("a write's reply is the text of its watch event", async ({ cluster }) => {
  let reply;
  const client = cluster.with({ afterWrite: ({ text }) => (reply = text) });
  const created = await client.create(ConfigMap, {
    metadata: { name: "a" },
    data: { a: "é".repeat(200_000) },
  });
  const watch = client.watchLines(ConfigMap, { namespace: client.namespace });
  const [line] = (await watch.next()).value;
  await watch.return();
  expect(line).toBe(`{"type":"ADDED","object":${reply.trimEnd()}}`);
  expect(parseWatchLine(line).object).toEqual(created);
});

test("a version from the future is reported at once", async ({ cluster }) => {
  const codes = [];
  const client = cluster.with({ onResponse: ({ code }) => codes.push(code) });
  await expect(client.list(ConfigMap, { resourceVersion: "99999999999" })).rejects.toSatisfy(
    isExpired,
  );
  expect(codes).toEqual([504]);
});

test("hundreds of watches do not hold up a write", async ({ cluster }) => {
  await using client = connectWith({ ...cluster.plane.connection, namespace: cluster.namespace });
  const { resourceVersion } = await client.list(ConfigMap, { namespace: cluster.namespace });
  let open = 0;
  const firstEvents = Array.from({ length: 250 }, () =>
    client
      .watch(ConfigMap, {
        namespace: cluster.namespace,
        resourceVersion,
        onOpen: () => open++,
      })
      .next(),
  );
  await eventually(() => open === 250);
  await client.create(ConfigMap, { metadata: { name: "a" } });
  expect(new Set((await Promise.all(firstEvents)).map(({ value }) => value.type))).toEqual(
    new Set(["ADDED"]),
  );
});

test("an unread watch is held back, and blocks nothing else", async ({ cluster }) => {
  const { namespace } = cluster;
  const { resourceVersion } = await cluster.list(ConfigMap, { namespace });
  const watch = cluster.watchLines(ConfigMap, { namespace, resourceVersion });
  await cluster.create(ConfigMap, { metadata: { name: "first" } });
  await watch.next();
  const data = { text: "x".repeat(900_000) };
  await Promise.all(
    Array.from({ length: 9 }, (_, index) =>
      cluster.create(ConfigMap, { metadata: { name: `big-${index}` }, data }),
    ),
  );
  const batches = [];
  for await (const lines of watch) {
    batches.push(lines.length);
    if (batches.reduce((sum, count) => sum + count) >= 9) break;
  }
  // No more than the stream's window of 4 MiB was waiting.
  expect(batches[0]).toBeLessThanOrEqual(5);
});

test("lines survive any cut into chunks", async () => {
  const line = fc.string({ unit: "grapheme", minLength: 1 });
  const property = fc.property(fc.array(line), fc.array(fc.nat(400)), (lines, cuts) => {
    const bytes = Buffer.from(lines.map((text) => `${text}\n`).join(""));
    const starts = [0, ...cuts.sort((a, b) => a - b)];
    const splitter = new LineSplitter();
    expect(
      starts.flatMap((start, index) => splitter.push(bytes.subarray(start, starts[index + 1]))),
    ).toEqual(lines);
  });
  await fc.assert(property, { seed: 1 });
});

test.for(["x", "x\n"])("a line of 64 MiB and %j is refused", (rest) => {
  const splitter = new LineSplitter();
  splitter.push(Buffer.alloc(64 * 1024 * 1024));
  expect(() => splitter.push(Buffer.from(rest))).toThrow("larger than 64 MiB");
});
