import { findCondition, formatSelector, matchesSelector, ownField } from "@keelson/types";
import type {
  ClusterSelectorTerm,
  MemberCluster,
  SchedulingPolicy,
  Taint,
} from "@keelson/types/fleet";
import { propertyOf, satisfies } from "./properties.ts";

export function requiredTerms(policy?: SchedulingPolicy): readonly ClusterSelectorTerm[] {
  const affinity = policy?.affinity?.clusterAffinity;
  return affinity?.requiredDuringSchedulingIgnoredDuringExecution?.clusterSelectorTerms ?? [];
}

// Reasons name the test and not the measured value, which would rewrite status at each heartbeat.
function termMismatch(term: ClusterSelectorTerm, cluster: MemberCluster): string | undefined {
  const { labelSelector, propertySelector } = term;
  if (labelSelector && !matchesSelector(labelSelector, cluster.metadata.labels)) {
    return `its labels do not match ${formatSelector(labelSelector)}`;
  }
  for (const requirement of propertySelector?.matchExpressions ?? []) {
    const { name, operator, values } = requirement;
    const value = propertyOf(cluster, name);
    if (value === undefined) return `it does not report the property ${name}`;
    if (!satisfies(value, requirement)) return `its ${name} is not ${operator} ${values[0]}`;
  }
  return undefined;
}

function isTolerated(taint: Taint, { tolerations = [] }: SchedulingPolicy): boolean {
  return tolerations.some(({ operator, key, value = "" }) =>
    operator === "Exists" ? !key || key === taint.key : key === taint.key && value === taint.value,
  );
}

function lacksNamespace(cluster: MemberCluster, namespace: string): boolean {
  return (
    findCondition(cluster, "NamespaceCollectionSucceeded") !== undefined &&
    ownField(cluster.status?.namespaces, namespace) === undefined
  );
}

/** Why PickAll or PickN cannot pick a cluster, if anything in its labels, properties or taints. */
export function mismatchReason(
  cluster: MemberCluster,
  policy: SchedulingPolicy,
  namespace?: string,
): string | undefined {
  const mismatches = requiredTerms(policy).map((term) => termMismatch(term, cluster));
  if (mismatches.length > 0 && mismatches.every(Boolean)) return mismatches.join(", and ");
  const taint = cluster.spec.taints?.find((item) => !isTolerated(item, policy));
  if (taint) return `its taint ${taint.key}${taint.value && `=${taint.value}`} is not tolerated`;
  if (namespace && lacksNamespace(cluster, namespace)) return `it has no namespace ${namespace}`;
  return undefined;
}
