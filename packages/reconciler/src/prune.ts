import {
  isJsonObject,
  ownField,
  type Json,
  type JsonObject,
  type OpenApiSchema,
} from "@keelson/types";

const RESOURCE_FIELDS = new Set(["apiVersion", "kind", "metadata"]);
const ANYTHING: OpenApiSchema = { "x-kubernetes-preserve-unknown-fields": true, nullable: true };

/** Follows a value through `pruneAndDefault`. */
export interface SchemaObserver {
  unknownField(path: string): void;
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
      if (given !== undefined) observer?.unknownField(fieldPath);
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
