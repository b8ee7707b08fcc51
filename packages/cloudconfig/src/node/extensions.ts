import type { NodeCluster } from "../api/node-cluster.ts";
import { jsonText, textFile, type File, type Unit } from "../ignition.ts";
import { awsDomain } from "../partition.ts";
import type { MasterTemplateData, TemplateData } from "../template-data.ts";
import { cniManifest, unmanagedLinks, type CniOptions } from "./aws-cni.ts";
import { attach, configureCluster, controlPlane } from "./master-scripts.ts";
import { CNI_PATH, MASTER_PATH, SETTINGS_PATH } from "./paths.ts";
import { join, prepare } from "./scripts.ts";
import { dropIn, requires, step, unitOf } from "./steps.ts";

/** The files and units that one role adds to what every node has. */
export interface Extension {
  files(): File[];
  units(): Unit[];
}

/** What an extension needs besides the template data. */
export interface ExtensionOptions {
  readonly endpoints?: NodeCluster["spec"]["nodeEndpoints"];
  readonly maxPods?: number;
  readonly networkSetupImage?: string;
}

/** The settings that the scripts read, and the interfaces that are not the CNI's. */
function awsFiles(data: TemplateData, options: ExtensionOptions, reservedInterfaces: number) {
  const { endpoints = {}, maxPods, networkSetupImage } = options;
  const regional = (service: string) => `https://${service}.${data.awsRegion}.${awsDomain(data)}`;
  const bare = (url: string) => url.replace(/\/+$/, "");
  const settings = {
    region: data.awsRegion,
    endpoints: {
      kms: bare(endpoints.kms ?? regional("kms")),
      ec2: bare(endpoints.ec2 ?? regional("ec2")),
      metadata: bare(endpoints.metadata ?? "http://169.254.169.254"),
    },
    reservedInterfaces,
    maxPods,
    networkSetupImage,
  };
  return [textFile(SETTINGS_PATH, jsonText(settings)), unmanagedLinks(reservedInterfaces)];
}

const ETCD_MOUNT = {
  name: "var-lib-etcd.mount",
  contents: `[Unit]
Description=The etcd volume
${requires([unitOf(attach)])}
[Mount]
What=/dev/disk/by-label/etcd
Where=/var/lib/etcd
Type=ext4
# Otherwise the mount would come before the network that attaches it.
Options=_netdev
`,
};

/** A master's own parts: its interface, its etcd volume, the control plane and the CNI. */
export class TCCPNExtension implements Extension {
  readonly #data: MasterTemplateData;
  readonly #options: ExtensionOptions & CniOptions;

  constructor(data: MasterTemplateData, options: ExtensionOptions & CniOptions) {
    this.#data = data;
    this.#options = options;
  }

  files(): File[] {
    const { masterENIName: eniName, masterEtcdVolumeName: etcdVolumeName } = this.#data;
    return [
      ...awsFiles(this.#data, this.#options, 2),
      textFile(MASTER_PATH, jsonText({ eniName, etcdVolumeName })),
      textFile(CNI_PATH, jsonText(cniManifest(this.#data, this.#options))),
      attach,
      controlPlane,
      configureCluster,
    ];
  }

  units(): Unit[] {
    const needsVolume = `[Unit]\n${requires([ETCD_MOUNT.name])}`;
    return [
      step(attach, "Attach this master's interface and etcd volume"),
      ETCD_MOUNT,
      // The master that this one replaces may hold the volume for a long time.
      dropIn("dev-disk-by\\x2dlabel-etcd.device", "[Unit]\nJobRunningTimeoutSec=infinity\n"),
      dropIn(unitOf(prepare), needsVolume, "30-etcd.conf"),
      dropIn("kubelet.service", needsVolume, "30-etcd.conf"),
      step(controlPlane, "Start the control plane", [unitOf(prepare)]),
      step(configureCluster, "Configure the cluster", [unitOf(controlPlane)]),
    ];
  }
}

/** A worker's own parts: its pod limit, and joining the cluster. */
export class TCNPExtension implements Extension {
  readonly #data: TemplateData;
  readonly #options: ExtensionOptions;

  constructor(data: TemplateData, options: ExtensionOptions = {}) {
    this.#data = data;
    this.#options = options;
  }

  files(): File[] {
    const maxPods = this.#options.maxPods ?? (this.#data.awsCNIPrefix ? 110 : undefined);
    return [...awsFiles(this.#data, { ...this.#options, maxPods }, 1), join];
  }

  units(): Unit[] {
    return [step(join, "Join the cluster", [unitOf(prepare)])];
  }
}
