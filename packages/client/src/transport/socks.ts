import type { Socket } from "node:net";
import { SocksClient } from "socks";

/** Opens a connection through a SOCKS5 proxy, which resolves the destination's name. */
export async function socksTunnel(
  proxy: URL,
  host: string,
  destination: { host: string; port: number },
): Promise<Socket> {
  const { socket } = await SocksClient.createConnection({
    command: "connect",
    destination,
    proxy: {
      type: 5,
      host,
      port: Number(proxy.port || 1080),
      userId: decodeURIComponent(proxy.username),
      password: decodeURIComponent(proxy.password),
    },
  }).catch((error: Error) => {
    throw new Error(`the proxy ${proxy.host}: ${error.message}`); // the original holds the password
  });
  return socket;
}
