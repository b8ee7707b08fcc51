import {
  resource,
  type CrdVersion,
  type CustomResourceDefinition,
  type OpenApiSchema,
  type Resource,
} from "@keelson/types";
import { RegistrationError } from "../errors.ts";

/** The version of a CRD that a registration serves. */
export interface Target {
  readonly resource: Resource;
  /** Absent if the version has no status subresource. */
  readonly statusSchema?: OpenApiSchema;
}

const STABILITIES = ["alpha", "beta", undefined];

function rank(name: string): number[] {
  const match = /^v(\d+)(?:(alpha|beta)(\d+))?$/.exec(name);
  if (!match) return [-1];
  return [STABILITIES.indexOf(match[2]), Number(match[1]), Number(match[3] ?? 0)];
}

/** Current before deprecated, then in Kubernetes order: v2, v1, v1beta2, v1alpha1, other names. */
function byPreference(a: CrdVersion, b: CrdVersion): number {
  const [first, second] = [rank(a.name), rank(b.name)];
  return (
    Number(a.deprecated ?? false) - Number(b.deprecated ?? false) ||
    first.map((part, index) => (second[index] ?? 0) - part).find(Boolean) ||
    (a.name < b.name ? -1 : 1)
  );
}

/** Chooses the version to serve. Throws a `RegistrationError` if the CRD has none that can be. */
export function targetOf({ metadata, spec }: CustomResourceDefinition): Target {
  if (spec.scope !== "Namespaced") {
    throw new RegistrationError(
      `spec.crd: ${metadata.name} is cluster-scoped, but a workload needs a namespace`,
    );
  }
  const [version] = spec.versions.filter(({ served }) => served).sort(byPreference);
  if (!version) throw new RegistrationError(`spec.crd: ${metadata.name} serves no version`);
  const { kind, plural } = spec.names;
  return {
    resource: resource({ apiVersion: `${spec.group}/${version.name}`, kind, plural }),
    statusSchema:
      version.subresources?.status && version.schema?.openAPIV3Schema?.properties?.status,
  };
}
