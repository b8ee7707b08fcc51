import { describeObject } from "@keelson/types";
import { z } from "@keelson/types/schema";
import { apiServerArguments, kubeletArguments } from "./api/arguments.ts";
import * as field from "./api/fields.ts";
import type { NodeCluster } from "./api/node-cluster.ts";
import { overlap } from "./cidr.ts";
import type { ClusterDefaults, K8sClient } from "./config.ts";
import { InvalidInputError, NotReadyError, validated } from "./errors.ts";
import { isChinaRegion, partitionOf } from "./partition.ts";

const dockerhubToken = z
  .string()
  .trim()
  .regex(/^[^\s:]+:.+$/, "must be user:password");

// A key's comment may hold commas, so only one that starts a new pair separates.
const sshUserList = z
  .string()
  .transform((list): unknown =>
    list
      .split(/,\s*(?=[^\s,:]+:)/)
      .filter(Boolean)
      .map((pair) => ({ name: pair.split(":")[0], publicKey: pair.slice(pair.indexOf(":") + 1) })),
  )
  .pipe(field.sshUsers);

const defaultsSchema = z
  .object({
    apiExtraArgs: apiServerArguments.default([]),
    calicoCIDR: z.int().optional(),
    calicoMTU: field.mtu.default(9001),
    calicoSubnet: z.string().optional(),
    clusterDomain: field.domainName.default("cluster.local"),
    clusterIPRange: field.serviceRange.default("10.96.0.0/12"),
    dockerDaemonCIDR: field.bridgeAddress.default("172.17.0.1/16"),
    dockerhubToken: dockerhubToken.optional(),
    externalSNAT: z.boolean().default(true),
    imagePullProgressDeadline: field.duration.default("5m"),
    kubeletExtraArgs: kubeletArguments.default([]),
    networkSetupDockerImage: field.image.optional(),
    podInfraContainerImage: field.image.optional(),
    registryDomain: field.registry.default("registry.k8s.io"),
    registryMirrors: z.array(field.httpUrl).default([]),
    sshUserList: sshUserList.default([]),
    ssoPublicKey: field.sshPublicKey.optional(),
  })
  .refine(({ calicoSubnet, calicoCIDR }) => calicoSubnet || calicoCIDR === undefined, {
    path: ["calicoCIDR"],
    message: "needs calicoSubnet",
  });

/** Checks the plain fields of a `Config`, and fills in what they leave out. */
export function checkDefaults(config: ClusterDefaults) {
  const { calicoSubnet, calicoCIDR = 16, ...rest } = validated(defaultsSchema, config, "Config");
  const podCIDR = calicoSubnet && `${calicoSubnet}/${calicoCIDR}`;
  return {
    ...rest,
    podCIDR: validated(field.podRange.optional(), podCIDR, "Config: calicoSubnet and calicoCIDR"),
  };
}

export type Defaults = ReturnType<typeof checkDefaults>;

/** The defaults with one cluster's own choices laid over them. */
export type Settings = Awaited<ReturnType<typeof settingsOf>>;

function* overlaps({ network = {} }: NodeCluster["spec"], defaults: Defaults) {
  const ranges = [
    ["vpcCIDR", undefined],
    ["podCIDR", defaults.podCIDR],
    ["serviceCIDR", defaults.clusterIPRange],
    ["dockerBridgeCIDR", defaults.dockerDaemonCIDR],
  ] as const;
  const used = ranges.flatMap(([name, fallback]) => {
    const range = network[name] ?? fallback;
    const label = `spec.network.${name} (${network[name] ? "" : "by default "}${range})`;
    return range ? [{ range, label }] : [];
  });
  for (const [index, a] of used.entries()) {
    for (const b of used.slice(0, index)) {
      if (overlap(a.range, b.range)) yield `${a.label}: overlaps ${b.label}`;
    }
  }
}

function* contradictions({
  region,
  awsCNI = {},
  controlPlane,
  irsa,
  storage,
}: NodeCluster["spec"]) {
  const podZones = (awsCNI.podSubnets ?? []).map((subnet) => subnet.availabilityZone);
  const zones = {
    "controlPlane.availabilityZones": controlPlane.availabilityZones,
    "awsCNI.podSubnets": podZones,
  };
  for (const [name, list] of Object.entries(zones)) {
    const stranger = list.find((zone) => !zone.startsWith(region));
    if (stranger) yield `spec.${name}: ${stranger} is not in ${region}`;
  }
  if (new Set(podZones).size < podZones.length) yield "spec.awsCNI.podSubnets: repeats a zone";
  for (const target of ["minimumIPTarget", "warmIPTarget"] as const) {
    if (awsCNI.prefixDelegation && awsCNI[target] !== undefined) {
      yield `spec.awsCNI.${target}: cannot be combined with prefixDelegation`;
    }
  }
  if (irsa && !irsa.issuer && !(isChinaRegion(region) && storage)) {
    yield "spec.irsa.issuer: is required, except in China with spec.storage";
  }
  const keyArn = `arn:${partitionOf(region)}:kms:${region}:`;
  if (storage?.kmsKey?.startsWith("arn:") && !storage.kmsKey.startsWith(keyArn)) {
    yield `spec.storage.kmsKey: an ARN must start with ${keyArn}`;
  }
}

async function readDockerhubToken(cluster: NodeCluster, client: K8sClient) {
  const source = cluster.spec.registry?.dockerhubToken;
  if (!source) return undefined;
  const { secret: name, key } = source;
  const value = await client.getSecretValue({ name, namespace: cluster.metadata.namespace }, key);
  const subject = `${describeObject(cluster)}: spec.registry.dockerhubToken`;
  if (value === undefined) {
    throw new NotReadyError("SecretMissing", `${subject}: no Secret ${name} with the key ${key}`);
  }
  return validated(dockerhubToken, value, `${subject}: ${key} in Secret ${name}`);
}

export async function settingsOf(cluster: NodeCluster, defaults: Defaults, client: K8sClient) {
  const { spec } = cluster;
  const problems = [...overlaps(spec, defaults), ...contradictions(spec)];
  if (problems.length > 0) throw new InvalidInputError(describeObject(cluster), problems);

  const { network, registry, ssh } = spec;
  const registryDomain = registry?.domain ?? defaults.registryDomain;
  return {
    apiExtraArgs: [...defaults.apiExtraArgs, ...(spec.controlPlane.apiExtraArgs ?? [])],
    kubeletExtraArgs: [...defaults.kubeletExtraArgs, ...(spec.kubeletExtraArgs ?? [])],
    podCIDR: network?.podCIDR ?? defaults.podCIDR,
    serviceCIDR: network?.serviceCIDR ?? defaults.clusterIPRange,
    dockerBridgeCIDR: network?.dockerBridgeCIDR ?? defaults.dockerDaemonCIDR,
    clusterDomain: network?.clusterDomain ?? defaults.clusterDomain,
    mtu: network?.mtu ?? defaults.calicoMTU,
    networkSetupImage: network?.setupImage ?? defaults.networkSetupDockerImage,
    externalSNAT: spec.awsCNI?.externalSNAT ?? defaults.externalSNAT,
    registryDomain,
    registryMirrors: registry?.mirrors ?? defaults.registryMirrors,
    pauseImage:
      registry?.pauseImage ?? defaults.podInfraContainerImage ?? `${registryDomain}/pause:3.10.1`,
    pullProgressDeadline: registry?.pullProgressDeadline ?? defaults.imagePullProgressDeadline,
    dockerhubToken: (await readDockerhubToken(cluster, client)) ?? defaults.dockerhubToken,
    sshUsers: ssh?.users ?? defaults.sshUserList,
    sshAuthority: ssh?.certificateAuthority ?? defaults.ssoPublicKey,
  };
}
