import { isJsonObject, type Json } from "@keelson/types";
import { MASK, secretValuesIn } from "../secrets.ts";
import { isList, mapFields } from "../values.ts";

// When a patch does not decode, the server quotes all of it, or the whole patched object.
const QUOTED_OBJECT = /Invalid value: "(?:\{|map\[)[^"\\]*(?:\\.[^"\\]*)*"/g;
const SHORT_LENGTH = 8;

function maskValue(text: string, value: string): string {
  if (value.length >= SHORT_LENGTH) return text.replaceAll(value, MASK);
  // A short value is masked only as a word of its own, or "a" would shred the message.
  const literal = value.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");
  return text.replace(new RegExp(`(?<!\\w)${literal}(?!\\w)`, "g"), MASK);
}

/** Rewrites a server's error in place, so that it quotes no value of a Secret in these objects. */
export function redact(error: unknown, objects: readonly unknown[]): unknown {
  if (!(error instanceof Error) || !("code" in error) || typeof error.code !== "number")
    return error;
  const values = secretValuesIn(objects)
    .flatMap((value) => [value, value.trim(), JSON.stringify(value).slice(1, -1)])
    .filter((value) => value.trim() !== "")
    .sort((a, b) => b.length - a.length);
  const clean = (text: string) =>
    values.reduce(maskValue, text.replace(QUOTED_OBJECT, "Invalid value"));
  const cleanMessages = (value: Json, name?: string): Json => {
    if (isList(value)) return value.map((item) => cleanMessages(item));
    if (isJsonObject(value)) return mapFields(value, cleanMessages);
    return name === "message" && typeof value === "string" ? clean(value) : value;
  };

  const message = clean(error.message);
  error.stack = error.stack?.replace(error.message, () => message);
  error.message = message;
  if ("status" in error && isJsonObject(error.status)) error.status = cleanMessages(error.status);
  return error;
}
