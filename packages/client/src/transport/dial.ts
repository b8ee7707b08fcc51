import { once } from "node:events";
import { connect as connectTcp, isIP, type Socket } from "node:net";
import { checkServerIdentity, connect as connectTls, type SecureContext } from "node:tls";
import { addressOf, tunnel } from "./proxy.ts";

const DIAL_TIMEOUT_MS = 30_000;
const KEEP_ALIVE_MS = 30_000;

/** How to reach a server and recognise it. */
export interface Endpoint {
  readonly url: URL;
  readonly proxy?: URL;
  readonly tlsServerName?: string;
  readonly insecureSkipTlsVerify?: boolean;
}

/** Opens one connection, with TLS unless the URL is plain `http`. */
export async function dial(
  { url, proxy, tlsServerName, insecureSkipTlsVerify }: Endpoint,
  options: { secureContext: SecureContext; protocols: string[]; signal: AbortSignal },
): Promise<Socket> {
  const deadline = new AbortController();
  const timer = setTimeout(() => deadline.abort(), DIAL_TIMEOUT_MS);
  const signal = AbortSignal.any([options.signal, deadline.signal]);
  const address = addressOf(url);
  let socket: Socket | undefined;
  try {
    socket = proxy ? await tunnel(proxy, url, signal) : connectTcp(address);
    if (socket.connecting) await once(socket, "connect", { signal });
    socket.setNoDelay(true).setKeepAlive(true, KEEP_ALIVE_MS);
    if (url.protocol === "http:") return socket;
    const name = tlsServerName || address.host;
    socket = connectTls({
      socket,
      secureContext: options.secureContext,
      ALPNProtocols: options.protocols,
      servername: isIP(name) ? undefined : name,
      rejectUnauthorized: !insecureSkipTlsVerify,
      checkServerIdentity: (_host, certificate) => checkServerIdentity(name, certificate),
    });
    await once(socket, "secureConnect", { signal });
    return socket;
  } catch (error) {
    socket?.destroy();
    throw deadline.signal.aborted ? new Error(`no answer in ${DIAL_TIMEOUT_MS / 1000} s`) : error;
  } finally {
    clearTimeout(timer);
  }
}
