import type { CustomResourceDefinition, JsonObject } from "@keelson/types";
import { schemaCompiler, type Definitions } from "./compile.ts";
import type { KindSchema } from "./schema.ts";

/** Names a kind. Any object is one. */
export interface KindRef {
  readonly apiVersion: string;
  readonly kind: string;
}

/** Finds the schema of a kind. */
export type SchemaLookup = (kind: KindRef) => KindSchema | undefined;

type GroupVersionKind = { group: string; version: string; kind: string };
type PatchOperation = {
  "x-kubernetes-group-version-kind"?: GroupVersionKind;
  consumes?: readonly string[];
  requestBody?: { content?: JsonObject };
};
type Document = {
  paths?: { [path: string]: { patch?: PatchOperation } };
  definitions?: Definitions;
  components?: { schemas?: Definitions };
};

const STRATEGIC = "application/strategic-merge-patch+json";
const BUILTIN_DEFINITION = /^io\.k8s\.(?:api|apiextensions-apiserver|kube-aggregator)\./;

const keyOfKind = ({ group, version, kind }: GroupVersionKind) =>
  `${group ? `${group}/` : ""}${version} ${kind}`;

function readOperations(paths: Document["paths"] = {}) {
  const isStrategic = new Map<string, boolean>();
  const withStatus = new Set<string>();
  for (const [path, { patch }] of Object.entries(paths)) {
    const kind = patch?.["x-kubernetes-group-version-kind"];
    if (!kind) continue;
    const mediaTypes = patch.consumes ?? Object.keys(patch.requestBody?.content ?? {});
    isStrategic.set(keyOfKind(kind), mediaTypes.includes(STRATEGIC));
    if (path.endsWith("}/status")) withStatus.add(keyOfKind(kind));
  }
  return { isStrategic, withStatus };
}

function compileKinds({ paths, components, definitions: v2 }: Document): Map<string, KindSchema> {
  const definitions = components?.schemas ?? v2;
  if (!definitions) {
    throw new TypeError("not an OpenAPI document: it has no components.schemas and no definitions");
  }
  const { isStrategic, withStatus } = readOperations(paths);
  const compileBuiltin = schemaCompiler(definitions, true);
  const compileCustom = schemaCompiler(definitions, false);
  const schemas = new Map<string, KindSchema>();
  for (const [name, definition] of Object.entries(definitions)) {
    const kinds = (definition["x-kubernetes-group-version-kind"] ?? []) as GroupVersionKind[];
    for (const key of kinds.map(keyOfKind)) {
      const isBuiltin = isStrategic.get(key) ?? BUILTIN_DEFINITION.test(name);
      const compile = isBuiltin ? compileBuiltin : compileCustom;
      schemas.set(key, compile({ $ref: name }, withStatus.has(key)));
    }
  }
  return schemas;
}

/** The schemas in a cluster's OpenAPI document, v3 or v2. The document itself is not kept. */
export function schemasFromOpenApi(document: unknown): SchemaLookup {
  return lookupIn(compileKinds(document as Document));
}

// A function of its own, so that the closure cannot keep the document alive.
function lookupIn(schemas: ReadonlyMap<string, KindSchema>): SchemaLookup {
  return ({ apiVersion, kind }) => schemas.get(`${apiVersion} ${kind}`);
}

/** The schema of one version of a CRD; by default, of the version that is stored. */
export function schemaFromCrd(crd: CustomResourceDefinition, version?: string): KindSchema {
  const found = crd.spec.versions.find(({ name, storage }) =>
    version ? name === version : storage,
  );
  if (!found) throw new TypeError(`CRD ${crd.metadata.name} has no ${version ?? "stored"} version`);
  const hasStatus = found.subresources?.status !== undefined;
  return schemaCompiler({}, false)(found.schema?.openAPIV3Schema ?? {}, hasStatus);
}
