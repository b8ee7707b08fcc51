import { argumentsOf } from "../api/arguments.ts";
import type { NodeCluster } from "../api/node-cluster.ts";
import { textFile, type File } from "../ignition.ts";
import type { TemplateData } from "../template-data.ts";

/** What the CNI needs besides the template data. */
export interface CniOptions {
  readonly clusterName: string;
  readonly mtu: number;
  readonly podSubnets?: NonNullable<NodeCluster["spec"]["awsCNI"]>["podSubnets"];
}

const name = "aws-node";
const namespace = "kube-system";
const RBAC = "rbac.authorization.k8s.io";
const ENI_GROUP = "crd.k8s.amazonaws.com";

/** Keeps networkd off the CNI's links, whose routing rules it would delete. */
export function unmanagedLinks(firstInterface: number): File {
  return textFile(
    "/etc/systemd/network/10-keelson-cni.network",
    `[Match]\nName=eni* eth[${firstInterface}-9] eth[1-9][0-9]\n\n[Link]\nUnmanaged=yes\n`,
  );
}

function environment(data: TemplateData, { clusterName, mtu, podSubnets = [] }: CniOptions) {
  const addressPool = data.awsCNIPrefix
    ? { ENABLE_PREFIX_DELEGATION: "true", WARM_PREFIX_TARGET: "1" }
    : { MINIMUM_IP_TARGET: data.awsCNIMinimumIPTarget, WARM_IP_TARGET: data.awsCNIWarmIPTarget };
  const values = argumentsOf({
    ADDITIONAL_ENI_TAGS: data.awsCNIAdditionalTags,
    AWS_REGION: data.awsRegion,
    AWS_VPC_ENI_MTU: String(mtu),
    AWS_VPC_K8S_CNI_CUSTOM_NETWORK_CFG: String(podSubnets.length > 0),
    AWS_VPC_K8S_CNI_EXTERNALSNAT: String(data.externalSNAT),
    AWS_VPC_K8S_CNI_RANDOMIZESNAT: data.externalSNAT ? "prng" : "none",
    AWS_VPC_K8S_CNI_VETHPREFIX: "eni",
    CLUSTER_NAME: clusterName,
    ENI_CONFIG_LABEL_DEF: "topology.kubernetes.io/zone",
    ...addressPool,
  });
  const fromPod = Object.entries({ MY_NODE_NAME: "spec.nodeName", MY_POD_NAME: "metadata.name" });
  return [
    ...values,
    ...fromPod.map(([name, fieldPath]) => ({ name, valueFrom: { fieldRef: { fieldPath } } })),
  ];
}

const HOST_PATHS = [
  { name: "binaries", path: "/opt/cni/bin", mountPath: "/host/opt/cni/bin" },
  { name: "config", path: "/etc/cni/net.d", mountPath: "/host/etc/cni/net.d" },
  { name: "logs", path: "/var/log/aws-routed-eni", mountPath: "/host/var/log/aws-routed-eni" },
  { name: "state", path: "/var/run/aws-node", mountPath: "/var/run/aws-node" },
  { name: "lock", path: "/run/xtables.lock", mountPath: "/run/xtables.lock", type: "FileOrCreate" },
];

function daemonSet(data: TemplateData, options: CniOptions) {
  // Kubernetes' own registry does not carry the CNI.
  const registry =
    data.registryDomain === "registry.k8s.io" ? "public.ecr.aws/eks" : data.registryDomain;
  const volumeMounts = HOST_PATHS.map(({ name, mountPath }) => ({ name, mountPath }));
  const probe = {
    exec: { command: ["/app/grpc-health-probe", "-addr=:50051"] },
    timeoutSeconds: 10,
  };
  const labels = { "k8s-app": name };
  const init = {
    name: "aws-vpc-cni-init",
    image: `${registry}/amazon-k8s-cni-init:${data.awsCNIVersion}`,
    securityContext: { privileged: true },
    volumeMounts: volumeMounts.slice(0, 1),
  };
  const agent = {
    name,
    image: `${registry}/amazon-k8s-cni:${data.awsCNIVersion}`,
    env: environment(data, options),
    readinessProbe: probe,
    livenessProbe: { ...probe, initialDelaySeconds: 60 },
    resources: { requests: { cpu: "25m" } },
    securityContext: { capabilities: { add: ["NET_ADMIN", "NET_RAW"] } },
    volumeMounts,
  };
  const pod = {
    serviceAccountName: name,
    priorityClassName: "system-node-critical",
    hostNetwork: true,
    tolerations: [{ operator: "Exists" }],
    initContainers: [init],
    containers: [agent],
    volumes: HOST_PATHS.map(({ name, path, type = "DirectoryOrCreate" }) => ({
      name,
      hostPath: { path, type },
    })),
  };
  return {
    apiVersion: "apps/v1",
    kind: "DaemonSet",
    metadata: { name, namespace, labels },
    spec: { selector: { matchLabels: labels }, template: { metadata: { labels }, spec: pod } },
  };
}

const READ = ["get", "list", "watch"];

const ACCESS = [
  { apiVersion: "v1", kind: "ServiceAccount", metadata: { name, namespace } },
  {
    apiVersion: `${RBAC}/v1`,
    kind: "ClusterRole",
    metadata: { name },
    rules: [
      { apiGroups: [ENI_GROUP], resources: ["eniconfigs"], verbs: READ },
      { apiGroups: [""], resources: ["namespaces", "nodes", "pods"], verbs: READ },
      { apiGroups: ["vpcresources.k8s.aws"], resources: ["cninodes"], verbs: [...READ, "patch"] },
      {
        apiGroups: ["", "events.k8s.io"],
        resources: ["events"],
        verbs: ["create", "list", "patch"],
      },
    ],
  },
  {
    apiVersion: `${RBAC}/v1`,
    kind: "ClusterRoleBinding",
    metadata: { name },
    roleRef: { apiGroup: RBAC, kind: "ClusterRole", name },
    subjects: [{ kind: "ServiceAccount", name, namespace }],
  },
];

const ENI_CONFIG_CRD = {
  apiVersion: "apiextensions.k8s.io/v1",
  kind: "CustomResourceDefinition",
  metadata: { name: `eniconfigs.${ENI_GROUP}` },
  spec: {
    group: ENI_GROUP,
    scope: "Cluster",
    names: { kind: "ENIConfig", plural: "eniconfigs", singular: "eniconfig" },
    versions: [
      {
        name: "v1alpha1",
        served: true,
        storage: true,
        schema: {
          openAPIV3Schema: { type: "object", "x-kubernetes-preserve-unknown-fields": true },
        },
      },
    ],
  },
};

/** Everything that installs the AWS VPC CNI, as one `List`. */
export function cniManifest(data: TemplateData, options: CniOptions): object {
  const eniConfigs = (options.podSubnets ?? []).map(({ availabilityZone, ...spec }) => ({
    apiVersion: `${ENI_GROUP}/v1alpha1`,
    kind: "ENIConfig",
    metadata: { name: availabilityZone },
    spec,
  }));
  const items = [ENI_CONFIG_CRD, ...ACCESS, daemonSet(data, options), ...eniConfigs];
  return { apiVersion: "v1", kind: "List", items };
}
