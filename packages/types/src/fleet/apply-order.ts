const WAVES = [
  "Namespace PriorityClass",
  `NetworkPolicy ResourceQuota LimitRange PodDisruptionBudget ServiceAccount Secret ConfigMap
   StorageClass PersistentVolume PersistentVolumeClaim CustomResourceDefinition IngressClass`,
  "ClusterRole Role",
  "ClusterRoleBinding RoleBinding",
  `Service DaemonSet Pod ReplicationController ReplicaSet Deployment HorizontalPodAutoscaler
   StatefulSet Job CronJob Ingress`,
  "APIService ValidatingWebhookConfiguration MutatingWebhookConfiguration",
];

const WAVE_OF_KIND = new Map(
  WAVES.flatMap((kinds, wave) => kinds.split(/\s+/).map((kind) => [kind, wave])),
);

/** When a kind is applied, from 0 to 6. What an object needs comes in an earlier wave. */
export function applyWaveOf({ group = "", kind = "" }: { group?: string; kind?: string }): number {
  // Knative's Service is not the Service that is meant.
  const isBuiltIn = !group.includes(".") || group.endsWith(".k8s.io");
  return (isBuiltIn ? WAVE_OF_KIND.get(kind) : undefined) ?? WAVES.length;
}
