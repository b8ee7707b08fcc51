import { setTimeout as sleep } from "node:timers/promises";
import { unlessAborted } from "../abort.ts";
import type { ClientScope } from "../api.ts";
import type { CredentialCache } from "../config/credentials.ts";
import { ConnectionError, isExpired } from "../errors.ts";
import { refusal } from "../replies.ts";
import { safeWarning } from "../secrecy.ts";
import type { Endpoint } from "./dial.ts";
import { Exchange, type Reply } from "./exchange.ts";
import { Pool } from "./pool.ts";

const MAX_RETRIES = 10;
const MAX_RESENDS_AFTER_LOSS = 2;
const MAX_RETRY_AFTER_SECONDS = 60;

/** Settings of a client's connections. */
export interface TransportOptions {
  /** `keelson` by default. The server also names the field manager after it, unless you do. */
  readonly userAgent?: string;
  /** The time for one reply: 65 s by default, a little more than the server allows itself. */
  readonly requestTimeoutMs?: number;
  /** 30 s by default. A connection that stays silent for half as long again is closed. */
  readonly pingIntervalMs?: number;
}

/** A request, and what may be done if it fails. */
export interface Request {
  readonly method: string;
  readonly path: string;
  readonly headers: Readonly<Record<string, string>>;
  readonly body?: string;
  /**
   * What a second copy would do if the first was carried out: nothing (`harmless`), at worst fail
   * or set the same values (`guarded`), or take effect twice (`unsafe`).
   */
  readonly repeat: "harmless" | "guarded" | "unsafe";
  readonly signals: readonly AbortSignal[];
  readonly hooks: Pick<ClientScope, "beforeWrite" | "onResponse" | "onWarning">;
  /** The Secret in the body, whose values no error may show. */
  readonly sentSecret?: unknown;
  readonly streamForMs?: number;
}

function retryDelayMs({ code, headers }: Reply, { repeat }: Request): number | undefined {
  const seconds = Number(headers["retry-after"]);
  const isSafe = code === 429 || (code >= 500 && repeat !== "unsafe");
  return isSafe && seconds >= 0 ? Math.min(seconds, MAX_RETRY_AFTER_SECONDS) * 1000 : undefined;
}

function report({ code, headers }: Reply, request: Request): void {
  const { method, hooks } = request;
  hooks.onResponse?.({ method, code });
  if (!hooks.onWarning || !headers.warning) return;
  for (const [, text = ""] of headers.warning.matchAll(/299 \S+ "((?:[^"\\]|\\.)*)"/g)) {
    const warning = Buffer.from(text.replace(/\\(.)/g, "$1"), "latin1").toString();
    hooks.onWarning(safeWarning(warning, request));
  }
}

/** Sends requests to one server with current credentials, and sends them again where that is safe. */
export class Transport {
  readonly server: string;
  readonly #pathPrefix: string;
  readonly #userAgent: string;
  readonly #timeoutMs: number;
  readonly #credentials: CredentialCache;
  readonly #pool: Pool;
  readonly #closer = new AbortController();

  constructor(endpoint: Endpoint, credentials: CredentialCache, options: TransportOptions) {
    this.#pathPrefix = endpoint.url.pathname.replace(/\/+$/, "");
    this.server = endpoint.url.origin + this.#pathPrefix;
    this.#userAgent = options.userAgent ?? "keelson";
    this.#timeoutMs = options.requestTimeoutMs ?? 65_000;
    this.#credentials = credentials;
    this.#pool = new Pool(endpoint, options.pingIntervalMs ?? 30_000, this.#closer.signal);
  }

  /** Resolves to a successful reply, and to its exchange, from which a stream is read. */
  async send(request: Request): Promise<{ reply: Reply; exchange: Exchange }> {
    let losses = 0;
    let hasReauthenticated = false;
    for (let retries = 0; ; retries++) {
      const mayRetry = retries < MAX_RETRIES;
      const started = this.#startNow(request) ?? (await this.#startWhenReady(request));
      const { exchange, credentials } = started;
      let reply: Reply;
      try {
        reply = await started.reply;
      } catch (error) {
        if (!(error instanceof ConnectionError) || !mayRetry) throw error;
        if (exchange.unprocessed) continue;
        if (request.repeat !== "harmless" || losses++ === MAX_RESENDS_AFTER_LOSS) throw error;
        continue;
      }
      report(reply, request);
      if (reply.code < 300 || reply.code === 304) return { reply, exchange };

      if (reply.code === 401 && !hasReauthenticated) {
        this.#credentials.discard(credentials);
        hasReauthenticated = true;
        continue;
      }
      const error = refusal(request, reply);
      const delayMs = retryDelayMs(reply, request);
      if (delayMs === undefined || !mayRetry || isExpired(error)) throw error;
      const signal = AbortSignal.any([...request.signals, this.#closer.signal]);
      await sleep(delayMs, undefined, { signal }).catch(() => signal.throwIfAborted());
    }
  }

  close(): void {
    this.#closer.abort(new ConnectionError(`the client for ${this.server} is closed`));
  }

  #startNow(request: Request, credentials = this.#credentials.current) {
    const { method, path, body, signals, streamForMs } = request;
    this.#closer.signal.throwIfAborted();
    for (const signal of signals) signal.throwIfAborted();
    const channel = credentials && this.#pool.available(credentials.secureContext);
    if (!channel) return undefined;
    // Nothing is awaited between this check and the write, so that a fence holds.
    if (method !== "GET") request.hooks.beforeWrite?.();
    const headers = {
      ":method": method,
      ":path": this.#pathPrefix + path,
      "user-agent": this.#userAgent,
      ...credentials.headers,
      ...request.headers,
    };
    const attempt = {
      server: this.server,
      timeoutMs: this.#timeoutMs,
      headers,
      body,
      signals,
      streamForMs,
    };
    const answer = Promise.withResolvers<Reply>();
    return { exchange: new Exchange(channel, attempt, answer), reply: answer.promise, credentials };
  }

  async #startWhenReady(request: Request) {
    const signals = [...request.signals, this.#closer.signal];
    let credentials = await unlessAborted(this.#credentials.load(), signals);
    for (;;) {
      credentials = this.#credentials.current ?? credentials;
      const started = this.#startNow(request, credentials);
      if (started) return started;
      await unlessAborted(this.#pool.grow(credentials.secureContext), signals);
    }
  }
}
