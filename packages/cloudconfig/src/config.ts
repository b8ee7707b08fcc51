import type { ObjectRef, StringMap } from "@keelson/types";
import type { NodeCluster } from "./api/node-cluster.ts";

type Awaitable<T> = T | Promise<T>;

/** `tccpn` is a master and `tcnp` a worker, in paths and in the KMS context. */
export type Role = "tccpn" | "tcnp";

/** A certificate authority, as PEM text. */
export interface Authority {
  readonly cert: string;
  readonly key: string;
}

/** What masters issue their own certificates and tokens from. */
export interface ClusterCerts {
  readonly ca: Authority;
  readonly etcdCA: Authority;
  readonly frontProxyCA: Authority;
  readonly serviceAccount: { readonly publicKey: string; readonly privateKey: string };
}

/** Supplies a cluster's certificates: the same ones every time. */
export interface CertsSearcher {
  searchCerts(cluster: NodeCluster): Awaitable<ClusterCerts>;
}

/** A cluster's symmetric secrets. */
export interface RandomKeys {
  /** 32 bytes in base64, which encrypt Secrets in etcd. */
  readonly encryptionKey: string;
  readonly bootstrapToken: string;
  readonly fingerprintKey: string;
}

/** Supplies a cluster's symmetric secrets: the same ones every time. */
export interface RandomKeysSearcher {
  searchKeys(cluster: NodeCluster): Awaitable<RandomKeys>;
}

/** Supplies the tags of a cluster's S3 objects and network interfaces. */
export interface CloudTags {
  tagsOf(cluster: NodeCluster): Awaitable<StringMap>;
}

/** What a wrapped key is bound to. `sha256` is the hash of the sealed file. */
export type SealContext = {
  readonly cluster: string;
  readonly role: Role;
  readonly sha256: string;
};

/** Wraps the key that a config's secrets are sealed with. */
export interface Encrypter {
  /** How a node unwraps it. */
  readonly method: "kms" | "local";
  /** Names the wrapping key without a remote call. It goes into the fingerprint. */
  keyName(cluster: NodeCluster, role: Role): string;
  wrap(cluster: NodeCluster, dataKey: Uint8Array, context: SealContext): Awaitable<Uint8Array>;
}

/** Hears of uploads and waits. A controller's `ctx.events` is one. */
export interface EventRecorder {
  normal(reason: string, note: string): void;
  warning(reason: string, note: string): void;
}

/** Logs uploads and waits. A pino logger is one. */
export interface Logger {
  info(fields: object, message: string): void;
}

/** One master. */
export interface Master {
  /** 0 for a single master; otherwise 1, 2 or 3. */
  readonly id: number;
  readonly availabilityZone: string;
}

/** Lists a cluster's masters. */
export interface HAMaster {
  mastersOf(cluster: NodeCluster): Awaitable<readonly Master[]>;
}

/** The versions that a node runs. */
export interface NodeImages {
  readonly kubernetesVersion: string;
  /** kubeadm chooses if it is not set. */
  readonly etcdVersion?: string;
  readonly awsCNIVersion: string;
  readonly sysext: { readonly url: string; readonly sha256: string };
}

/** Chooses the versions that a node runs. */
export interface Images {
  imagesOf(cluster: NodeCluster, architecture: "amd64" | "arm64"): Awaitable<NodeImages>;
}

/** Reads the objects that a config refers to. What does not exist is `undefined`. */
export interface K8sClient {
  getCluster(ref: ObjectRef): Awaitable<NodeCluster | undefined>;
  getSecretValue(ref: ObjectRef, key: string): Awaitable<string | undefined>;
}

/** Defaults for every cluster. A NodeCluster's own field overrides each; arguments add up. */
export interface ClusterDefaults {
  readonly apiExtraArgs?: readonly string[];
  /** The prefix length of the pods' range; 16 by default. */
  readonly calicoCIDR?: number;
  readonly calicoMTU?: number;
  /** The address of the pods' range. */
  readonly calicoSubnet?: string;
  readonly clusterDomain?: string;
  readonly clusterIPRange?: string;
  readonly dockerDaemonCIDR?: string;
  /** `user:password`. */
  readonly dockerhubToken?: string;
  readonly externalSNAT?: boolean;
  /** A folder of Ignition fragments, merged in name order before those of the objects. */
  readonly ignitionPath?: string;
  readonly imagePullProgressDeadline?: string;
  readonly kubeletExtraArgs?: readonly string[];
  readonly networkSetupDockerImage?: string;
  readonly podInfraContainerImage?: string;
  readonly registryDomain?: string;
  readonly registryMirrors?: readonly string[];
  /** `name:key` pairs, separated by commas. */
  readonly sshUserList?: string;
  /** The public key of an SSH user CA. */
  readonly ssoPublicKey?: string;
}

/** What `TCCPN` and `TCNP` work with. The optional collaborators read the NodeCluster's spec. */
export interface Config extends ClusterDefaults {
  readonly certsSearcher: CertsSearcher;
  readonly randomKeysSearcher: RandomKeysSearcher;
  readonly encrypter: Encrypter;
  readonly k8sClient: K8sClient;
  readonly cloudTags?: CloudTags;
  readonly haMaster?: HAMaster;
  readonly images?: Images;
  readonly event?: EventRecorder;
  readonly logger?: Logger;
}
