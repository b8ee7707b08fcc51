import { fieldAt, isJsonObject, parseJson, type Unstructured } from "@keelson/types";
import type { WatchEvent } from "./api.ts";
import { ApiError, ConnectionError, type Status } from "./errors.ts";
import { http } from "./node-http.ts";
import { withoutContent, type Sent } from "./secrecy.ts";

/** Parses what the server sent. The parser's own error is dropped, since it quotes the text. */
export function parseReply<T>(text: string): T {
  try {
    return parseJson(text) as T;
  } catch {
    throw new ConnectionError("the server's reply is not JSON");
  }
}

/** Reads one line of `watchLines`. An `ERROR` event is thrown as an `ApiError`. */
export function parseWatchLine<T = Unstructured>(line: string): WatchEvent<T> {
  const event = parseReply<WatchEvent<T> | { type: "ERROR"; object: Status }>(line);
  if (!isJsonObject(fieldAt(event, ["object"])))
    throw new ConnectionError("the server's watch event has no object");
  if (event.type === "ERROR") throw new ApiError(event.object);
  return event;
}

/** `undefined` for what is no Status or a malformed one, as a proxy or an aggregated API may send. */
function readStatus(text: string, code: number, sent: Sent): Status | undefined {
  try {
    const reply = parseJson(text) as Status;
    if (fieldAt(reply, ["kind"]) !== "Status") return undefined;
    return withoutContent({ ...reply, code }, sent);
  } catch {
    return undefined;
  }
}

/** The error for a failed request, without whatever the server echoed of the object sent. */
export function refusal(
  request: Sent & { method: string; path: string },
  { code, text }: { code: number; text: string },
): ApiError {
  const status = readStatus(text, code, request);
  if (status) return new ApiError(status);
  const phrase = http.STATUS_CODES[code] ?? "";
  return new ApiError({
    code,
    reason: phrase.replaceAll(" ", ""),
    message: `${request.method} ${request.path.split("?")[0]} was answered with ${code} ${phrase}`,
  });
}
