import type { Json } from "@keelson/types";
import type { Schema } from "./schema.ts";

/** What the API server does with a built-in type, and its OpenAPI document does not say. */
export interface TypeFacts {
  /** Scalars that are not stored when they are `""`, `0` or `false`. */
  readonly omitsZero?: readonly string[];
  /** Only defaults that hold whatever the rest of the object says. */
  readonly defaults?: { readonly [field: string]: Json };
  readonly alias?: string;
  readonly displaces?: Schema["displaces"];
}

function oneOf(...members: string[]): TypeFacts {
  return {
    displaces: ({ local = {} }) => (members.some((member) => local[member] != null) ? members : []),
  };
}

function onlyWithType(type: string, field: string): TypeFacts {
  return { displaces: ({ local }) => (local?.type && local.type !== type ? [field] : []) };
}

const ACCOUNT_FIELDS = ["serviceAccountName", "serviceAccount"];

// The server fills either field from the other, so an old name must leave both.
const staleAccountFields: Schema["displaces"] = ({ recorded = {}, local = {}, remote = {} }) => {
  if (ACCOUNT_FIELDS.every((field) => local[field] === undefined && !recorded[field])) return [];
  const wanted = local.serviceAccountName || local.serviceAccount;
  return ACCOUNT_FIELDS.filter((field) => remote[field] !== wanted);
};

const readOnly = { omitsZero: ["readOnly"] };
const tcp = { defaults: { protocol: "TCP" } };
const anyScope = { defaults: { scope: "*" } };

// A missing fact costs a dry run, and a wrong one hides a change: a test checks each on a server.
/** Facts by the name of the type's definition, less `io.k8s.api.`. */
export const builtinFacts: { readonly [type: string]: TypeFacts } = {
  "admissionregistration.v1.NamedRuleWithOperations": anyScope,
  "admissionregistration.v1.RuleWithOperations": anyScope,
  "admissionregistration.v1.WebhookClientConfig": oneOf("url", "service"),
  "apps.v1.DaemonSetSpec": { omitsZero: ["minReadySeconds"] },
  "apps.v1.DeploymentSpec": { omitsZero: ["minReadySeconds", "paused"] },
  "apps.v1.DeploymentStrategy": {
    // The second is absent under Recreate, and then there is nothing to compare it with.
    defaults: { type: "RollingUpdate", rollingUpdate: { maxSurge: "25%", maxUnavailable: "25%" } },
  },
  "apps.v1.StatefulSetSpec": { omitsZero: ["minReadySeconds"] },
  "apps.v1.StatefulSetUpdateStrategy": onlyWithType("RollingUpdate", "rollingUpdate"),
  "core.v1.AppArmorProfile": onlyWithType("Localhost", "localhostProfile"),
  "core.v1.Container": { omitsZero: ["stdin", "stdinOnce", "tty", "workingDir"] },
  "core.v1.ContainerPort": { omitsZero: ["hostIP", "hostPort", "name"] },
  "core.v1.EmptyDirVolumeSource": { omitsZero: ["medium"] },
  "core.v1.EnvFromSource": { omitsZero: ["prefix"] },
  "core.v1.EnvVar": { omitsZero: ["value"], ...oneOf("value", "valueFrom") },
  "core.v1.EnvVarSource": oneOf(
    "configMapKeyRef",
    "fieldRef",
    "fileKeyRef",
    "resourceFieldRef",
    "secretKeyRef",
  ),
  "core.v1.LifecycleHandler": oneOf("exec", "httpGet", "sleep", "tcpSocket"),
  "core.v1.ObjectFieldSelector": { defaults: { apiVersion: "v1" } },
  "core.v1.PersistentVolumeClaim": {
    defaults: { apiVersion: "v1", kind: "PersistentVolumeClaim", status: { phase: "Pending" } },
  },
  "core.v1.PersistentVolumeClaimSpec": { defaults: { volumeMode: "Filesystem" } },
  "core.v1.PersistentVolumeClaimVolumeSource": readOnly,
  "core.v1.PodSpec": {
    omitsZero: [
      "hostIPC",
      "hostNetwork",
      "hostPID",
      "hostname",
      "nodeName",
      "priorityClassName",
      "subdomain",
      ...ACCOUNT_FIELDS,
    ],
    alias: "serviceAccount",
    displaces: staleAccountFields,
  },
  "core.v1.Probe": {
    omitsZero: ["initialDelaySeconds"],
    ...oneOf("exec", "grpc", "httpGet", "tcpSocket"),
  },
  "core.v1.ResourceFieldSelector": { defaults: { divisor: "0" } },
  "core.v1.SeccompProfile": onlyWithType("Localhost", "localhostProfile"),
  "core.v1.ServiceAccountTokenProjection": { defaults: { expirationSeconds: 3600 } },
  "core.v1.ServicePort": { omitsZero: ["name"] },
  "core.v1.ServiceSpec": { omitsZero: ["publishNotReadyAddresses"] },
  "core.v1.Toleration": { omitsZero: ["effect", "key", "value"] },
  "core.v1.VolumeMount": {
    omitsZero: ["readOnly", "subPath", "subPathExpr"],
    ...oneOf("subPath", "subPathExpr"),
  },
  "networking.v1.IngressBackend": oneOf("resource", "service"),
  "networking.v1.NetworkPolicyPort": tcp,
  "networking.v1.ServiceBackendPort": oneOf("name", "number"),
  "policy.v1.PodDisruptionBudgetSpec": oneOf("maxUnavailable", "minAvailable"),
  "rbac.v1.Subject": { omitsZero: ["apiGroup", "namespace"] },
};
