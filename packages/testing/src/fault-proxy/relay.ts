import { once } from "node:events";
import type { IncomingHttpHeaders, IncomingMessage } from "node:http";
import type { Http2ServerRequest, Http2ServerResponse } from "node:http2";
import { request as send, type Agent } from "node:https";
import { buffer } from "node:stream/consumers";
import { setTimeout as sleep } from "node:timers/promises";
import { statusFor, type Fault, type ProxiedRequest } from "./faults.ts";

// The encoding goes too, so that a watch can be cut between two events.
const NOT_FORWARDED = /^(:.*|host|connection|keep-alive|transfer-encoding|accept-encoding)$/;

const forwarded = (headers: IncomingHttpHeaders) =>
  Object.fromEntries(Object.entries(headers).filter(([name]) => !NOT_FORWARDED.test(name)));

/** One request on its way through the proxy. */
export class Relay {
  readonly request: ProxiedRequest;
  readonly #incoming: Http2ServerRequest;
  readonly #response: Http2ServerResponse;
  readonly #gone = new AbortController();
  #state: "waiting" | "flowing" | "stalled" | "expiring" = "waiting";
  #isBetweenEvents = true;

  constructor(incoming: Http2ServerRequest, response: Http2ServerResponse) {
    const { pathname: path, searchParams } = new URL(incoming.url, "https://proxy");
    const query = Object.fromEntries(searchParams);
    this.request = {
      method: incoming.method,
      path,
      query,
      isWatch: /^(true|1)$/.test(query.watch ?? ""),
    };
    this.#incoming = incoming;
    this.#response = response;
    response.on("close", () => this.#gone.abort());
  }

  get isOpenWatch(): boolean {
    return this.request.isWatch && this.#state !== "waiting";
  }

  async run(fault: Fault | undefined, upstream: { server: string; agent: Agent }): Promise<void> {
    try {
      const { method, url, headers } = this.#incoming;
      const body = await buffer(this.#incoming);
      if (fault?.type === "stall") return;
      if (fault?.type === "drop") return this.#reset();
      if (fault?.type === "status") return this.#refuse(fault);
      if (fault?.type === "delay") await sleep(fault.ms, undefined, { ref: false });
      const sent = send(upstream.server, {
        agent: upstream.agent,
        method,
        path: url,
        headers: { ...forwarded(headers), "content-length": body.length },
        signal: method === "GET" ? this.#gone.signal : undefined,
      });
      sent.on("error", () => this.#reset()).end(body);
      const [reply] = (await once(sent, "response")) as [IncomingMessage];
      if (fault?.type !== "lost-reply") return await this.#pass(reply);
      reply.destroy();
      this.#reset();
    } catch {
      this.#reset();
    }
  }

  /** Delivers nothing more, not even the end. */
  stall(): void {
    this.#state = "stalled";
  }

  /** Ends a watch as a server does that has lost its history. */
  expire(): void {
    if (this.#state !== "stalled" && !this.#isBetweenEvents) {
      this.#state = "expiring";
    } else if (this.#isBetweenEvents) {
      this.#state = "stalled";
      this.#response.end(`${JSON.stringify({ type: "ERROR", object: statusFor(410) })}\n`);
    } else {
      this.#reset();
    }
  }

  async #pass(reply: IncomingMessage): Promise<void> {
    const response = this.#response;
    response.writeHead(reply.statusCode ?? 502, forwarded(reply.headers));
    if (this.#incoming.httpVersionMajor === 1) response.write(""); // sends the headers
    this.#state = "flowing";
    for await (const chunk of reply as AsyncIterable<Buffer>) {
      if (this.#is("stalled")) return;
      const hasRoom = response.write(chunk);
      this.#isBetweenEvents = chunk.at(-1) === 0x0a;
      if (this.#is("expiring")) this.expire();
      else if (!hasRoom) await once(response, "drain", { signal: this.#gone.signal });
    }
    if (!this.#is("stalled")) response.end();
  }

  /** A method, because the state changes while `#pass` waits. */
  #is(state: "stalled" | "expiring"): boolean {
    return this.#state === state;
  }

  #refuse({ code, retryAfterSeconds }: Fault & { type: "status" }): void {
    const retry = retryAfterSeconds === undefined ? {} : { "retry-after": `${retryAfterSeconds}` };
    this.#response.writeHead(code, { "content-type": "application/json", ...retry });
    this.#response.end(JSON.stringify(statusFor(code)));
  }

  #reset(): void {
    if (this.#incoming.httpVersionMajor === 1) this.#incoming.socket.destroy();
    else this.#incoming.stream.destroy(new Error("reset by the fault proxy"));
  }
}
