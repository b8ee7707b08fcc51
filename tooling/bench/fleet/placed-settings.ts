import type { Client } from "@keelson/client";
import { ConfigMap, Namespace } from "@keelson/types/builtin";
import { ClusterResourcePlacement } from "@keelson/types/fleet";

export const settingsIn = (namespace: string) => ({ name: "settings", namespace });

/** Places a new namespace with one ConfigMap on every member, with default settings. */
export async function placeSettings(hub: Client, name: string): Promise<void> {
  await hub.create(Namespace, { metadata: { name } });
  await hub.create(ConfigMap, { metadata: settingsIn(name), data: { value: "first" } });
  await hub.create(ClusterResourcePlacement, {
    metadata: { name },
    spec: { resourceSelectors: [{ group: "", version: "v1", kind: "Namespace", name }] },
  });
}
