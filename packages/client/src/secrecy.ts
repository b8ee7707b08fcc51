import { fieldAt, isJsonObject } from "@keelson/types";
import type { Status } from "./errors.ts";

const HIDDEN = "(hidden)";
// A refused patch comes back quoted, merged into the whole live object.
const QUOTED_PATCH = /(^|patch: )Invalid value: "[^"\\]*(?:\\.[^"\\]*)*"/g;
// Server-side apply prints a value of the wrong type as Go does.
const GO_VALUE = /(?<=, got )&.*/gs;
// What follows is a webhook's or a policy's own text. It sees the stored object too, and may quote
// any part in any form, so no search for the values that were sent could make it safe.
const ADMISSION_TEXT = /(denied (?:the )?request:|an error on the server) .*/s;
const WITHHELD = "(hidden, since it may quote a Secret; kubectl shows it)";
// For other servers' own words. Hiding shorter values would garble the text around them.
const MIN_HIDDEN_LENGTH = 6;

/** What a request carried. */
export interface Sent {
  readonly body?: string;
  /** The body of a write to a Secret. */
  readonly sentSecret?: unknown;
}

/** Whether it writes a Secret, or an object that has one inside it. */
function involvesSecret({ body = "", sentSecret }: Sent): boolean {
  if (sentSecret !== undefined) return true;
  return body.includes('"kind":"Secret"') && /"(?:data|stringData)":/.test(body);
}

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

/** A warning on a request, unless it may quote a Secret. Nothing tells who wrote it. */
export function safeWarning(warning: string, sent: Sent): string {
  return involvesSecret(sent) ? WITHHELD : warning;
}

/** The status without what the server, or its admission, echoed of the object. */
export function withoutContent(status: Status, sent: Sent): Status {
  if (involvesSecret(sent) && ADMISSION_TEXT.test(status.message ?? "")) {
    // Some webhooks put their text in place of the reason.
    const reason = /^(?:[A-Z][a-z]+)+$/.exec(status.reason ?? "")?.[0];
    const message = status.message?.replace(ADMISSION_TEXT, `$1 ${WITHHELD}`);
    return { code: status.code, reason, message };
  }
  const values = secretValues(sent.sentSecret);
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
