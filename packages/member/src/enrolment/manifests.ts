import { objectOf, type Unstructured } from "@keelson/types";
import {
  ClusterRole,
  ClusterRoleBinding,
  Deployment,
  Namespace,
  ServiceAccount,
} from "@keelson/types/builtin";

/** The ServiceAccounts on a member: the agent's, and the one that a hub pushes through. */
export const AGENT = "keelson-agent";
export const HUB_ACCOUNT = "keelson-hub";

/** The ServiceAccount on the hub that stands for a member. */
export const identityName = (member: string) => `member-${member}`;

export const namespaceManifest = (name: string) => objectOf(Namespace, { metadata: { name } });

/** A ServiceAccount that may do anything, as placing objects of any kind requires. */
export function administrator(name: string, namespace: string): Unstructured[] {
  return [
    objectOf(ServiceAccount, { metadata: { name, namespace } }),
    objectOf(ClusterRoleBinding, {
      metadata: { name },
      roleRef: { apiGroup: ClusterRole.group, kind: ClusterRole.kind, name: "cluster-admin" },
      subjects: [{ kind: ServiceAccount.kind, name, namespace }],
    }),
  ];
}

export function agentDeployment(namespace: string, image: string): Unstructured {
  const labels = { "app.kubernetes.io/name": AGENT };
  const probe = (path: string) => ({ httpGet: { path, port: 8081 } });
  const container = {
    name: "agent",
    image,
    args: ["agent", `--namespace=${namespace}`],
    ports: [{ name: "metrics", containerPort: 8080 }],
    livenessProbe: probe("/healthz"),
    readinessProbe: probe("/readyz"),
    resources: { requests: { cpu: "50m", memory: "192Mi" } },
    securityContext: {
      allowPrivilegeEscalation: false,
      readOnlyRootFilesystem: true,
      capabilities: { drop: ["ALL"] },
    },
  };
  return objectOf(Deployment, {
    metadata: { name: AGENT, namespace, labels },
    spec: {
      selector: { matchLabels: labels },
      template: {
        metadata: { labels },
        spec: {
          serviceAccountName: AGENT,
          securityContext: {
            runAsNonRoot: true,
            runAsUser: 65_532,
            seccompProfile: { type: "RuntimeDefault" },
          },
          containers: [container],
        },
      },
    },
  });
}
