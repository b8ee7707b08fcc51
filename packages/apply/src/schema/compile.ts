import { ownField, type OpenApiSchema } from "@keelson/types";
import { builtinFacts, type TypeFacts } from "./builtin-facts.ts";
import { metadataSchema, type KindSchema, type Schema } from "./schema.ts";

/** Named schemas, which others refer to with `$ref`. */
export type Definitions = { readonly [name: string]: OpenApiSchema };

const QUANTITY = "io.k8s.apimachinery.pkg.api.resource.Quantity";
const PLAIN: Schema = {};

function referenceOf(source: OpenApiSchema): string | undefined {
  const { $ref, allOf } = source as { $ref?: string; allOf?: readonly { $ref?: string }[] };
  return ($ref ?? allOf?.[0]?.$ref)?.split("/").at(-1);
}

function valuesOf({ items, additionalProperties }: OpenApiSchema): OpenApiSchema | undefined {
  return items ?? (typeof additionalProperties === "object" ? additionalProperties : undefined);
}

function listKeysOf(source: OpenApiSchema): Schema {
  const listKeys = source["x-kubernetes-list-map-keys"];
  return listKeys ? { listKeys } : PLAIN;
}

function withPatchStrategy(schema: Schema, source: OpenApiSchema): Schema {
  const strategy = source["x-kubernetes-patch-strategy"];
  if (strategy === "replace" || strategy === "retainKeys") return { ...schema, strategy };
  if (typeof strategy !== "string" || source.type !== "array") return schema;
  return {
    ...schema,
    ...listKeysOf(source),
    strategy: "merge",
    mergeKey: source["x-kubernetes-patch-merge-key"] as string | undefined,
    ...(strategy.includes("retainKeys") && {
      values: { ...schema.values, strategy: "retainKeys" },
    }),
  };
}

function withListType(schema: Schema, source: OpenApiSchema): Schema {
  const type = source["x-kubernetes-list-type"];
  const isMerged = type === "map" || type === "set";
  return isMerged ? { ...schema, ...listKeysOf(source), strategy: "merge" } : schema;
}

function zeroOf(field: string, source: OpenApiSchema, facts: TypeFacts): Schema["zero"] {
  if (valuesOf(source) || facts.omitsZero?.includes(field)) return "omitted";
  // A nested object that the server leaves out is optional, so `{}` is a value.
  return referenceOf(source) ? undefined : "unknown";
}

function asBuiltinField(schema: Schema, source: OpenApiSchema, field: string, owner: string) {
  const facts = ownField(builtinFacts, owner.replace("io.k8s.api.", "")) ?? {};
  const isResourceList =
    owner.startsWith("io.k8s.api.core.") && schema.values?.format === "quantity";
  return {
    ...schema,
    ...(isResourceList && { values: { format: "resource" } }),
    ...(facts.alias === field && { isAlias: true }),
    default: ownField(facts.defaults, field) ?? schema.default,
    zero: zeroOf(field, source, facts),
    mayBeDefaulted: true,
  } satisfies Schema;
}

/**
 * Gives a function that reduces a kind's OpenAPI schema to a `KindSchema`. The results share their
 * common types, and hold on to nothing of the document but defaults and key names.
 */
export function schemaCompiler(definitions: Definitions, isBuiltin: boolean) {
  const compiled = new Map<string, Schema>([[QUANTITY, { format: "quantity" }]]);

  function compileShape(source: OpenApiSchema, name = ""): Schema {
    const values = valuesOf(source);
    if (!source.properties) {
      if (values) return { values: compile(values) };
      const isEncoded = isBuiltin && (source.format === "byte" || source.format === "date-time");
      return isEncoded ? { format: "encoded" } : PLAIN;
    }
    const fields = new Map<string, Schema>();
    const displaces = ownField(builtinFacts, name.replace("io.k8s.api.", ""))?.displaces;
    const schema = displaces ? { fields, displaces } : { fields };
    // Registered before its fields are, because a type can contain itself.
    if (name) compiled.set(name, schema);
    for (const [field, property] of Object.entries(source.properties)) {
      const plain = compile(property);
      fields.set(field, isBuiltin ? asBuiltinField(plain, property, field, name) : plain);
    }
    return schema;
  }

  function compile(source: OpenApiSchema): Schema {
    const name = referenceOf(source);
    const shape = name
      ? (compiled.get(name) ?? compileShape(ownField(definitions, name) ?? {}, name))
      : compileShape(source);
    const schema = isBuiltin ? withPatchStrategy(shape, source) : withListType(shape, source);
    return source.default === undefined ? schema : { ...schema, default: source.default };
  }

  return (source: OpenApiSchema, hasStatus: boolean): KindSchema => {
    const schema = compile(source);
    const fields = new Map(schema.fields).set("metadata", metadataSchema);
    return { ...schema, fields, hasStatus, isStrategic: isBuiltin };
  };
}
