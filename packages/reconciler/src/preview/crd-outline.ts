import { CustomResourceDefinition, type Unstructured } from "@keelson/types";
import { z } from "@keelson/types/schema";

const schemaOutline: z.ZodType = z.lazy(() =>
  z.object({
    required: z.array(z.string()).nullish(),
    enum: z.array(z.unknown()).nullish(),
    items: schemaOutline.nullish(),
    properties: z.record(z.string(), schemaOutline.nullable()).nullish(),
    additionalProperties: z.union([z.boolean(), schemaOutline]).nullish(),
  }),
);

const version = z.object({
  name: z.string(),
  served: z.boolean(),
  schema: z.object({ openAPIV3Schema: schemaOutline.nullish() }).nullish(),
});

const crdOutline = z.object({
  apiVersion: z.literal(CustomResourceDefinition.apiVersion),
  spec: z.object({
    group: z.string(),
    scope: z.enum(["Namespaced", "Cluster"]),
    names: z.object({ kind: z.string(), plural: z.string() }),
    versions: z.array(version),
  }),
});

/** A CRD from a file, which no server has checked. Throws if a preview could not follow it. */
export function asCrd(object: Unstructured): CustomResourceDefinition {
  const [issue] = crdOutline.safeParse(object).error?.issues ?? [];
  if (issue) throw new Error(`${issue.path.join(".")}: ${issue.message}`);
  return object as CustomResourceDefinition;
}
