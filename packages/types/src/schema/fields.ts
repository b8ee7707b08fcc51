import * as z from "zod";
import type { Condition } from "../conditions.ts";
import type { ValidationRule } from "../crd.ts";
import type { JsonObject } from "../json.ts";
import type { Unstructured } from "../object.ts";
import { parseQuantity } from "../quantity.ts";

/** Adds CEL rules, which the API server checks. zod's own `refine` cannot reach the server. */
export function withRules<S extends z.ZodType>(schema: S, ...rules: ValidationRule[]): S {
  const earlier = (schema.meta()?.["x-kubernetes-validations"] ?? []) as ValidationRule[];
  return schema.meta({ "x-kubernetes-validations": [...earlier, ...rules] });
}

/** A field whose value cannot be changed once it is set. */
export function immutable<S extends z.ZodType>(schema: S): S {
  return withRules(schema, { rule: "self == oldSelf", message: "this field cannot be changed" });
}

/** A list whose items are told apart by these fields, and merged by them. */
export function listMap<S extends z.ZodType>(item: S, ...keys: string[]): z.ZodArray<S> {
  return z
    .array(item)
    .meta({ "x-kubernetes-list-type": "map", "x-kubernetes-list-map-keys": keys });
}

/** A list of distinct scalars. */
export function listSet<S extends z.ZodType>(item: S): z.ZodArray<S> {
  return z.array(item).meta({ "x-kubernetes-list-type": "set" });
}

/** An integer or text, such as `3` or `25%`. The pattern constrains the text. */
export function intOrString(pattern?: RegExp): z.ZodType<number | string, number | string> {
  return z
    .union([z.int(), pattern ? z.string().regex(pattern) : z.string()])
    .meta({ "x-kubernetes-int-or-string": true, ...(pattern && { pattern: pattern.source }) });
}

/** A quantity, such as `500m` or `1Gi`. */
export function quantity(): z.ZodType<number | string, number | string> {
  return intOrString(/^[+-]?(\d+(\.\d*)?|\.\d+)([KMGTPE]i|[numkMGTPE]|[eE][+-]?\d+)?$/).refine(
    (value) => parseQuantity(value) !== undefined,
    "is not a quantity",
  );
}

/** A 64-bit integer. Beyond 2^53 it is a `bigint`. */
export function int64(): z.ZodType<number | bigint, number | bigint> {
  return z
    .custom<number | bigint>(
      (value) => typeof value === "bigint" || Number.isInteger(value),
      "expected an integer",
    )
    .meta({ type: "integer", format: "int64" });
}

/** An RFC 3339 time. */
export function time(): z.ZodISODateTime {
  return z.iso.datetime({ offset: true });
}

/** An object whose fields the server keeps without looking at them. */
export function freeForm(): z.ZodType<JsonObject, JsonObject> {
  return z.looseObject({}) as z.ZodType<JsonObject, JsonObject>;
}

/** A whole Kubernetes object of any kind. */
export function embeddedObject(): z.ZodType<Unstructured, Unstructured> {
  const schema: z.ZodType = z.looseObject({}).meta({ "x-kubernetes-embedded-resource": true });
  return schema as z.ZodType<Unstructured, Unstructured>;
}

/** A label selector. */
export function labelSelector() {
  const requirement = z.object({
    key: z.string(),
    operator: z.enum(["In", "NotIn", "Exists", "DoesNotExist"]),
    values: z.array(z.string()).optional(),
  });
  return z.object({
    matchLabels: z.record(z.string(), z.string()).optional(),
    matchExpressions: z.array(requirement).optional(),
  });
}

/** The usual `status.conditions`. */
export function conditions(): z.ZodOptional<z.ZodArray<z.ZodType<Condition, Condition>>> {
  const condition = z.object({
    type: z.string().max(316),
    status: z.enum(["True", "False", "Unknown"]),
    reason: z.string().min(1).max(1024),
    message: z.string().max(32_768),
    observedGeneration: z.int().min(0).optional(),
    lastTransitionTime: time(),
  });
  return listMap(condition, "type").optional();
}
