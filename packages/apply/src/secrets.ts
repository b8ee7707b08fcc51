import { isJsonObject, type Json, type JsonObject } from "@keelson/types";
import { ApplyError } from "./errors.ts";
import { asObject, isList, mapFields, omit } from "./values.ts";

const MASK = "***";

export function isSecret(value: unknown): value is JsonObject {
  return isJsonObject(value) && value.kind === "Secret" && value.apiVersion === "v1";
}

/** The Secret as the server stores it: `stringData` is never returned, and wins over `data`. */
export function foldStringData(secret: JsonObject): JsonObject {
  if (secret.stringData == null) return omit(secret, ["stringData"]);
  const stringData = asObject(secret.stringData);
  if (!stringData) throw new ApplyError("stringData must be a map of strings");
  const encoded = mapFields(stringData, (value, key) => {
    if (typeof value === "string") return Buffer.from(value).toString("base64");
    if (value === null) return value;
    throw new ApplyError(`stringData.${key} must be a string: put its value in quotes`);
  });
  return { ...omit(secret, ["stringData"]), data: { ...asObject(secret.data), ...encoded } };
}

// Tools that apply a Secret keep a copy of it, as JSON, in an annotation.
const isCopy = (value: Json) => typeof value === "string" && /"(?:data|stringData)"/.test(value);

/** The value that stands at `path` inside a Secret, with all that is confidential masked. */
export function maskInSecret(value: Json, path: readonly string[]): Json {
  if (isJsonObject(value))
    return mapFields(value, (field, name) => maskInSecret(field, [...path, name]));
  return path[0] === "data" || path[0] === "stringData" || isCopy(value) ? MASK : value;
}

/** The value with every Secret in it masked, at any depth. Keys stay readable. */
export function maskSecrets(value: Json): Json {
  if (isSecret(value)) return maskInSecret(value, []);
  if (isList(value)) return value.map(maskSecrets);
  return isJsonObject(value) ? mapFields(value, maskSecrets) : value;
}
