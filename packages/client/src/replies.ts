import { fieldAt, isJsonObject, parseJson, type Unstructured } from "@keelson/types";
import type { WatchEvent } from "./api.ts";
import { ApiError, ConnectionError, type Status } from "./errors.ts";
import { http } from "./node-http.ts";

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

const HIDDEN = "(hidden)";
// A refused patch comes back quoted, merged into the whole live object.
const QUOTED_PATCH = /(^|patch: )Invalid value: "[^"\\]*(?:\\.[^"\\]*)*"/g;
// Server-side apply prints a value of the wrong type as Go does.
const GO_VALUE = /(?<=, got )&.*/gs;
// Hiding shorter values would garble the words around them.
const MIN_HIDDEN_LENGTH = 6;

function secretValues(sent: unknown): string[] {
  const textsAt = (field: string) => {
    const values = fieldAt(sent, [field]);
    return Object.values(isJsonObject(values) ? values : {}).filter((v) => typeof v === "string");
  };
  const encoded = textsAt("data");
  return [
    ...encoded,
    ...encoded.map((value) => Buffer.from(value, "base64").toString()),
    ...textsAt("stringData").flatMap((value) => [value, Buffer.from(value).toString("base64")]),
  ].filter((value) => value.length >= MIN_HIDDEN_LENGTH);
}

function withoutContent(status: Status, sentSecret: unknown): Status {
  const values = secretValues(sentSecret);
  const hide = (message: string | undefined, quotesPatch: boolean) => {
    let text = quotesPatch ? message?.replace(QUOTED_PATCH, `$1Invalid value: ${HIDDEN}`) : message;
    text = text?.replace(GO_VALUE, HIDDEN);
    return values.reduce((rest, value) => rest?.replaceAll(value, HIDDEN), text);
  };
  const { message, details } = status;
  const causes = details?.causes?.map((cause) => ({
    ...cause,
    message: hide(cause.message, cause.field === "patch"),
  }));
  return { ...status, message: hide(message, true), details: details && { ...details, causes } };
}

/** `undefined` for what is no Status or a malformed one, as a proxy or an aggregated API may send. */
function readStatus(text: string, code: number, sentSecret: unknown): Status | undefined {
  try {
    const reply = parseJson(text) as Status;
    if (fieldAt(reply, ["kind"]) !== "Status") return undefined;
    return withoutContent({ ...reply, code }, sentSecret);
  } catch {
    return undefined;
  }
}

/** The error for a failed request, without whatever the server echoed of the object sent. */
export function refusal(
  request: { method: string; path: string; sentSecret?: unknown },
  { code, text }: { code: number; text: string },
): ApiError {
  const status = readStatus(text, code, request.sentSecret);
  if (status) return new ApiError(status);
  const phrase = http.STATUS_CODES[code] ?? "";
  return new ApiError({
    code,
    reason: phrase.replaceAll(" ", ""),
    message: `${request.method} ${request.path.split("?")[0]} was answered with ${code} ${phrase}`,
  });
}
