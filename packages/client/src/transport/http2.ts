import { connect, constants, type ClientHttp2Session, type Settings } from "node:http2";
import type { Socket } from "node:net";
import type { Channel, RequestHeaders, ResponseListener } from "./channel.ts";

const STREAM_WINDOW_BYTES = 4 * 1024 * 1024;
const CONNECTION_WINDOW_BYTES = 1024 * 1024 * 1024;
// Node's default of 10 MB resets streams when a few large writes are queued together.
const SESSION_MEMORY_MB = 1024;
const WITH_BODY = { endStream: false };
const WITHOUT_BODY = { endStream: true };

/** One HTTP/2 connection. It keeps the process alive only while it has requests. */
export class Http2Channel implements Channel {
  readonly #session: ClientHttp2Session;
  readonly #socket: Socket;
  #running = 0;
  #capacity = 100;
  #lastAcceptedStream = Infinity;

  constructor(
    origin: string,
    socket: Socket,
    { pingIntervalMs, onClose }: { pingIntervalMs: number; onClose: () => void },
  ) {
    const session = connect(origin, {
      createConnection: () => socket,
      maxSessionMemory: SESSION_MEMORY_MB,
      settings: { enablePush: false, initialWindowSize: STREAM_WINDOW_BYTES },
    });
    this.#session = session;
    this.#socket = socket;
    const pings = setInterval(() => this.#ping(pingIntervalMs / 2), pingIntervalMs).unref();
    session.on("connect", () => {
      if (!session.destroyed) session.setLocalWindowSize(CONNECTION_WINDOW_BYTES);
    });
    session.on("remoteSettings", ({ maxConcurrentStreams = Infinity }: Settings) => {
      this.#capacity = Math.max(maxConcurrentStreams, 1);
    });
    session.on("goaway", (_code, lastStream: number) => (this.#lastAcceptedStream = lastStream));
    session.on("error", () => {}); // each stream reports it
    session.on("close", () => {
      clearInterval(pings);
      onClose();
    });
    session.unref();
  }

  get hasRoom(): boolean {
    return this.#running < this.#capacity && !this.#session.closed && !this.#session.destroyed;
  }

  start(headers: RequestHeaders, body: string | undefined, listener: ResponseListener): () => void {
    const options = body === undefined ? WITHOUT_BODY : WITH_BODY;
    const stream = this.#session.request(headers as Record<string, string>, options);
    if (this.#running++ === 0) this.#session.ref();
    let answered = false;
    const fail = (error: Error) => {
      const refused = stream.rstCode === constants.NGHTTP2_REFUSED_STREAM;
      listener.onError(
        error,
        !answered && (refused || (stream.id ?? 0) > this.#lastAcceptedStream),
      );
    };
    // Node ends a body without an error when its connection is cut; only the code tells.
    const isComplete = () => !stream.rstCode;
    stream.on("response", (received) => {
      answered = true;
      const code = received[":status"] ?? 0;
      listener.onResponse({ code, headers: received, body: stream, isComplete });
    });
    stream.on("error", fail);
    stream.on("close", () => {
      if (--this.#running === 0) this.#session.unref();
      if (!answered || !stream.readableEnded) fail(new Error("the connection was closed"));
    });
    if (body !== undefined) stream.end(body);
    return () => {
      stream.close(constants.NGHTTP2_CANCEL);
      stream.destroy();
    };
  }

  retire(): void {
    this.#session.close();
  }

  destroy(error?: Error): void {
    this.#session.destroy(error);
    // The session alone would wait for a dead peer to take its last bytes.
    this.#socket.destroy();
  }

  /** A flow that a network drops gives no error, so silence is the only sign. */
  #ping(timeoutMs: number): void {
    if (this.#session.destroyed) return;
    const bytesRead = this.#socket.bytesRead;
    // A closing session refuses pings. Its remaining requests have their own deadlines.
    if (this.#session.closed) return;
    this.#session.ping(() => {});
    const check = () => {
      if (this.#socket.bytesRead === bytesRead) this.destroy(new Error("a ping got no answer"));
    };
    // After a blocked event loop, timers run before the waiting answer is read.
    setTimeout(() => setImmediate(check), timeoutMs).unref();
  }
}
