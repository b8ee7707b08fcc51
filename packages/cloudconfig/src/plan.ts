import { createHmac } from "node:crypto";
import type { ObjectRef, StringMap } from "@keelson/types";
import type { NodeCluster } from "./api/node-cluster.ts";
import type { Encrypter, Master, Role } from "./config.ts";
import { serialize, type NodeContents } from "./ignition.ts";
import type { NodeInputs } from "./inputs.ts";
import { FINGERPRINT_PATH } from "./node/paths.ts";
import { seal } from "./seal.ts";

/** One config, worked out but not yet sealed. Making it calls neither KMS nor S3. */
export interface PlannedConfig {
  /** Such as `cluster-prod-tccpn-1` or `cluster-prod-tcnp-general`. */
  readonly name: string;
  /** The S3 key: `folder/fingerprint/name`. */
  readonly path: string;
  /** Holds every config of this control plane or pool, and no other. */
  readonly folder: string;
  /** A keyed hash of the contents before sealing, so it changes only when they do. */
  readonly fingerprint: string;
  readonly tags: StringMap;
  readonly master?: Master;
  /** Everything that the node gets, secrets in clear. */
  contents(): NodeContents;
  /** Seals the secrets and gives the Ignition config. The bytes differ every time. */
  render(): Promise<string>;
  /** Whether `render` gave this text, at any time, and nobody has altered it. */
  matches(text: string): boolean;
}

/** Who a config is for. */
export type Owner = { readonly master: Master } | { readonly pool: ObjectRef };

/** The part of a folder that follows the cluster's own prefix. */
export function folderSuffix({ name, namespace = "default" }: ObjectRef, pool?: ObjectRef): string {
  return `/${namespace}/${name}/${pool ? `tcnp/${pool.name}` : "tccpn"}/`;
}

/** The start of the S3 keys of a cluster's masters, or of one of its pools. */
export function folderOf({ metadata, spec }: NodeCluster, pool?: ObjectRef): string {
  return (spec.storage?.prefix ?? "cloudconfig") + folderSuffix(metadata, pool);
}

const SIGNATURE_LENGTH = 64;

export function planConfig(
  contents: NodeContents,
  { inputs, owner, encrypter }: { inputs: NodeInputs; owner: Owner; encrypter: Encrypter },
): PlannedConfig {
  const { cluster, keys, tags } = inputs;
  const { master, pool } = owner as { master?: Master; pool?: ObjectRef };
  const role: Role = master ? "tccpn" : "tcnp";
  const name = `cluster-${cluster.metadata.name}-${role}-${master?.id ?? pool?.name}`;
  const folder = folderOf(cluster, pool);

  const hash = (text: string) =>
    createHmac("sha256", keys.fingerprintKey).update(text).digest("hex");
  const sealedBy = [encrypter.method, encrypter.keyName(cluster, role)];
  const fingerprint = hash(JSON.stringify([name, sealedBy, contents])).slice(0, 32);
  // A signature over the rest of the text follows it, so that stored bytes can be trusted.
  const stamp = `data:,${fingerprint}.`;

  return {
    name,
    path: `${folder}${fingerprint}/${name}`,
    folder,
    fingerprint,
    tags,
    master,
    contents: () => contents,
    async render() {
      const sealed = await seal(contents.secrets, { encrypter, cluster, role });
      const mark = { path: FINGERPRINT_PATH, mode: 0o644, contents: { source: stamp } };
      const unsigned = serialize(contents.sections, [...sealed, mark]);
      return unsigned.replace(stamp, stamp + hash(unsigned));
    },
    matches(text) {
      const start = text.indexOf(stamp) + stamp.length;
      const signature = text.slice(start, start + SIGNATURE_LENGTH);
      return text.includes(stamp) && signature === hash(text.replace(stamp + signature, stamp));
    },
  };
}
