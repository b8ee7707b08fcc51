import type { ObjectOf } from "@keelson/types";
import { defineResource, immutable, z } from "@keelson/types/schema";
import { apiServerArguments, kubeletArguments } from "./arguments.ts";
import * as field from "./fields.ts";
import { matching } from "./fields.ts";
import { fragments, machineFields, statusFields } from "./machine.ts";

const sysext = z.strictObject({
  sha256: field.sha256.describe("The image's hash, from the `SHA256SUMS` published with it."),
  url: field.httpUrl.optional().describe("Where to download it; Flatcar's server by default."),
});

const kubernetes = z.strictObject({
  version: matching("v1\\.(3[3-9]|[4-9][0-9])\\.[0-9]+", "v1.33.0 or later").describe(
    "The Kubernetes version, such as `v1.34.3`.",
  ),
  etcdVersion: field.imageTag.optional().describe("The etcd image's tag; kubeadm's by default."),
  sysext: z
    .strictObject({
      amd64: sysext.optional().describe("For x86-64 nodes."),
      arm64: sysext.optional().describe("For Arm nodes."),
    })
    .describe("The system extension that brings kubeadm, kubelet and kubectl."),
  externalCloudProvider: z
    .boolean()
    .optional()
    .describe("Nodes wait for the AWS cloud controller manager, which you install."),
  bootstrapTokenGeneration: z
    .int()
    .min(1)
    .max(99_999)
    .default(1)
    .describe("Raise it to get a new token for workers to join with."),
});

const network = z.strictObject({
  vpcCIDR: field.vpcRange.optional().describe("The VPC's range. The others must not overlap it."),
  podCIDR: field.podRange.optional().describe("The pods' range. Turns on node CIDR allocation."),
  serviceCIDR: field.serviceRange
    .optional()
    .describe("Service addresses; 10.96.0.0/12 by default."),
  dockerBridgeCIDR: field.bridgeAddress
    .optional()
    .describe("The address of Docker's bridge; 172.17.0.1/16 by default."),
  clusterDomain: field.domainName.optional().describe("`cluster.local` by default."),
  mtu: field.mtu.optional().describe("The MTU of pod interfaces; 9001 by default."),
  setupImage: field.image.optional().describe("Runs once on the host network, before the kubelet."),
});

const ipTarget = z.int().min(0).max(1000);
const podSubnet = z.strictObject({
  availabilityZone: field.zone.describe("The zone."),
  subnet: matching("subnet-[0-9a-f]+", "a subnet ID").describe("The subnet's ID."),
  securityGroups: z
    .array(matching("sg-[0-9a-f]+", "a security group ID"))
    .max(16)
    .optional()
    .describe("Security group IDs; those of the node by default."),
});

const awsCNI = z.strictObject({
  version: field.imageTag.optional().describe("The tag of the CNI's images."),
  minimumIPTarget: ipTarget.optional().describe("Addresses that a node holds; 40 by default."),
  warmIPTarget: ipTarget.optional().describe("Spare addresses on a node; 10 by default."),
  prefixDelegation: z.boolean().optional().describe("Assign /28 prefixes. Rules out both targets."),
  externalSNAT: z.boolean().optional().describe("Leave SNAT to a NAT gateway; true by default."),
  podSubnets: z
    .array(podSubnet)
    .max(32)
    .optional()
    .describe("A subnet for pods in each zone. Turns on custom networking."),
});

const registry = z.strictObject({
  domain: field.registry.optional().describe("Holds the Kubernetes, pause and CNI images."),
  mirrors: z.array(field.httpUrl).max(32).optional().describe("Docker Hub mirrors, in order."),
  pauseImage: field.image.optional().describe("The sandbox image."),
  pullProgressDeadline: field.duration
    .optional()
    .describe("Cancels a pull that makes no progress for this long; `5m` by default."),
  dockerhubToken: z
    .strictObject({
      secret: field.domainName.describe("A Secret in the same namespace."),
      key: matching("[-A-Za-z0-9_.]+", "a Secret key").default("token").describe("Its key."),
    })
    .optional()
    .describe("Where to find `user:password` for Docker Hub."),
});

const ssh = z.strictObject({
  users: field.sshUsers.optional().describe("Users who can log in and use sudo."),
  certificateAuthority: field.sshPublicKey.optional().describe("Trust user keys that it signed."),
});

const oidc = z.strictObject({
  issuerURL: field.httpsUrl.describe("The provider."),
  clientID: field.singleLine.describe("The audience of its tokens."),
  usernameClaim: field.singleLine.optional().describe("The claim that names the user."),
  groupsClaim: field.singleLine.optional().describe("The claim that lists the user's groups."),
});

const storage = z.strictObject({
  bucket: matching("[a-z0-9][-a-z0-9.]+[a-z0-9]", "an S3 bucket name", 63).describe(
    "An existing S3 bucket in the cluster's region.",
  ),
  prefix: matching("[A-Za-z0-9][-A-Za-z0-9_.]*(/[A-Za-z0-9][-A-Za-z0-9_.]*)*", "a path such as a/b")
    .optional()
    .describe("The start of every key; `cloudconfig` by default."),
  kmsKey: matching("[-A-Za-z0-9_:/]+", "a KMS key ID, alias or ARN", 2048)
    .optional()
    .describe("The ID, alias or ARN of the key that seals secrets; `alias/NAME` by default."),
});

const controlPlane = z.strictObject({
  replicas: immutable(z.literal([1, 3], "must be 1 or 3").meta({ type: "integer" })).describe(
    "1 or 3. It cannot be changed, because it fixes the members of etcd.",
  ),
  availabilityZones: z
    .array(field.zone)
    .min(1)
    .max(3)
    .describe("The masters' zones, repeated in order."),
  apiExtraArgs: apiServerArguments.optional().describe("API server arguments as `--name=value`."),
  ...machineFields,
});

const TAG = /^[\p{L}\p{N} _.:/=+@-]*$/u;
const tagText = (maxLength: number) =>
  z
    .string()
    .max(maxLength)
    .refine((text) => TAG.test(text), "must be letters, digits, spaces and _.:/=+@-");

/** S3 allows an object ten tags. */
export const tags = z
  .record(
    tagText(128)
      .min(1)
      .refine((key) => !/^aws:/i.test(key), "is reserved by AWS"),
    tagText(256),
  )
  .refine((all) => Object.keys(all).length <= 10, "must hold at most 10 tags");

/** A cluster's settings, and its control plane. */
export const NodeCluster = defineResource({
  group: "keelson.dev",
  version: "v1alpha1",
  kind: "NodeCluster",
  description: "The settings of a cluster's nodes, and the Ignition configs of its masters.",
  categories: ["keelson"],
  spec: z.strictObject({
    region: matching("[a-z]{2}(-[a-z]+)+-[0-9]+", "a region such as eu-west-1").describe(
      "The AWS region.",
    ),
    domain: field.domainName.max(170).describe("The cluster's names are under `NAME.k8s.DOMAIN`."),
    kubernetes: kubernetes.describe("What the nodes run."),
    controlPlane: controlPlane.describe("The masters."),
    network: network.optional().describe("Address ranges."),
    awsCNI: awsCNI.optional().describe("The AWS VPC CNI, which the masters install."),
    registry: registry.optional().describe("Where images come from."),
    ssh: ssh.optional().describe("Who can log in."),
    oidc: oidc.optional().describe("Lets users of an OpenID provider reach the API."),
    irsa: z
      .strictObject({
        issuer: field.httpsUrl
          .optional()
          .describe("Where you publish the discovery document. In China it has a default."),
      })
      .optional()
      .describe("Issues service account tokens that AWS STS accepts."),
    tags: tags.optional().describe("Up to ten tags for S3 objects and the CNI's interfaces."),
    storage: storage.optional().describe("Where the operator stores configs. Unused offline."),
    nodeEndpoints: z
      .strictObject({
        kms: field.httpUrl.optional().describe("KMS."),
        ec2: field.httpUrl.optional().describe("EC2."),
        metadata: field.httpUrl.optional().describe("The instance metadata service."),
      })
      .optional()
      .describe("Other addresses for the AWS services that nodes call at boot."),
    kubeletExtraArgs: kubeletArguments.optional().describe("Kubelet arguments of every node."),
    fragments: fragments.describe("Ignition fragments for every node."),
  }),
  status: z.object({
    ...statusFields,
    keysID: z.string().describe("Identifies the keys in use, so that other keys are refused."),
  }),
  columns: {
    Version: "spec.kubernetes.version",
    Masters: "spec.controlPlane.replicas",
    Ready: { condition: "Ready" },
    Reason: { condition: "Ready", field: "reason" },
  },
});
export type NodeCluster = ObjectOf<typeof NodeCluster>;
