import { describeObject, type InputOf } from "@keelson/types";
import { NodeCluster } from "./api/node-cluster.ts";
import { NodePool } from "./api/node-pool.ts";
import { CloudConfig } from "./cloud-config.ts";
import type { Config } from "./config.ts";
import { NotReadyError } from "./errors.ts";
import { jsonText } from "./ignition.ts";
import { checked, fragmentsIn } from "./inputs.ts";
import { TCNPExtension } from "./node/extensions.ts";
import { joinDocuments } from "./node/kubeadm.ts";
import { KUBEADM_PATH } from "./node/paths.ts";
import type { PlannedConfig } from "./plan.ts";

/** What `TCNP` takes. */
export interface TCNPConfig {
  readonly config: Config;
}

export function clusterMissing(pool: NodePool): NotReadyError {
  const message = `${describeObject(pool)}: spec.cluster: no NodeCluster ${pool.spec.cluster}`;
  return new NotReadyError("ClusterMissing", message);
}

/** Makes the one config of a NodePool. */
export class TCNP extends CloudConfig<InputOf<typeof NodePool>> {
  protected async planRole(object: InputOf<typeof NodePool>): Promise<PlannedConfig[]> {
    const pool = checked(NodePool, object);
    const { metadata, spec } = pool;
    const { namespace } = metadata;
    const found = await this.config.k8sClient.getCluster({ name: spec.cluster, namespace });
    if (!found) throw clusterMissing(pool);

    const inputs = await this.inputsFor(checked(NodeCluster, found), spec);
    const extension = new TCNPExtension(inputs.data, {
      endpoints: inputs.cluster.spec.nodeEndpoints,
      maxPods: spec.maxPods,
      networkSetupImage: inputs.settings.networkSetupImage,
    });
    const planned = this.assemble(inputs, {
      owner: { pool: metadata },
      extension,
      secrets: [{ path: KUBEADM_PATH, text: jsonText(joinDocuments(inputs, pool)) }],
      fragments: fragmentsIn(pool, "spec.fragments", spec.fragments),
    });
    return [planned];
  }
}
