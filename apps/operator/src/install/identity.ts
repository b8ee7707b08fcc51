import type { Client } from "@keelson/client";
import {
  objectOf,
  type AnyResource,
  type InputOf,
  type KubeObject,
  type StringMap,
} from "@keelson/types";
import {
  ClusterRole,
  ClusterRoleBinding,
  Deployment,
  PodDisruptionBudget,
  Role,
  RoleBinding,
  Service,
  ServiceAccount,
} from "@keelson/types/builtin";

export const NAME = "keelson";

/** On the operator's Pods, and on all that is installed but the Namespace and the CRDs. */
export const LABELS = { "app.kubernetes.io/name": NAME, "app.kubernetes.io/component": "operator" };
export const OURS = { labelSelector: { matchLabels: LABELS } };

/** Names the group of controllers that an object is installed for. */
export const GROUP_LABEL = "keelson.dev/controllers";

/** An object with the resource to send it to. */
export interface Item {
  readonly resource: AnyResource;
  readonly object: KubeObject;
}

export function item<R extends AnyResource>(
  resource: R,
  fields: InputOf<R>,
  labels: StringMap = LABELS,
): Item {
  const object = objectOf(resource, fields);
  return { resource, object: { ...object, metadata: { ...object.metadata, labels } } };
}

const KINDS: readonly AnyResource[] = [
  Deployment,
  PodDisruptionBudget,
  Service,
  RoleBinding,
  Role,
  ClusterRoleBinding,
  ClusterRole,
  ServiceAccount,
];

/** What an earlier installation put on the cluster, in an order to delete it in. */
export async function findInstalled(client: Client): Promise<Item[]> {
  const list = async (resource: AnyResource) => {
    const { items } = await client.list(resource, { ...OURS, metadataOnly: true });
    return items.map((object) => ({ resource, object }));
  };
  return (await Promise.all(KINDS.map(list))).flat();
}
