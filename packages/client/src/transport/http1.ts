import type { OutgoingHttpHeaders } from "node:http";
import type { Socket } from "node:net";
import { http } from "../node-http.ts";
import type { Channel, RequestHeaders, ResponseListener } from "./channel.ts";

/** As many kept-alive HTTP/1.1 connections as there are requests, for servers without HTTP/2. */
export class Http1Channel implements Channel {
  hasRoom = true;
  readonly #host: string;
  readonly #agent = new http.Agent({ keepAlive: true, maxFreeSockets: 32 });

  constructor(host: string, dial: () => Promise<Socket>) {
    this.#host = host;
    this.#agent.createConnection = (_options, done) => {
      const finish = done as (error: unknown, socket?: Socket) => void;
      dial().then((socket) => finish(null, socket), finish);
      return undefined;
    };
  }

  start(headers: RequestHeaders, body: string | undefined, listener: ResponseListener): () => void {
    const { ":method": method, ":path": path, ...fields } = headers;
    const sent = http.request({
      agent: this.#agent,
      method: String(method),
      path: String(path),
      headers: {
        ...(fields as OutgoingHttpHeaders),
        host: this.#host,
        ...(body !== undefined && { "content-length": Buffer.byteLength(body) }),
      },
    });
    const fail = (error: Error) => listener.onError(error, false);
    sent.on("error", fail);
    sent.on("response", (received) => {
      received.on("error", fail);
      listener.onResponse({
        code: received.statusCode ?? 0,
        headers: received.headers,
        body: received,
        isComplete: () => received.complete,
      });
    });
    sent.end(body);
    return () => sent.destroy();
  }

  retire(): void {
    this.hasRoom = false;
    this.#agent.maxFreeSockets = 0;
    for (const idle of Object.values(this.#agent.freeSockets).flat()) idle?.destroy();
  }

  destroy(): void {
    this.hasRoom = false;
    this.#agent.destroy();
  }
}
