import { parseApiVersion, type Unstructured } from "@keelson/types";

const FIRST = new Set(["/Namespace", "apiextensions.k8s.io/CustomResourceDefinition"]);

// The server refuses these while what they name is missing, or they would block the others.
const LAST = new Set([
  "/Pod",
  "admissionregistration.k8s.io/MutatingWebhookConfiguration",
  "admissionregistration.k8s.io/ValidatingAdmissionPolicyBinding",
  "admissionregistration.k8s.io/ValidatingWebhookConfiguration",
  "apiregistration.k8s.io/APIService",
  "rbac.authorization.k8s.io/ClusterRoleBinding",
  "rbac.authorization.k8s.io/RoleBinding",
]);

/**
 * Splits manifests into stages to apply one after another, each in parallel: Namespaces and CRDs,
 * then most kinds, then those that need others. An object that is repeated goes again afterwards.
 */
export function applyStages<T extends { readonly object: Unstructured }>(
  manifests: readonly T[],
  defaultNamespace: string,
): T[][] {
  const phases: T[][][] = [];
  const occurrences = new Map<string, number>();
  for (const manifest of manifests) {
    const { apiVersion, kind, metadata, type } = manifest.object;
    const groupKind = `${parseApiVersion(apiVersion).group}/${kind}`;
    // A token is deleted at once if its ServiceAccount is missing.
    const isLast = LAST.has(groupKind) || type === "kubernetes.io/service-account-token";
    const key = `${groupKind}/${metadata.namespace || defaultNamespace}/${metadata.name}`;
    const repeat = occurrences.get(key) ?? 0;
    occurrences.set(key, repeat + 1);
    const stages = (phases[FIRST.has(groupKind) ? 0 : isLast ? 2 : 1] ??= []);
    (stages[repeat] ??= []).push(manifest);
  }
  return phases.flat();
}
