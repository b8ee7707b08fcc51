import { ownField, parseQuantity } from "@keelson/types";
import type { ClusterSelectorTerm, MemberCluster } from "@keelson/types/fleet";

export type PropertyRequirement = NonNullable<
  ClusterSelectorTerm["propertySelector"]
>["matchExpressions"][number];

export const RESOURCE_PROPERTY_PREFIX = "resources.kubernetes-fleet.io/";

/** Splits `resources.kubernetes-fleet.io/available-cpu` into its list and its resource. */
export function parseResourceProperty(name: string) {
  if (!name.startsWith(RESOURCE_PROPERTY_PREFIX)) return undefined;
  const [, list, resource] =
    /^(total|allocatable|available)-(.+)$/.exec(name.slice(RESOURCE_PROPERTY_PREFIX.length)) ?? [];
  if (!resource) return undefined;
  return {
    list: list === "total" ? "capacity" : (list as "allocatable" | "available"),
    resource,
  } as const;
}

/** A cluster's property in billionths, unless it reports none or one that is no quantity. */
export function propertyOf({ status }: MemberCluster, name: string): bigint | undefined {
  const usage = parseResourceProperty(name);
  const value = usage
    ? ownField(status?.resourceUsage?.[usage.list], usage.resource)
    : ownField(status?.properties, name)?.value;
  return value === undefined ? undefined : parseQuantity(value);
}

/** The quantity that a requirement compares with, in billionths. */
export const boundOf = ({ values }: PropertyRequirement) => parseQuantity(values[0] ?? "");

export function satisfies(value: bigint | undefined, requirement: PropertyRequirement): boolean {
  const bound = boundOf(requirement);
  if (value === undefined || bound === undefined) return false;
  return {
    Gt: value > bound,
    Ge: value >= bound,
    Eq: value === bound,
    Ne: value !== bound,
    Lt: value < bound,
    Le: value <= bound,
  }[requirement.operator];
}
