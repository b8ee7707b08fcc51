import { once } from "node:events";
import type { IncomingMessage } from "node:http";
import { BlockList, isIP, type Socket } from "node:net";
import { urlToHttpOptions } from "node:url";
import { ConfigError } from "../errors.ts";

/** Where a URL points. An IPv6 host has no brackets. */
export function addressOf(url: URL): { host: string; port: number } {
  const port = Number(url.port || (url.protocol === "https:" ? 443 : 80));
  return { host: url.hostname.replace(/^\[|\]$/g, ""), port };
}

function isInSubnet(host: string, subnet: string): boolean {
  const [, network = "", bits] = /^(.*)\/(\d+)$/.exec(subnet) ?? [];
  const family = isIP(host);
  if (!family || isIP(network) !== family || !(Number(bits) <= (family === 4 ? 32 : 128))) {
    return false;
  }
  const type = family === 4 ? "ipv4" : "ipv6";
  const subnets = new BlockList();
  subnets.addSubnet(network, Number(bits), type);
  return subnets.check(host, type);
}

function isExempt(server: URL, entry: string): boolean {
  const { host, port } = addressOf(server);
  if (entry === "*" || entry === host) return true;
  if (entry.includes("/")) return isInSubnet(host, entry);
  const name = entry.replace(new RegExp(`:${port}$`), "").replace(/^\*/, "");
  return name === server.hostname || host.endsWith(name.startsWith(".") ? name : `.${name}`);
}

/** The proxy for a server: the configured one, or else the environment's, by Go's rules. */
export function proxyFor(server: URL, configured?: string, env = process.env): URL | undefined {
  const variable = (name: string) => env[name] || env[name.toLowerCase()] || "";
  const exempt = `localhost,127.0.0.0/8,::1,${variable("NO_PROXY")}`.toLowerCase().split(/[\s,]+/);
  const inherited = exempt.some((entry) => entry && isExempt(server, entry))
    ? ""
    : variable(server.protocol === "https:" ? "HTTPS_PROXY" : "HTTP_PROXY");
  const text = configured || inherited;
  if (!text) return undefined;
  const proxy = URL.parse(text.includes("://") ? text : `http://${text}`);
  // The text is not quoted, as it may hold a password.
  if (!proxy || !/^(https?|socks5h?):$/.test(proxy.protocol)) {
    throw new ConfigError(`the proxy for ${server.origin} is not an http, https or socks5 URL`);
  }
  return proxy;
}

async function httpTunnel(proxy: URL, server: URL, signal: AbortSignal): Promise<Socket> {
  const { request } = await (proxy.protocol === "https:"
    ? import("node:https")
    : import("node:http"));
  const { auth } = urlToHttpOptions(proxy);
  const target = `${server.hostname}:${addressOf(server).port}`;
  const { host, port } = addressOf(proxy);
  const sent = request({
    host,
    port,
    servername: isIP(host) ? "" : host,
    method: "CONNECT",
    path: target,
    agent: false,
    signal,
    headers: {
      host: target,
      ...(auth && { "proxy-authorization": `Basic ${Buffer.from(auth).toString("base64")}` }),
    },
  }).end();
  const [{ statusCode }, socket] = (await once(sent, "connect")) as [IncomingMessage, Socket];
  if (statusCode === 200) return socket;
  socket.destroy();
  throw new Error(`the proxy ${proxy.host} answered ${statusCode}`);
}

/** Opens a connection to the server through a proxy. */
export async function tunnel(proxy: URL, server: URL, signal: AbortSignal): Promise<Socket> {
  if (!proxy.protocol.startsWith("socks")) return httpTunnel(proxy, server, signal);
  const { socksTunnel } = await import("./socks.ts");
  return socksTunnel(proxy, addressOf(proxy).host, addressOf(server));
}
