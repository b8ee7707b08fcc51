import { once } from "node:events";
import type { Server } from "node:http";
import type { AddressInfo } from "node:net";
import { messageOf } from "@keelson/types";
import type { Registry } from "@prometheus-io/client";

/** Named health checks. A check fails by throwing. */
export type Checks = Readonly<Record<string, () => Promise<void> | void>>;

interface Reply {
  readonly code: number;
  readonly body: string;
  readonly contentType?: string;
}

type Route = (url: URL) => Promise<Reply>;

const NOT_FOUND = { code: 404, body: "not found\n" };

/** Serves `/metrics`. */
export function metricsRoute(registry: Registry): Route {
  return async ({ pathname }) =>
    pathname === "/metrics"
      ? { code: 200, body: await registry.metrics(), contentType: registry.contentType }
      : NOT_FOUND;
}

/** Serves `/healthz` and `/readyz`, each with `/<check>`, `?verbose` and `?exclude=`. */
export function probesRoute(probes: { healthz: Checks; readyz: Checks }): Route {
  return async ({ pathname, searchParams }) => {
    const [, probe, only] = pathname.split("/");
    if (probe !== "healthz" && probe !== "readyz") return NOT_FOUND;
    const excluded = searchParams.getAll("exclude");
    const checks = Object.entries(probes[probe]).filter(([name]) =>
      only ? name === only : !excluded.includes(name),
    );
    if (only && checks.length === 0) return NOT_FOUND;
    const lines = await Promise.all(
      checks.map(async ([name, check]) => {
        try {
          await check();
          return `[+]${name} ok\n`;
        } catch (error) {
          return `[-]${name} failed: ${messageOf(error)}\n`;
        }
      }),
    );
    const hasFailed = lines.some((line) => line.startsWith("[-]"));
    const report = `${lines.join("")}${probe} check ${hasFailed ? "failed" : "passed"}\n`;
    return {
      code: hasFailed ? 500 : 200,
      body: hasFailed || searchParams.has("verbose") ? report : "ok",
    };
  };
}

/** Listens on `host:port` or `:port`. */
export async function serve(
  address: string,
  route: Route,
): Promise<{ server: Server; url: string }> {
  const [, host, port] = /^\[?(.*?)\]?:(\d+)$/.exec(address) ?? [];
  if (port === undefined)
    throw new TypeError(`"${address}" is not an address such as :8080 or 127.0.0.1:8080`);
  // Not imported, since that also loads Node's whole `fetch` implementation.
  const { createServer } = process.getBuiltinModule("node:http");
  const server = createServer((request, response) => {
    const url = URL.parse(request.url ?? "", "http://localhost");
    void (url ? route(url) : Promise.resolve(NOT_FOUND))
      .catch((error: unknown): Reply => ({ code: 500, body: messageOf(error) }))
      .then(({ code, body, contentType = "text/plain; charset=utf-8" }: Reply) =>
        response.writeHead(code, { "content-type": contentType }).end(body),
      );
  });
  await once(server.listen(Number(port), host || undefined), "listening");
  const bound = server.address() as AddressInfo;
  return {
    server,
    url: `http://${host?.includes(":") ? `[${host}]` : host || "localhost"}:${bound.port}`,
  };
}
