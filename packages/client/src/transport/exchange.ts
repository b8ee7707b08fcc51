import type { IncomingHttpHeaders } from "node:http";
import { ConnectionError } from "../errors.ts";
import type { Channel, RequestHeaders, Response, ResponseListener } from "./channel.ts";
import { LineSplitter } from "./lines.ts";

// Just under the longest string that V8 can hold.
const MAX_REPLY_BYTES = 500 * 1024 * 1024;

/** What the server answered. */
export interface Reply {
  readonly code: number;
  readonly headers: IncomingHttpHeaders;
  /** Empty for an accepted stream. */
  readonly text: string;
}

/** One attempt at a request. */
export interface Attempt {
  readonly server: string;
  readonly headers: RequestHeaders;
  readonly body?: string;
  readonly signals: readonly AbortSignal[];
  /** The time for a whole reply, or for a stream to be accepted. */
  readonly timeoutMs: number;
  /** Asks for a stream, which may last this long. */
  readonly streamForMs?: number;
}

/** One request on the wire, from its start until it ends, fails, times out or is aborted. */
export class Exchange implements ResponseListener {
  /** Whether it failed before the server could act on it. */
  unprocessed = false;
  readonly #server: string;
  readonly #signals: readonly AbortSignal[];
  readonly #streamForMs: number | undefined;
  readonly #cancel: () => void;
  #answer: PromiseWithResolvers<Reply> | undefined;
  #timer: NodeJS.Timeout;
  #response: Response | undefined;
  readonly #chunks: Buffer[] = [];
  #size = 0;
  #failure: { error: unknown } | undefined;
  #isOver = false;

  constructor(channel: Channel, attempt: Attempt, answer: PromiseWithResolvers<Reply>) {
    this.#server = attempt.server;
    this.#signals = attempt.signals;
    this.#streamForMs = attempt.streamForMs;
    this.#answer = answer;
    this.#cancel = channel.start(attempt.headers, attempt.body, this);
    this.#timer = this.#deadline(attempt.timeoutMs);
    for (const signal of attempt.signals) signal.addEventListener("abort", this);
  }

  /** Called by a signal. Being the listener itself saves each request a closure. */
  handleEvent(event: Event): void {
    this.#fail((event.target as AbortSignal).reason);
  }

  onError(cause: Error, unprocessed = false): void {
    if (this.#isOver) return;
    this.unprocessed = unprocessed;
    const message = `no complete answer from ${this.#server}: ${cause.message}`;
    this.#fail(new ConnectionError(message, { cause }));
  }

  onResponse(response: Response): void {
    if (this.#isOver) return;
    this.#response = response;
    const { code, headers, body } = response;
    if (this.#streamForMs !== undefined && code === 200) {
      clearTimeout(this.#timer);
      this.#timer = this.#deadline(this.#streamForMs);
      return this.#answer?.resolve({ code, headers, text: "" });
    }
    body.on("data", (chunk: Buffer) => this.#collect(chunk));
    body.on("end", () => this.#complete());
  }

  /** The lines of an accepted stream. The server is read no faster than they are. */
  async *lines(): AsyncGenerator<string[]> {
    const stream = this.#response;
    if (!stream) throw this.#failure?.error;
    const splitter = new LineSplitter();
    try {
      for await (const first of stream.body.iterator({ destroyOnReturn: false })) {
        const lines: string[] = [];
        // All that has arrived makes one batch, since each batch costs several promises.
        for (let chunk: unknown = first; chunk !== null; chunk = stream.body.read())
          splitter.push(chunk as Buffer, lines);
        if (lines.length > 0 && !this.#failure) yield lines;
      }
      if (!stream.isComplete() || splitter.isMidLine) throw new Error("the watch was cut short");
    } catch (error) {
      this.onError(error as Error);
    }
    if (this.#failure) throw this.#failure.error;
  }

  /** Releases a stream, read or not. */
  close(): void {
    if (this.#isOver) return;
    this.#finish();
    this.#cancel();
  }

  #collect(chunk: Buffer): void {
    this.#size += chunk.length;
    if (this.#size <= MAX_REPLY_BYTES) this.#chunks.push(chunk);
    // Not a ConnectionError, which would have it downloaded again.
    else this.#fail(new Error(`the reply from ${this.#server} is larger than 500 MiB`));
  }

  #complete(): void {
    if (!this.#response?.isComplete()) return this.onError(new Error("the reply was cut short"));
    const { code, headers } = this.#response;
    const whole = this.#chunks.length === 1 ? this.#chunks[0]! : Buffer.concat(this.#chunks);
    this.#answer?.resolve({ code, headers, text: whole.toString() });
    this.#finish();
  }

  #deadline(ms: number): NodeJS.Timeout {
    return setTimeout(() => this.onError(new Error(`timed out after ${ms / 1000} s`)), ms);
  }

  #fail(error: unknown): void {
    this.#failure = { error };
    this.#answer?.reject(error);
    this.close();
  }

  #finish(): void {
    this.#isOver = true;
    clearTimeout(this.#timer);
    // Node holds on to a closed stream and a removed listener until a full collection. Whatever
    // they still reach is copied into the old generation first.
    this.#answer = this.#response = undefined;
    this.#chunks.length = 0;
    for (const signal of this.#signals) signal.removeEventListener("abort", this);
  }
}
