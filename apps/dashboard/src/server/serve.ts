import { once } from "node:events";
import { createServer, type IncomingMessage, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { assets } from "#assets";
import type { Board } from "../board.ts";
import { streamChanges } from "./stream.ts";

const HEADERS = new Map([
  [
    "content-security-policy",
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; " +
      "base-uri 'none'; form-action 'none'; frame-ancestors 'none'; require-trusted-types-for 'script'",
  ],
  ["cross-origin-opener-policy", "same-origin"],
  ["cross-origin-resource-policy", "same-origin"],
  ["x-content-type-options", "nosniff"],
  ["referrer-policy", "no-referrer"],
  ["cache-control", "no-store"],
]);

const FILES = new Map<string, [type: string, text: string]>([
  ["/", ["text/html", assets["index.html"]]],
  ["/main.js", ["text/javascript", assets["main.js"]]],
  ["/style.css", ["text/css", assets["style.css"]]],
  ["/icon.svg", ["image/svg+xml", assets["icon.svg"]]],
]);

/** Another site can point its own name at loopback, but not send these. Any port, for tunnels. */
const LOOPBACK_HOST = /^(localhost|127\.0\.0\.1|\[::1\])(:\d+)?$/i;

function respond(board: Board, request: IncomingMessage, response: ServerResponse): void {
  const send = (code: number, type: string, text: string) =>
    void response.writeHead(code, { "content-type": `${type}; charset=utf-8` }).end(text);
  response.setHeaders(HEADERS);
  if (!LOOPBACK_HOST.test(request.headers.host ?? "")) {
    return send(403, "text/plain", "Open the dashboard as localhost or 127.0.0.1.\n");
  }
  if (request.method !== "GET") {
    response.setHeader("allow", "GET");
    return send(405, "text/plain", "The dashboard is read-only.\n");
  }
  const { pathname = "", searchParams } = URL.parse(request.url ?? "", "http://localhost") ?? {};
  if (pathname === "/api/events") return streamChanges(board, response);
  const detail = pathname === "/api/placement" && board.details.get(searchParams?.get("key") ?? "");
  if (detail) return send(200, "application/json", detail);
  const file = FILES.get(pathname);
  return file ? send(200, ...file) : send(404, "text/plain", "Not found.\n");
}

/** Serves the page and the board on loopback. */
export async function servePage(board: Board, port: number) {
  const server = createServer((request, response) => respond(board, request, response));
  try {
    await once(server.listen(port, "127.0.0.1"), "listening");
  } catch (cause) {
    const { code } = cause as NodeJS.ErrnoException;
    const why = code === "EADDRINUSE" ? "it is in use" : code;
    throw new Error(`cannot listen on port ${port}: ${why}. Choose another with --port`);
  }
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}/`,
    close: () => server.close().closeAllConnections(),
  };
}
