import { AGGREGATED_ROLES } from "@keelson/reconciler";
import type { Rbac } from "@keelson/runtime";
import type { StringMap } from "@keelson/types";
import {
  ClusterRole,
  ClusterRoleBinding,
  Role,
  RoleBinding,
  ServiceAccount,
} from "@keelson/types/builtin";
import { item, NAME, type Item } from "./identity.ts";

/** Whom the roles are granted to, and how they are labelled. */
interface Grantee {
  /** The namespace of the operator's ServiceAccount. */
  readonly namespace: string;
  readonly labels: StringMap;
}

function bound(
  role: Pick<ClusterRole, "metadata" | "rules" | "aggregationRule">,
  { namespace, labels }: Grantee,
): Item[] {
  const { metadata } = role;
  const [kind, bindingKind] = metadata.namespace
    ? [Role, RoleBinding]
    : [ClusterRole, ClusterRoleBinding];
  const roleRef = { apiGroup: kind.group, kind: kind.kind, name: metadata.name };
  const subjects = [{ kind: ServiceAccount.kind, name: NAME, namespace }];
  return [item(kind, role, labels), item(bindingKind, { metadata, roleRef, subjects }, labels)];
}

export function grant(name: string, { cluster, namespaces }: Rbac, grantee: Grantee): Item[] {
  return [[undefined, cluster] as const, ...Object.entries(namespaces)]
    .filter(([, rules]) => rules.length > 0)
    .flatMap(([namespace, rules]) =>
      bound({ metadata: namespace ? { name, namespace } : { name }, rules }, grantee),
    );
}

/** The roles through which users open their own kinds to the operator. */
export const grantAggregated = (grantee: Grantee): Item[] =>
  Object.entries(AGGREGATED_ROLES).flatMap(([name, matchLabels]) =>
    bound(
      { metadata: { name }, aggregationRule: { clusterRoleSelectors: [{ matchLabels }] } },
      grantee,
    ),
  );
