import { once } from "node:events";
import { createServer as createHttpServer } from "node:http";
import { connect, createServer } from "node:net";
import { inspect } from "node:util";
import { test } from "@keelson/testing/vitest";
import { expect, onTestFinished } from "vitest";
import { connectWith } from "../src/index.ts";
import { proxyFor } from "../src/transport/proxy.ts";
import { whoAmI } from "./helpers.ts";

async function listen(server) {
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void server.close());
  return `127.0.0.1:${server.address().port}`;
}

function splice(near, port) {
  const far = connect(port, "127.0.0.1");
  for (const socket of [near, far]) socket.on("error", () => {});
  near.pipe(far).pipe(near);
}

test("tunnels through an HTTP proxy with a password", async ({ cluster }) => {
  const proxy = createHttpServer().on("connect", ({ url, headers }, socket) => {
    if (headers["proxy-authorization"] !== `Basic ${btoa("me:p@ss")}`)
      return socket.end("HTTP/1.1 407 No\r\n\r\n");
    socket.write("HTTP/1.1 200 OK\r\n\r\n");
    splice(socket, Number(url.split(":")[1]));
  });
  const address = await listen(proxy);
  await using client = connectWith({
    ...cluster.plane.connection,
    proxyUrl: `http://me:p%40ss@${address}`,
  });
  expect((await whoAmI(client)).username).toBe("admin");
  await using refused = connectWith({
    ...cluster.plane.connection,
    proxyUrl: `http://me:hunter2@${address}`,
  });
  const error = inspect(await whoAmI(refused).catch((thrown) => thrown));
  expect(error).toContain("answered 407");
  expect(error).not.toContain("hunter2");
});

test("tunnels through a SOCKS5 proxy", async ({ cluster }) => {
  let tunnels = 0;
  const proxy = createServer((socket) =>
    socket.once("data", () => {
      socket.write(Buffer.from([5, 0]));
      socket.once("data", (request) => {
        tunnels++;
        socket.write(Buffer.from([5, 0, 0, 1, 0, 0, 0, 0, 0, 0]));
        splice(socket, request.readUInt16BE(request.length - 2));
      });
    }),
  );
  await using client = connectWith({
    ...cluster.plane.connection,
    proxyUrl: `socks5://${await listen(proxy)}`,
  });
  expect([(await whoAmI(client)).username, tunnels]).toEqual(["admin", 1]);
});

test.for([
  ["https://api.example.com", "", true],
  ["https://api.example.com", "example.com", false],
  ["https://api.example.com", "other, .example.com", false],
  ["https://api.example.com", "ample.com", true],
  ["https://example.com", ".example.com", true],
  ["https://example.com:6443", "example.com:6443", false],
  ["https://example.com", "example.com:6443", true],
  ["https://10.96.0.1", "10.0.0.0/8", false],
  ["https://11.96.0.1", "10.0.0.0/8,::/0,10.0.0.0/x,1.2.3.4/-1,1.2.3.4/", true],
  ["https://[fd00::1]", "fd00::/8", false],
  ["https://example.com", "*", false],
  ["https://127.0.0.1:6443", "", false],
  ["http://example.com", "", false],
])("%s with NO_PROXY=%s is proxied: %s", ([server, NO_PROXY, isProxied]) => {
  const env = { https_proxy: "proxy:3128", NO_PROXY };
  expect(proxyFor(new URL(server), undefined, env)?.host).toBe(
    isProxied ? "proxy:3128" : undefined,
  );
  expect(proxyFor(new URL(server), "http://own", env).host).toBe("own");
});

// A stand-in for a gateway that serves plain HTTP under a prefix, with the older discovery.
test("keeps a path prefix, sends no token in the clear, and reads per-group discovery", async () => {
  const pods = [
    { name: "pods", kind: "Pod", namespaced: true, verbs: ["get"] },
    { name: "pods/log", kind: "Pod" },
  ];
  const replies = {
    "/k8s/api": { versions: ["v1"] },
    "/k8s/api/v1": { resources: pods },
    "/k8s/apis": { groups: [{ versions: [{ groupVersion: "down.example.com/v1" }] }] },
  };
  const tokens = new Set();
  const gateway = createHttpServer(({ url, headers }, response) => {
    tokens.add(headers.authorization);
    response.writeHead(replies[url] ? 200 : 503).end(JSON.stringify(replies[url]));
  });
  await using client = connectWith({
    server: `http://${await listen(gateway)}/k8s/`,
    token: "hunter2",
  });
  expect(await client.discover()).toMatchObject({
    resources: [{ kind: "Pod", plural: "pods", subresources: ["log"], preferred: true }],
    failed: ["down.example.com/v1"],
  });
  await expect(
    client.resolve({ apiVersion: "down.example.com/v1", kind: "A" }),
  ).rejects.toMatchObject({ code: 503 });
  expect([...tokens]).toEqual([undefined]);
});
