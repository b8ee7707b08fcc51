import {
  isJsonObject,
  jsonEqual,
  ownField,
  stringifyJson,
  type Json,
  type JsonObject,
  type OpenApiSchema,
} from "@keelson/types";

const RESOURCE_FIELDS = new Set(["apiVersion", "kind", "metadata"]);
const ANYTHING: OpenApiSchema = { "x-kubernetes-preserve-unknown-fields": true, nullable: true };

/** Follows a value through `pruneAndDefault`. */
export interface SchemaObserver {
  unknownField?(path: string): void;
  /** Called for each value that is kept, with the schema that describes it. */
  value(path: string, value: Json, schema: OpenApiSchema): void;
}

function schemaOfField(parent: OpenApiSchema, key: string): OpenApiSchema | undefined {
  if (parent["x-kubernetes-embedded-resource"] && RESOURCE_FIELDS.has(key)) return ANYTHING;
  const { properties, additionalProperties: values } = parent;
  const declared = ownField(properties, key) ?? (values === true ? {} : values || undefined);
  return declared ?? (parent["x-kubernetes-preserve-unknown-fields"] ? ANYTHING : undefined);
}

function pruneFields(
  object: JsonObject,
  schema: OpenApiSchema,
  path: string,
  observer?: SchemaObserver,
): JsonObject {
  const fields: [string, Json][] = [];
  for (const key of new Set([...Object.keys(object), ...Object.keys(schema.properties ?? {})])) {
    const given = ownField(object, key);
    const field = schemaOfField(schema, key);
    const fieldPath = path ? `${path}.${key}` : key;
    if (!field) {
      if (given !== undefined) observer?.unknownField?.(fieldPath);
      continue;
    }
    const value = given === null && field.nullable ? null : (given ?? field.default);
    if (value !== undefined) fields.push([key, pruneAndDefault(value, field, observer, fieldPath)]);
  }
  return Object.fromEntries(fields);
}

/** The value as an API server would store it under this schema of a CRD. */
export function pruneAndDefault(
  value: Json,
  schema: OpenApiSchema,
  observer?: SchemaObserver,
  path = "",
): Json {
  if (schema === ANYTHING) return value;
  let stored = value;
  if (isJsonObject(value)) stored = pruneFields(value, schema, path, observer);
  else if (Array.isArray(value) && schema.items) {
    const { items } = schema;
    stored = (value as readonly Json[]).map((item, index) => {
      const filled = items.nullable ? item : (item ?? items.default ?? null);
      return pruneAndDefault(filled, items, observer, `${path}[${index}]`);
    });
  }
  observer?.value(path, stored, schema);
  return stored;
}

function typeOf(value: Json): string {
  if (value === null) return "null";
  if (Array.isArray(value)) return "array";
  return typeof value === "bigint" || Number.isInteger(value) ? "integer" : typeof value;
}

/** Why the server would refuse a value, by the type and the enum of its schema alone. */
export function misfitOf(
  value: Json,
  { type, nullable, enum: allowed }: OpenApiSchema,
): string | undefined {
  if (value === null && nullable) return undefined;
  const actual = typeOf(value);
  const fits = !type || type === actual || (type === "number" && actual === "integer");
  if (!fits) return `must be of type ${type}, not ${actual}`;
  if (!allowed || allowed.some((choice) => jsonEqual(choice, value))) return undefined;
  return `must be one of ${stringifyJson(allowed)}`;
}
