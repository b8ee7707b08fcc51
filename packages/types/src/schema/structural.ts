import * as z from "zod";
import type { OpenApiSchema } from "../crd.ts";

/** A zod schema that no CRD can express. */
export class SchemaError extends Error {
  override name = "SchemaError";
}

const PRESERVE = "x-kubernetes-preserve-unknown-fields";

const KEYWORDS = new Set(
  `type format description title default example enum nullable required pattern multipleOf
   minimum maximum exclusiveMinimum exclusiveMaximum minLength maxLength minItems maxItems
   minProperties maxProperties`.split(/\s+/),
);

const isKept = ([keyword, value]: [string, unknown]) =>
  (KEYWORDS.has(keyword) || keyword.startsWith("x-kubernetes-")) &&
  // zod bounds every integer by what a double holds, which says nothing to the API server.
  !(/^m..imum$/.test(keyword) && Math.abs(Number(value)) === Number.MAX_SAFE_INTEGER);

function structural(source: OpenApiSchema, path: string): OpenApiSchema {
  const refuse = (cause: string) => new SchemaError(`${path}: ${cause}`);
  const schema = Object.fromEntries(Object.entries(source).filter(isKept));
  const { type, format, pattern, items, properties, additionalProperties: values } = source;

  if ("$ref" in source) throw refuse("a CRD cannot be recursive; use freeForm() here");
  if (source["x-kubernetes-int-or-string"]) {
    return { ...schema, anyOf: [{ type: "integer" }, { type: "string" }] };
  }
  if (!type) {
    // zod wraps a schema that has metadata when it makes it optional or gives it a default.
    const [only, ...others] = (source.anyOf ??
      source.oneOf ??
      source.allOf ??
      []) as OpenApiSchema[];
    if (only && others.length === 0) return { ...structural(only, path), ...schema };
    if (only) throw refuse("a CRD has no unions; use z.enum(), intOrString() or optional fields");
    return { ...schema, [PRESERVE]: true };
  }

  if (format === "date-time") delete schema.pattern;
  else if (pattern && /\(\?<?[=!]|(?<!\\)\\[1-9]/.test(pattern)) {
    throw refuse("the API server's patterns have no look-around and no back-references");
  }
  if (items) {
    if (Array.isArray(items) || items.anyOf?.length === 0) throw refuse("a CRD has no tuples");
    schema.items = structural(items, `${path}[]`);
  }
  const fields = Object.entries(properties ?? {});
  if (fields.length > 0) {
    schema.properties = Object.fromEntries(
      fields.map(([name, field]) => [name, structural(field, `${path}.${name}`)]),
    );
  }
  if (typeof values === "object") {
    const value = structural(values, `${path}.*`);
    if (!value.type && value[PRESERVE]) schema[PRESERVE] = true;
    else if (fields.length > 0) throw refuse("a CRD cannot mix named fields with a catch-all");
    else schema.additionalProperties = value;
  }
  return schema;
}

/** The structural schema for what users may write. `name` starts the paths in errors. */
export function toStructuralSchema(schema: z.ZodType, name: string): OpenApiSchema {
  const converted = z.toJSONSchema(schema, {
    io: "input",
    target: "openapi-3.0",
    unrepresentable: "any",
    override({ zodSchema, jsonSchema, path }) {
      const { type } = zodSchema._zod.def;
      if (
        ["date", "map", "set", "tuple", "function"].includes(type) ||
        (type === "bigint" && !jsonSchema.type)
      ) {
        const field = [name, ...path.filter((segment) => segment !== "properties")].join(".");
        throw new SchemaError(`${field}: a CRD cannot hold a ${type}; see time() and int64()`);
      }
    },
  });
  return structural(converted as OpenApiSchema, name);
}
