import { TLSSocket, type SecureContext } from "node:tls";
import { messageOf } from "@keelson/types";
import { ConnectionError } from "../errors.ts";
import type { Channel } from "./channel.ts";
import { dial, type Endpoint } from "./dial.ts";
import { Http1Channel } from "./http1.ts";
import { Http2Channel } from "./http2.ts";

/** The connections to one server. It grows instead of queueing, so watches cannot starve writes. */
export class Pool {
  readonly #endpoint: Endpoint;
  readonly #pingIntervalMs: number;
  readonly #closed: AbortSignal;
  /** Each channel, with the certificates that it was opened with. */
  readonly #channels = new Map<Channel, SecureContext>();
  #growing: Promise<void> | undefined;

  constructor(endpoint: Endpoint, pingIntervalMs: number, closed: AbortSignal) {
    this.#endpoint = endpoint;
    this.#pingIntervalMs = pingIntervalMs;
    this.#closed = closed;
    closed.addEventListener("abort", () => {
      for (const channel of this.#channels.keys()) channel.destroy();
    });
  }

  /** A channel with room for a request. Those opened with other certificates are retired. */
  available(secureContext: SecureContext): Channel | undefined {
    for (const [channel, openedWith] of this.#channels) {
      if (!channel.hasRoom) continue;
      if (openedWith === secureContext) return channel;
      channel.retire();
    }
    return undefined;
  }

  /** Opens one more channel. Callers that ask together share it. */
  grow(secureContext: SecureContext): Promise<void> {
    return (this.#growing ??= this.#open(secureContext)
      .then((channel) => {
        if (this.#closed.aborted) channel.destroy();
        else this.#channels.set(channel, secureContext);
      })
      .catch((cause: unknown) => {
        // Node reports a name with several dead addresses as an error without a message.
        const reason = messageOf(cause instanceof AggregateError ? cause.errors[0] : cause);
        throw new ConnectionError(`cannot reach ${this.#endpoint.url.origin}: ${reason}`, {
          cause,
        });
      })
      .finally(() => (this.#growing = undefined)));
  }

  async #open(secureContext: SecureContext): Promise<Channel> {
    const { url } = this.#endpoint;
    const dialFor = (...protocols: string[]) =>
      dial(this.#endpoint, { secureContext, protocols, signal: this.#closed });
    const socket = await dialFor("h2", "http/1.1");
    if (socket instanceof TLSSocket && socket.alpnProtocol === "h2") {
      const channel: Channel = new Http2Channel(url.origin, socket, {
        pingIntervalMs: this.#pingIntervalMs,
        onClose: () => this.#channels.delete(channel),
      });
      return channel;
    }
    socket.destroy();
    return new Http1Channel(url.host, () => dialFor("http/1.1"));
  }
}
