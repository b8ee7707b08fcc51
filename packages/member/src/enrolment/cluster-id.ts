import type { Client } from "@keelson/client";
import { Namespace } from "@keelson/types/builtin";

/** On a MemberCluster: its `clusterId`, if it joined with a kubeconfig. */
export const CLUSTER_ID_ANNOTATION = "keelson.dev/cluster-id";

/** The uid of `kube-system`, by which one cluster is known under any address. */
export async function clusterId(client: Client): Promise<string | undefined> {
  return (await client.get(Namespace, "kube-system", { metadataOnly: true })).metadata.uid;
}
