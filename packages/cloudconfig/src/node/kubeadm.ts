import { createHash, X509Certificate } from "node:crypto";
import type { StringMap } from "@keelson/types";
import { argumentsOf, parseArgument, type Argument } from "../api/arguments.ts";
import type { NodePool } from "../api/node-pool.ts";
import type { Authority, Master } from "../config.ts";
import type { NodeInputs } from "../inputs.ts";
import { awsDomain } from "../partition.ts";
import type { MasterTemplateData } from "../template-data.ts";
import { ENCRYPTION_PATH } from "./paths.ts";

const apiVersion = "kubeadm.k8s.io/v1beta4";
const API_PORT = 443;
// The default is under /usr, which is read-only on Flatcar.
const VOLUME_PLUGINS = "/opt/libexec/kubernetes/kubelet-plugins/volume/exec/";

const apiEndpoint = ({ data }: NodeInputs) => `api.${data.baseDomain}:${API_PORT}`;

function nodeRegistration({ cluster, machine, settings }: NodeInputs, ownLabels: StringMap) {
  const labels = Object.entries({ ...machine.labels, ...ownLabels }).map((pair) => pair.join("="));
  const managed = argumentsOf({
    "node-labels": labels.sort().join(","),
    "cloud-provider": cluster.spec.kubernetes.externalCloudProvider ? "external" : undefined,
  });
  const extra = [...settings.kubeletExtraArgs, ...(machine.kubeletExtraArgs ?? [])];
  return {
    criSocket: "unix:///run/containerd/containerd.sock",
    kubeletExtraArgs: [...managed, ...extra.map(parseArgument)],
  };
}

function irsaArguments({ cluster: { spec }, settings, data }: NodeInputs): Argument[] {
  if (!spec.irsa) return [];
  const domain = awsDomain(data);
  const ownIssuer = `https://kubernetes.default.svc.${settings.clusterDomain}`;
  const issuer =
    spec.irsa.issuer ??
    `https://s3.${data.awsRegion}.${domain}/${spec.storage?.bucket}-oidc-pod-identity-v2`;
  return [
    // The first issuer signs. The second keeps tokens from before IRSA valid.
    { name: "service-account-issuer", value: issuer },
    { name: "service-account-issuer", value: ownIssuer },
    { name: "api-audiences", value: `${ownIssuer},sts.${domain}` },
  ];
}

function apiServerArguments(inputs: NodeInputs): Argument[] {
  const { oidc } = inputs.cluster.spec;
  const managed = argumentsOf({
    "encryption-provider-config": ENCRYPTION_PATH,
    "oidc-client-id": oidc?.clientID,
    "oidc-issuer-url": oidc?.issuerURL,
    "oidc-username-claim": oidc?.usernameClaim,
    "oidc-groups-claim": oidc?.groupsClaim,
  });
  return [...managed, ...irsaArguments(inputs), ...inputs.settings.apiExtraArgs.map(parseArgument)];
}

/** Each member knows all the others from the start, so they can boot in any order. */
function etcdMember({ baseDomain, masterID }: MasterTemplateData, masters: readonly Master[]) {
  const host = (id: number) => `etcd${id}.${baseDomain}`;
  const peerUrl = (id: number) => `https://${host(id)}:2380`;
  return {
    peerCertSANs: [host(masterID)],
    serverCertSANs: [host(masterID), `etcd.${baseDomain}`],
    extraArgs: argumentsOf({
      name: `etcd${masterID}`,
      "initial-advertise-peer-urls": peerUrl(masterID),
      "initial-cluster": masters.map(({ id }) => `etcd${id}=${peerUrl(id)}`).join(","),
      "initial-cluster-token": baseDomain,
      "initial-cluster-state": "new",
    }),
  };
}

/** The kubeadm documents of one master. */
export function initDocuments(
  inputs: NodeInputs,
  data: MasterTemplateData,
  masters: readonly Master[],
): object[] {
  const { cluster, settings, images, keys } = inputs;
  const init = {
    apiVersion,
    kind: "InitConfiguration",
    // A token that expired would stop pools from growing.
    bootstrapTokens: [{ token: keys.bootstrapToken, ttl: "0s" }],
    localAPIEndpoint: { bindPort: API_PORT },
    nodeRegistration: nodeRegistration(inputs, { "keelson.dev/master-id": `${data.masterID}` }),
  };
  const shared = {
    apiVersion,
    kind: "ClusterConfiguration",
    clusterName: cluster.metadata.name,
    kubernetesVersion: images.kubernetesVersion,
    imageRepository: data.registryDomain,
    controlPlaneEndpoint: apiEndpoint(inputs),
    networking: {
      dnsDomain: settings.clusterDomain,
      serviceSubnet: settings.serviceCIDR,
      podSubnet: settings.podCIDR,
    },
    apiServer: { extraArgs: apiServerArguments(inputs) },
    controllerManager: { extraArgs: argumentsOf({ "flex-volume-plugin-dir": VOLUME_PLUGINS }) },
    etcd: { local: { imageTag: images.etcdVersion, ...etcdMember(data, masters) } },
  };
  const kubelet = {
    apiVersion: "kubelet.config.k8s.io/v1beta1",
    kind: "KubeletConfiguration",
    cgroupDriver: "systemd",
    volumePluginDir: VOLUME_PLUGINS,
  };
  return [init, shared, kubelet];
}

// Parsing the certificate would be a third of the time that a pool takes to plan.
const pins = new WeakMap<Authority, string>();

function publicKeyPin(authority: Authority): string {
  return pins.getOrInsertComputed(authority, ({ cert }) => {
    const key = new X509Certificate(cert).publicKey.export({ type: "spki", format: "der" });
    return `sha256:${createHash("sha256").update(key).digest("hex")}`;
  });
}

/** The kubeadm document of a worker. It holds a token and the CA's hash, and no key. */
export function joinDocuments(inputs: NodeInputs, pool: NodePool): object[] {
  const bootstrapToken = {
    apiServerEndpoint: apiEndpoint(inputs),
    token: inputs.keys.bootstrapToken,
    caCertHashes: [publicKeyPin(inputs.certs.ca)],
  };
  const registration = nodeRegistration(inputs, { "keelson.dev/node-pool": pool.metadata.name });
  const join = {
    apiVersion,
    kind: "JoinConfiguration",
    discovery: { bootstrapToken },
    nodeRegistration: { ...registration, taints: pool.spec.taints ?? [] },
  };
  return [join];
}
