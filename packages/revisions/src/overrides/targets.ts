import { parseApiVersion, type KubeObject, type ObjectRef } from "@keelson/types";
import type { AnyOverride } from "@keelson/types/fleet";

/** An override's spec, of either scope. */
export type OverrideSpec = AnyOverride["spec"];

const exact = (group: string, version: string, kind: string, namespace = "", name = "") =>
  `${group}/${version} ${kind} ${namespace}/${name}`;

const allIn = (namespace: string) => `all in ${namespace}`;

/** The keys by which an override can select this object. The first names it alone. */
export function targetKeysOf({ apiVersion, kind, metadata }: KubeObject): [string, ...string[]] {
  const { group, version } = parseApiVersion(apiVersion);
  const own = exact(group, version, kind, metadata.namespace, metadata.name);
  return metadata.namespace ? [own, allIn(metadata.namespace)] : [own];
}

/** The keys that an override selects. One in a namespace has no key for anything outside it. */
export function selectedKeys(spec: OverrideSpec, namespace: string | undefined): string[] {
  if ("resourceSelectors" in spec) {
    return spec.resourceSelectors.map(({ group, version, kind, name }) =>
      exact(group, version, kind, namespace, name),
    );
  }
  return spec.clusterResourceSelectors.flatMap(({ group, version, kind, name, selectionScope }) => {
    const own = exact(group, version, kind, undefined, name);
    const hasContents = !group && kind === "Namespace" && selectionScope !== "NamespaceOnly";
    return hasContents ? [own, allIn(name)] : own;
  });
}

/** Whether an override in `namespace` is meant for this placement. */
export function isForPlacement(
  { placement: named }: OverrideSpec,
  namespace: string | undefined,
  placement: ObjectRef,
): boolean {
  if (!named) return true;
  const home = named.scope === "Namespaced" ? namespace : undefined;
  return named.name === placement.name && home === (placement.namespace || undefined);
}
