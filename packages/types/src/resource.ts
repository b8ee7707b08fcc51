import { keyOf, type KubeObject, type Manifest, type Unstructured } from "./object.ts";

/** Where a kind lives in the API, and what its objects look like. */
export interface Resource<T extends KubeObject = Unstructured, Input = Manifest<T>> {
  /** Empty for the core group. */
  readonly group: string;
  readonly version: string;
  readonly apiVersion: string;
  readonly kind: string;
  readonly plural: string;
  readonly namespaced: boolean;
  /** Never set: it only carries the types. */
  readonly "~types"?: { readonly object: T; readonly input: Input };
}

/** A resource of any kind. */
export type AnyResource = Resource<KubeObject, unknown>;

/** The objects of a resource as the server returns them, defaults filled in. */
export type ObjectOf<R extends AnyResource> = NonNullable<R["~types"]>["object"];

/** The objects of a resource as you write them. */
export type InputOf<R extends AnyResource> = NonNullable<R["~types"]>["input"];

/** Splits `apps/v1` into group and version. The core group is empty. */
export function parseApiVersion(apiVersion: string): { group: string; version: string } {
  const slash = apiVersion.indexOf("/");
  return { group: apiVersion.slice(0, Math.max(slash, 0)), version: apiVersion.slice(slash + 1) };
}

function pluralOf(kind: string): string {
  const singular = kind.toLowerCase();
  if (/(s|x|z|ch|sh)$/.test(singular)) return `${singular}es`;
  return /[^aeiou]y$/.test(singular) ? `${singular.slice(0, -1)}ies` : `${singular}s`;
}

/** Describes a kind that something else defines. It is namespaced unless you say otherwise. */
export function resource<T extends KubeObject = Unstructured, Input = Manifest<T>>({
  apiVersion,
  kind,
  plural = pluralOf(kind),
  namespaced = true,
}: {
  apiVersion: string;
  kind: string;
  plural?: string;
  namespaced?: boolean;
}): Resource<T, Input> {
  return { ...parseApiVersion(apiVersion), apiVersion, kind, plural, namespaced };
}

/** The name that RBAC errors and CRDs use: `deployments.apps`, `pods`. */
export function qualifiedName({ plural, group }: Pick<AnyResource, "plural" | "group">): string {
  return group ? `${plural}.${group}` : plural;
}

/** A kind whatever its version: `apps/Deployment`, or `/Secret` in the core group. */
export function groupKindOf({ apiVersion, kind }: { apiVersion: string; kind: string }): string {
  return `${parseApiVersion(apiVersion).group}/${kind}`;
}

/** What makes two manifests the same object. The version is no part of it. */
export function identityOf(object: KubeObject): string {
  return `${groupKindOf(object)} ${keyOf(object.metadata)}`;
}

/** A whole manifest from its fields, with the resource's `apiVersion` and `kind` in front. */
export function objectOf<R extends AnyResource>(
  { apiVersion, kind }: R,
  fields: InputOf<R>,
): Unstructured {
  return { apiVersion, kind, ...(fields as object) } as Unstructured;
}
