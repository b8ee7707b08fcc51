import {
  Deployment,
  PodDisruptionBudget,
  Service,
  type Container,
  type PodSpec,
} from "@keelson/types/builtin";
import { item, LABELS, NAME, type Item } from "./identity.ts";

export interface WorkloadSettings {
  readonly namespace: string;
  readonly image: string;
  readonly replicas: number;
  /** More flags for `keelson run`. */
  readonly runArguments: readonly string[];
}

const selector = { matchLabels: LABELS };

function container({ namespace, image, runArguments }: WorkloadSettings): Container {
  // Listing a large fleet keeps the one thread busy for seconds, which is no reason for a restart.
  const probe = (path: string) => ({ httpGet: { path, port: "probes" }, timeoutSeconds: 5 });
  return {
    name: "operator",
    image,
    args: ["run", `--namespace=${namespace}`, ...runArguments],
    ports: [
      { name: "metrics", containerPort: 8080 },
      { name: "probes", containerPort: 8081 },
    ],
    livenessProbe: { ...probe("/healthz"), failureThreshold: 6 },
    readinessProbe: probe("/readyz"),
    resources: { requests: { cpu: "100m", memory: "256Mi" }, limits: { memory: "2Gi" } },
    securityContext: {
      allowPrivilegeEscalation: false,
      readOnlyRootFilesystem: true,
      capabilities: { drop: ["ALL"] },
    },
  };
}

const pod = (settings: WorkloadSettings): PodSpec => ({
  serviceAccountName: NAME,
  // A Service's link, such as KEELSON_PORT, would be read as a flag.
  enableServiceLinks: false,
  securityContext: {
    runAsNonRoot: true,
    runAsUser: 65_532,
    runAsGroup: 65_532,
    seccompProfile: { type: "RuntimeDefault" },
  },
  topologySpreadConstraints: [
    {
      topologyKey: "kubernetes.io/hostname",
      maxSkew: 1,
      whenUnsatisfiable: "ScheduleAnyway",
      labelSelector: selector,
    },
  ],
  containers: [container(settings)],
});

/** The operator's Pods, and what surrounds them. */
export function workload(settings: WorkloadSettings): Item[] {
  const { namespace, replicas } = settings;
  const metadata = { name: NAME, namespace };
  const template = { metadata: { labels: LABELS }, spec: pod(settings) };
  return [
    item(Service, {
      metadata: { name: `${NAME}-metrics`, namespace },
      spec: { selector: LABELS, ports: [{ name: "metrics", port: 8080, targetPort: "metrics" }] },
    }),
    item(PodDisruptionBudget, { metadata, spec: { selector, maxUnavailable: 1 } }),
    item(Deployment, { metadata, spec: { replicas, selector, template } }),
  ];
}
