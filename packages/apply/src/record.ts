import { hash } from "node:crypto";
import { canonicalJson, isJsonObject, parseJson, type Json, type JsonObject } from "@keelson/types";
import { ApplyError } from "./errors.ts";
import { asObject, isList, mapFields, omit, setField } from "./values.ts";

/** Where kubectl records the manifest that it applied last. */
export const LAST_APPLIED_ANNOTATION = "kubectl.kubernetes.io/last-applied-configuration";

const MAX_ANNOTATION_BYTES = 262_144;
const BULKY_LENGTH = 256;
const DEPTHS_TO_TRY = [Infinity, 12, 8, 6, 4, 2];

export const metadataOf = (object: JsonObject | undefined): JsonObject =>
  asObject(object?.metadata) ?? {};

export const annotationsOf = (object: JsonObject | undefined): JsonObject =>
  asObject(metadataOf(object).annotations) ?? {};

/** The object with one annotation set, or removed if there is no text. */
export function withAnnotation(object: JsonObject, key: string, text?: string): JsonObject {
  const annotations = { ...annotationsOf(object) };
  setField(annotations, key, text);
  return { ...object, metadata: { ...metadataOf(object), annotations } };
}

/** The manifest as kubectl records it: always with annotations, and never with the record itself. */
export function recordable(manifest: JsonObject, annotation: string): JsonObject {
  const metadata = metadataOf(manifest);
  if (metadata.annotations != null && !isJsonObject(metadata.annotations)) {
    throw new ApplyError("metadata.annotations must be a map of strings");
  }
  const annotations = mapFields(omit(annotationsOf(manifest), [annotation]), (text) => text ?? "");
  return { ...manifest, metadata: { ...metadata, annotations } };
}

export function parseRecord(text: string, annotation: string): JsonObject {
  try {
    const record = parseJson(text);
    if (isJsonObject(record)) return record;
  } catch {
    // The parser's message quotes the text, which may be a Secret's.
  }
  throw new ApplyError(`the annotation ${annotation} is not a JSON object: repair or remove it`);
}

// Names stay, so that later applies still know what to delete. Digests keep an edit visible.
function abridge(value: Json, depth: number): Json {
  if (isList(value)) return depth < 0 ? [] : value.map((item) => abridge(item, depth));
  if (isJsonObject(value)) {
    return depth < 0 ? {} : mapFields(value, (field) => abridge(field, depth - 1));
  }
  const isBulky = typeof value === "string" && value.length > BULKY_LENGTH;
  return isBulky ? hash("sha256", value, "base64").slice(0, 24) : value;
}

/** The record of a manifest, cut down if need be to fit beside an object's other annotations. */
export function writeRecord(
  manifest: JsonObject,
  annotation: string,
  otherAnnotations: JsonObject,
): { text?: string; warning?: string } {
  let room = MAX_ANNOTATION_BYTES - Buffer.byteLength(annotation);
  for (const [key, value] of Object.entries(otherAnnotations)) {
    if (key !== annotation && typeof value === "string") room -= Buffer.byteLength(key + value);
  }
  const fitting = (record: Json) => {
    const text = `${canonicalJson(record)}\n`;
    return Buffer.byteLength(text) <= room ? text : undefined;
  };
  const whole = fitting(manifest);
  if (whole) return { text: whole };

  const tooLarge = `the manifest is too large for the annotation ${annotation}`;
  for (const depth of DEPTHS_TO_TRY) {
    const text = fitting(abridge(manifest, depth));
    if (text) return { text, warning: `${tooLarge}, which records it without its bulky values` };
  }
  return { warning: `${tooLarge}, so fields that you remove from it will stay in the cluster` };
}
