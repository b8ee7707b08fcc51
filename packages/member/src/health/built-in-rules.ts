import {
  groupKindOf,
  currentCondition,
  findCondition,
  type CustomResourceDefinition,
  type KubeObject,
} from "@keelson/types";
import type {
  DaemonSet,
  Deployment,
  Job,
  PodDisruptionBudget,
  Service,
  StatefulSet,
} from "@keelson/types/builtin";
import { AVAILABLE, failed, UNOBSERVED, untracked, waiting, type Verdict } from "./verdict.ts";

const availableIf = (isAvailable: unknown, otherwise: string) =>
  isAvailable ? AVAILABLE : waiting(otherwise);

const PODS_PENDING = "Not all of its Pods are updated and available";

const isObserved = ({ metadata, status }: Deployment | StatefulSet | DaemonSet) =>
  status?.observedGeneration === metadata.generation;

function deployment(object: Deployment): Verdict {
  if (!isObserved(object)) return UNOBSERVED;
  const wanted = object.spec?.replicas ?? 1;
  const { availableReplicas = 0, updatedReplicas = 0, unavailableReplicas } = object.status ?? {};
  if (availableReplicas === wanted && updatedReplicas === wanted && !unavailableReplicas) {
    return AVAILABLE;
  }
  return findCondition(object, "Progressing")?.reason === "ProgressDeadlineExceeded"
    ? failed("It made no progress within its progressDeadlineSeconds")
    : waiting(PODS_PENDING);
}

function statefulSet(object: StatefulSet): Verdict {
  const { spec, status } = object;
  if (!status || !isObserved(object)) return UNOBSERVED;
  return availableIf(
    (status.availableReplicas ?? 0) === (spec?.replicas ?? 1) &&
      (status.currentReplicas ?? 0) === (status.updatedReplicas ?? 0) &&
      status.currentRevision === status.updateRevision,
    PODS_PENDING,
  );
}

function daemonSet(object: DaemonSet): Verdict {
  const { status } = object;
  if (!status || !isObserved(object)) return UNOBSERVED;
  return availableIf(
    (status.numberAvailable ?? 0) === status.desiredNumberScheduled &&
      status.currentNumberScheduled === (status.updatedNumberScheduled ?? 0),
    PODS_PENDING,
  );
}

function service({ spec, status }: Service): Verdict {
  if (spec?.type === "ExternalName") return untracked("An external name cannot be checked");
  if (spec?.type !== "LoadBalancer") return availableIf(spec?.clusterIPs?.[0], "It has no address");
  const ingress = status?.loadBalancer?.ingress?.[0];
  return availableIf(ingress?.ip || ingress?.hostname, "Its load balancer has no address");
}

function job(object: Job): Verdict {
  if (findCondition(object, "Complete")?.status === "True") return AVAILABLE;
  const failure = findCondition(object, "Failed");
  if (failure?.status === "True") return failed(`The Job failed: ${failure.reason}`);
  return object.spec?.suspend ? untracked("The Job is suspended") : waiting("The Job is running");
}

const definition = (object: CustomResourceDefinition) =>
  availableIf(
    ["Established", "NamesAccepted"].every(
      (type) => findCondition(object, type)?.status === "True",
    ),
    "It is not established, or its names are taken",
  );

const disruptionBudget = (object: PodDisruptionBudget) =>
  currentCondition(object, "DisruptionAllowed") ? AVAILABLE : UNOBSERVED;

const AVAILABLE_ONCE_APPLIED = {
  "": ["Namespace", "Secret", "ConfigMap", "ServiceAccount", "LimitRange", "ResourceQuota"],
  apps: ["ControllerRevision"],
  "rbac.authorization.k8s.io": ["Role", "RoleBinding", "ClusterRole", "ClusterRoleBinding"],
  "networking.k8s.io": ["NetworkPolicy", "IngressClass"],
  "storage.k8s.io": ["CSIDriver", "CSINode", "CSIStorageCapacity", "StorageClass"],
  "scheduling.k8s.io": ["PriorityClass"],
};

const RULES = new Map<string, (object: never) => Verdict>([
  ["apps/Deployment", deployment],
  ["apps/StatefulSet", statefulSet],
  ["apps/DaemonSet", daemonSet],
  ["/Service", service],
  ["batch/Job", job],
  ["apiextensions.k8s.io/CustomResourceDefinition", definition],
  ["policy/PodDisruptionBudget", disruptionBudget],
  ...Object.entries(AVAILABLE_ONCE_APPLIED).flatMap(([group, kinds]) =>
    kinds.map((kind) => [`${group}/${kind}`, () => AVAILABLE] as const),
  ),
]);

/** The verdict on an object of a kind that Keelson knows. */
export function builtInVerdict(object: KubeObject): Verdict | undefined {
  return RULES.get(groupKindOf(object))?.(object as never);
}
