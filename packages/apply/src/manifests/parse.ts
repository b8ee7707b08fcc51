import { isJsonObject, type Json, type JsonObject, type Unstructured } from "@keelson/types";
import { asObject, isList } from "../values.ts";
import { documentsIn } from "./documents.ts";
import { locate, Problem, textOf, type SourceDocument } from "./source.ts";

/** An object, and the file that it came from. */
export interface SourcedManifest {
  readonly object: Unstructured;
  readonly source: string;
}

/** Options of `parseManifests`. */
export interface ParseOptions {
  /** Let objects without `metadata.name` through, for callers that refuse them one by one. */
  readonly allowUnnamed?: boolean;
}

const isListKind = ({ kind, items }: JsonObject) =>
  typeof kind === "string" &&
  kind.endsWith("List") &&
  (isList(items) || items === null || kind === "List");

function faultOf(value: Json, { allowUnnamed }: ParseOptions): string | undefined {
  if (isList(value))
    return "expected an object, not a list: part objects with --- or use kind List";
  if (!isJsonObject(value)) return "expected an object with apiVersion and kind";
  if (isListKind(value)) return "a List cannot hold another List";
  if (value.metadata != null && !isJsonObject(value.metadata)) return "metadata must be a map";
  const { name, namespace } = asObject(value.metadata) ?? {};
  const required = { apiVersion: value.apiVersion, kind: value.kind };
  const texts = { ...required, "metadata.name": name, "metadata.namespace": namespace };
  for (const [field, text] of Object.entries(texts)) {
    if (text != null && typeof text !== "string")
      return `${field} must be a string: put it in quotes`;
    if (!text && field in required) return `${field} is missing`;
  }
  return name || allowUnnamed ? undefined : "metadata.name is missing";
}

function unpack(value: Json, offset: number): { value: Json; place: string }[] {
  if (!isJsonObject(value) || !isListKind(value)) return [{ value, place: "" }];
  const { apiVersion, kind, items } = value as { apiVersion?: Json; kind: string; items?: Json };
  if (items != null && !isList(items)) throw new Problem(offset, "a List's items must be a list");
  const implied = kind === "List" ? {} : { apiVersion, kind: kind.slice(0, -"List".length) };
  return (items ?? []).map((item, at) => ({
    value: isJsonObject(item) ? { ...implied, ...item } : item,
    place: `items[${at}]: `,
  }));
}

function mapDocuments<T>(
  input: Uint8Array | string,
  source: string,
  read: (document: SourceDocument) => T[],
): T[] {
  const text = textOf(input, source);
  try {
    const documents = documentsIn(text).filter(({ value }) => value !== null);
    return documents.flatMap(read).toArray();
  } catch (error) {
    throw error instanceof Problem ? locate(error, text, source) : error;
  }
}

/** Like `parseManifests`, for files that are not Kubernetes objects: each document's value. */
export function parseDocuments(input: Uint8Array | string, source: string): Json[] {
  return mapDocuments(input, source, ({ value }) => [value]);
}

/**
 * The objects in YAML or JSON, read as kubectl reads them. There may be none. Any fault throws a
 * `ManifestError` that starts with `source`, line and column.
 */
export function parseManifests(
  input: Uint8Array | string,
  source: string,
  options: ParseOptions = {},
): SourcedManifest[] {
  return mapDocuments(input, source, ({ value: document, offset }) =>
    unpack(document, offset).map(({ value, place }) => {
      const fault = faultOf(value, options);
      if (fault) throw new Problem(offset, place + fault);
      const object = value as Unstructured;
      return { object: { ...object, metadata: object.metadata ?? {} }, source };
    }),
  );
}
