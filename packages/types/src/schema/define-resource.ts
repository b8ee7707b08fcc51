import * as z from "zod";
import {
  CustomResourceDefinition,
  type CrdVersion,
  type OpenApiSchema,
  type PrinterColumn,
  type ValidationRule,
} from "../crd.ts";
import type { DeepReadonly, JsonObject } from "../json.ts";
import type { KubeObject, Manifest } from "../object.ts";
import { qualifiedName, resource, type Resource } from "../resource.ts";
import { SchemaError, toStructuralSchema } from "./structural.ts";

/** The dotted paths to the scalars in `T`, five levels deep. */
type FieldPath<T, Depth extends unknown[] = []> = Depth["length"] extends 5
  ? never
  : {
      [K in keyof T & string]-?: NonNullable<T[K]> extends readonly unknown[]
        ? never
        : NonNullable<T[K]> extends object
          ? `${K}.${FieldPath<NonNullable<T[K]>, [...Depth, 0]>}`
          : K;
    }[keyof T & string];

type Column<Path> =
  | Path
  | { readonly condition: string; readonly field?: "reason" | "message"; readonly wide?: boolean }
  | { readonly jsonPath: string; readonly type: string; readonly wide?: boolean };

type Shape<Spec, Status, Fields> = Fields &
  (Spec extends z.ZodType ? { spec: Spec } : unknown) &
  // A controller fills its status in step by step, so all of it is optional.
  (Status extends z.ZodObject<infer S>
    ? { status: z.ZodOptional<z.ZodObject<{ [K in keyof S]: z.ZodOptional<S[K]> }>> }
    : unknown);

type Body<S> = S extends z.ZodRawShape ? z.ZodObject<S> : never;
type Stored<S> = KubeObject & DeepReadonly<z.output<Body<S>>>;
type Written<S> = Manifest<DeepReadonly<z.input<Body<S>>>>;

/** What `defineResource` takes. */
export interface ResourceDefinition<Spec, Status, Fields, Path = string> {
  group: string;
  version: string;
  kind: string;
  description?: string;
  /** By default the kind in lower case, made plural by the rules of English. */
  plural?: string;
  /** `Namespaced` by default. */
  scope?: "Namespaced" | "Cluster";
  shortNames?: readonly string[];
  categories?: readonly string[];
  spec?: Spec;
  /** Turns on the status subresource. Its top-level fields become optional. */
  status?: Status;
  /** Top-level fields other than `spec` and `status`. */
  fields?: Fields;
  /** CEL rules on the whole object. They can read `self.metadata.name`. */
  rules?: readonly ValidationRule[];
  /** Columns for `kubectl get`, by heading. `Age` is added after them. */
  columns?: { readonly [heading: string]: Column<Path> };
  /** Turns on the scale subresource. */
  scale?: { specReplicas: Path; statusReplicas: Path; labelSelector?: Path };
  /** More versions to serve with this same schema. */
  alsoServed?: readonly string[];
}

/** A resource that brings its own schema and CRD. */
export interface DefinedResource<
  T extends KubeObject = KubeObject,
  Input = unknown,
> extends Resource<T, Input> {
  /** Validates an object without a cluster and fills in its defaults. CEL rules are not run. */
  readonly schema: z.ZodType<T>;
  /** The CRD to install. Throws a `SchemaError` if no CRD can express the schema. */
  crd(): CustomResourceDefinition;
}

function printerColumn(name: string, column: Column<string>, root: OpenApiSchema): PrinterColumn {
  if (typeof column === "string") {
    const field = column
      .split(".")
      .reduce<OpenApiSchema | undefined>((parent, key) => parent?.properties?.[key], root);
    const type = field?.format === "date-time" ? "date" : (field?.type ?? "string");
    return { name, type, jsonPath: `.${column}` };
  }
  const priority = column.wide ? 1 : undefined;
  if ("jsonPath" in column) return { name, type: column.type, jsonPath: column.jsonPath, priority };
  const jsonPath = `.status.conditions[?(@.type=="${column.condition}")].${column.field ?? "status"}`;
  return { name, type: "string", jsonPath, priority };
}

type AnyDefinition = ResourceDefinition<
  z.ZodType | undefined,
  z.ZodObject | undefined,
  z.ZodRawShape
>;

function crdVersions(definition: AnyDefinition, body: z.ZodObject): CrdVersion[] {
  const { kind, description, version, alsoServed = [], rules, columns, scale, status } = definition;
  const fields = toStructuralSchema(body, kind);
  const text = { type: "string" };
  const openAPIV3Schema = {
    description,
    ...fields,
    properties: {
      apiVersion: text,
      kind: text,
      metadata: { type: "object" },
      ...fields.properties,
    },
    "x-kubernetes-validations": rules,
  };
  const age = { name: "Age", type: "date", jsonPath: ".metadata.creationTimestamp" };
  return [version, ...alsoServed].map((name) => ({
    name,
    served: true,
    storage: name === version,
    schema: { openAPIV3Schema },
    subresources: {
      status: status && {},
      scale: scale && {
        specReplicasPath: `.${scale.specReplicas}`,
        statusReplicasPath: `.${scale.statusReplicas}`,
        labelSelectorPath: scale.labelSelector && `.${scale.labelSelector}`,
      },
    },
    additionalPrinterColumns: columns && [
      ...Object.entries(columns).map(([heading, column]) => printerColumn(heading, column, fields)),
      age,
    ],
  }));
}

/** Turns zod schemas into a resource, its TypeScript types and its CRD. */
export function defineResource<
  Spec extends z.ZodType | undefined = undefined,
  Status extends z.ZodObject | undefined = undefined,
  Fields extends z.ZodRawShape = Record<never, never>,
>(
  definition: ResourceDefinition<
    Spec,
    Status,
    Fields,
    NoInfer<FieldPath<z.output<Body<Shape<Spec, Status, Fields>>>>>
  >,
): DefinedResource<Stored<Shape<Spec, Status, Fields>>, Written<Shape<Spec, Status, Fields>>>;
export function defineResource(definition: AnyDefinition): DefinedResource {
  const { group, version, kind, plural, scope = "Namespaced", shortNames, categories } = definition;
  const { spec, status, fields } = definition;
  const apiVersion = `${group}/${version}`;
  const described = resource({ apiVersion, kind, plural, namespaced: scope === "Namespaced" });
  const body = z.object({
    ...fields,
    ...(spec && { spec }),
    ...(status && { status: status.partial().optional() }),
  });
  const versions = [version, ...(definition.alsoServed ?? [])];
  return {
    ...described,
    schema: z.strictObject({
      apiVersion: z.enum(versions.map((served) => `${group}/${served}`)),
      kind: z.literal(kind),
      metadata: z.looseObject({ name: z.string().min(1) }),
      ...(body.shape as Record<never, never>),
    }),
    crd: () => ({
      apiVersion: CustomResourceDefinition.apiVersion,
      kind: CustomResourceDefinition.kind,
      metadata: { name: qualifiedName(described) },
      spec: {
        group,
        scope,
        names: {
          kind,
          plural: described.plural,
          singular: kind.toLowerCase(),
          shortNames,
          categories,
        },
        versions: crdVersions(definition, body),
      },
    }),
  };
}

/** One CRD for several definitions of a kind whose schemas differ. The first one is stored. */
export function multiVersionCrd(
  [stored, ...others]: readonly [DefinedResource, ...DefinedResource[]],
  { conversion }: { conversion?: JsonObject } = {},
): CustomResourceDefinition {
  const crd = stored.crd();
  const stranger = others.find((other) => qualifiedName(other) !== crd.metadata.name);
  if (stranger) {
    throw new SchemaError(`${qualifiedName(stranger)} is not a version of ${crd.metadata.name}`);
  }
  const served = others.flatMap((other) => other.crd().spec.versions);
  const versions = [...crd.spec.versions, ...served.map((item) => ({ ...item, storage: false }))];
  return { ...crd, spec: { ...crd.spec, versions, conversion } };
}
