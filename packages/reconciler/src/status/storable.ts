import {
  compareBytewise,
  fieldAt,
  type JsonObject,
  type KubeObject,
  type OpenApiSchema,
} from "@keelson/types";
import { pruneAndDefault } from "../prune.ts";
import { conditionsIn } from "./status-manager.ts";

const CONDITION_FIELDS = ["type", "status", "reason", "message", "lastTransitionTime"];

const isText = (schema?: OpenApiSchema | boolean) =>
  typeof schema === "object" && schema.type === "string";

/** For each part of status that Keelson fills in, whether this schema for it has room. */
const DECLARES: Record<string, (schema: OpenApiSchema) => boolean> = {
  observedGeneration: ({ type }) => type === "integer",
  address: ({ properties }) => isText(properties?.url),
  annotations: ({ additionalProperties }) => isText(additionalProperties),
  conditions: ({ items }) => CONDITION_FIELDS.every((field) => isText(items?.properties?.[field])),
};

/**
 * A function that cuts a status down to what the CRD can store, so that an unchanged one compares
 * equal. It gives `undefined` where there is nothing to write.
 */
export function storableStatus(
  schema: OpenApiSchema | undefined,
): (status: JsonObject, object: KubeObject) => JsonObject | undefined {
  if (!schema) return () => undefined;
  const undeclared = Object.entries(DECLARES)
    .filter(([field, declares]) => !declares(schema.properties?.[field] ?? {}))
    .map(([field]) => field);

  return (status, object) => {
    const stored = fieldAt(object, ["status"]) as JsonObject | undefined;
    const conditions = conditionsIn(status).toSorted((a, b) => compareBytewise(a.type, b.type));
    const untouched = Object.fromEntries(undeclared.map((field) => [field, stored?.[field]]));
    const next = pruneAndDefault({ ...status, conditions, ...untouched }, schema) as JsonObject;
    return stored || Object.keys(next).length > 0 ? next : undefined;
  };
}
