import type { IncomingHttpHeaders } from "node:http";
import type { Readable } from "node:stream";

/** Request headers, with `:method` and `:path` among them. */
export type RequestHeaders = Record<string, string | readonly string[]>;

/** The start of a response. */
export interface Response {
  readonly code: number;
  readonly headers: IncomingHttpHeaders;
  readonly body: Readable;
  /** Once the body has ended: whether the server ended it, rather than a broken connection. */
  isComplete(): boolean;
}

/** Hears how one request goes. `onError` may also follow the response, and may repeat. */
export interface ResponseListener {
  onResponse(response: Response): void;
  /** `unprocessed` means that the server is known not to have acted on the request. */
  onError(error: Error, unprocessed: boolean): void;
}

/** Carries requests to the server. */
export interface Channel {
  /** Whether a request would start at once. */
  readonly hasRoom: boolean;
  /** Sends a request, and returns the function that cancels it. */
  start(headers: RequestHeaders, body: string | undefined, listener: ResponseListener): () => void;
  /** Takes no new requests, and closes when the running ones have ended. */
  retire(): void;
  destroy(): void;
}
