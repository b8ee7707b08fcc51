import { formatSelector, type AnyResource } from "@keelson/types";
import type { SelectOptions } from "./api.ts";

const NEEDS_NO_ESCAPE = /^\w[\w.-]*$/;

/** An empty name would address the whole collection, and a slash another object or subresource. */
function segment(text: string | undefined, what: string, { kind }: AnyResource): string {
  if (text && NEEDS_NO_ESCAPE.test(text)) return text;
  if (!text || /^\.\.?$|[/%]/.test(text)) {
    throw new TypeError(`${JSON.stringify(text ?? "")} is not a valid ${what} for a ${kind}`);
  }
  return encodeURIComponent(text);
}

/** The path of a kind's objects in one namespace, or in all. */
export function collectionPath(resource: AnyResource, namespace: string | undefined): string {
  const { group, version, plural, namespaced } = resource;
  const root = group
    ? `/apis/${segment(group, "group", resource)}/${segment(version, "version", resource)}`
    : `/api/${segment(version, "version", resource)}`;
  const scope =
    namespaced && namespace ? `/namespaces/${segment(namespace, "namespace", resource)}` : "";
  return `${root}${scope}/${segment(plural, "plural", resource)}`;
}

/** The path of one object, or of its subresource. */
export function objectPath(
  resource: AnyResource,
  { name, namespace }: { name?: string; namespace?: string },
  subresource?: string,
): string {
  const path = `${collectionPath(resource, namespace)}/${segment(name, "name", resource)}`;
  return subresource ? `${path}/${segment(subresource, "subresource", resource)}` : path;
}

type Parameters = Record<string, string | number | boolean | undefined>;

/** A query string of the parameters that are set. */
export function query(parameters: Parameters): string {
  let text = "";
  for (const name in parameters) {
    const value = parameters[name];
    if (value) text += `${text ? "&" : "?"}${name}=${encodeURIComponent(value)}`;
  }
  return text;
}

/** The path and query of a list or watch. */
export function selectionPath(
  resource: AnyResource,
  options: SelectOptions,
  more: Parameters,
): string {
  const { namespace, labelSelector: labels, fieldSelector, resourceVersion } = options;
  const labelSelector = typeof labels === "object" ? formatSelector(labels) : labels;
  return (
    collectionPath(resource, namespace) +
    query({ labelSelector, fieldSelector, resourceVersion, ...more })
  );
}
