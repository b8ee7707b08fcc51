import { canonicalJson, type StringMap } from "@keelson/types";
import type { NodeCluster } from "./api/node-cluster.ts";
import type { NodeImages } from "./config.ts";
import { isChinaRegion } from "./partition.ts";
import type { Settings } from "./settings.ts";

/** The AWS facts that a node's files are made from. */
export interface TemplateData {
  /** Tags for the CNI's interfaces, as JSON with sorted keys. */
  readonly awsCNIAdditionalTags: string;
  readonly awsCNIMinimumIPTarget: string;
  readonly awsCNIPrefix: boolean;
  readonly awsCNIWarmIPTarget: string;
  readonly awsCNIVersion: string;
  readonly awsRegion: string;
  /** The parent of `api.`, `etcd.` and `etcd<ID>.`. */
  readonly baseDomain: string;
  readonly externalSNAT: boolean;
  readonly isChinaRegion: boolean;
  readonly registryDomain: string;
}

/** `TemplateData` with the fields that only a master has. */
export interface MasterTemplateData extends TemplateData {
  /** The `Name` tag of the network interface that the master attaches. */
  readonly masterENIName: string;
  /** The `Name` tag of the volume that holds its etcd data. */
  readonly masterEtcdVolumeName: string;
  readonly masterID: number;
}

export function templateData(
  { metadata, spec }: NodeCluster,
  { settings, images, tags }: { settings: Settings; images: NodeImages; tags: StringMap },
): TemplateData {
  return {
    awsCNIAdditionalTags: canonicalJson(tags),
    awsCNIMinimumIPTarget: String(spec.awsCNI?.minimumIPTarget ?? 40),
    awsCNIPrefix: spec.awsCNI?.prefixDelegation ?? false,
    awsCNIWarmIPTarget: String(spec.awsCNI?.warmIPTarget ?? 10),
    awsCNIVersion: images.awsCNIVersion,
    awsRegion: spec.region,
    baseDomain: `${metadata.name}.k8s.${spec.domain}`,
    externalSNAT: settings.externalSNAT,
    isChinaRegion: isChinaRegion(spec.region),
    registryDomain: settings.registryDomain,
  };
}

export function forMaster(data: TemplateData, cluster: string, id: number): MasterTemplateData {
  return {
    ...data,
    masterENIName: `${cluster}-master${id}-eni`,
    masterEtcdVolumeName: `${cluster}-master${id}-etcd`,
    masterID: id,
  };
}
