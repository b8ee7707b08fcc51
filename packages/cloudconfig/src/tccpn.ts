import type { InputOf } from "@keelson/types";
import { NodeCluster } from "./api/node-cluster.ts";
import { CloudConfig } from "./cloud-config.ts";
import type { Config } from "./config.ts";
import { fromSpec } from "./from-spec.ts";
import { jsonText, type SecretFile } from "./ignition.ts";
import { checked, fragmentsIn, type NodeInputs } from "./inputs.ts";
import { TCCPNExtension } from "./node/extensions.ts";
import { initDocuments } from "./node/kubeadm.ts";
import { ENCRYPTION_PATH, KUBEADM_PATH, PKI_PATH } from "./node/paths.ts";
import type { PlannedConfig } from "./plan.ts";
import { forMaster } from "./template-data.ts";

/** What `TCCPN` takes. */
export interface TCCPNConfig {
  readonly config: Config;
}

function controlPlaneSecrets({ certs, keys }: NodeInputs): SecretFile[] {
  const { ca, etcdCA, frontProxyCA, serviceAccount } = certs;
  const authorities = Object.entries({ ca, "etcd/ca": etcdCA, "front-proxy-ca": frontProxyCA });
  const providers = [{ secretbox: { keys: [{ name: "key1", secret: keys.encryptionKey }] } }];
  const encryption = {
    apiVersion: "apiserver.config.k8s.io/v1",
    kind: "EncryptionConfiguration",
    resources: [{ resources: ["secrets"], providers }],
  };
  return [
    ...authorities.flatMap(([name, { cert, key }]) => [
      { path: `${PKI_PATH}/${name}.crt`, text: cert },
      { path: `${PKI_PATH}/${name}.key`, text: key },
    ]),
    { path: `${PKI_PATH}/sa.pub`, text: serviceAccount.publicKey },
    { path: `${PKI_PATH}/sa.key`, text: serviceAccount.privateKey },
    { path: ENCRYPTION_PATH, text: jsonText(encryption) },
  ];
}

/** Makes one config for each master of a NodeCluster. */
export class TCCPN extends CloudConfig<InputOf<typeof NodeCluster>> {
  protected async planRole(object: InputOf<typeof NodeCluster>): Promise<PlannedConfig[]> {
    const cluster = checked(NodeCluster, object);
    const { metadata, spec } = cluster;
    const inputs = await this.inputsFor(cluster, spec.controlPlane);
    const masters = await (this.config.haMaster ?? fromSpec).mastersOf(cluster);
    const options = {
      clusterName: metadata.name,
      mtu: inputs.settings.mtu,
      podSubnets: spec.awsCNI?.podSubnets,
      endpoints: spec.nodeEndpoints,
      maxPods: spec.controlPlane.maxPods,
      networkSetupImage: inputs.settings.networkSetupImage,
    };
    return masters.map((master) => {
      const data = forMaster(inputs.data, metadata.name, master.id);
      const kubeadm = { path: KUBEADM_PATH, text: jsonText(initDocuments(inputs, data, masters)) };
      return this.assemble(inputs, {
        owner: { master },
        extension: new TCCPNExtension(data, options),
        secrets: [...controlPlaneSecrets(inputs), kubeadm],
        fragments: fragmentsIn(cluster, "spec.controlPlane.fragments", spec.controlPlane.fragments),
      });
    });
  }
}
