import type { Client } from "@keelson/client";
import type { AnyResource, KubeObject } from "@keelson/types";
import { FleetLabel } from "@keelson/types/fleet";

/** Starts the annotations that keep a snapshot from being pruned. */
export const RETAINED_BY = "keelson.dev/retained-by-";

/** Whether a rollback or a staged run has asked to keep this snapshot. */
export function isRetained({ metadata }: KubeObject): boolean {
  return Object.keys(metadata.annotations ?? {}).some((key) => key.startsWith(RETAINED_BY));
}

/** Takes the latest label from those of the snapshots that have it. */
export async function demote(client: Client, kind: AnyResource, snapshots: readonly KubeObject[]) {
  for (const { metadata } of snapshots) {
    if (metadata.labels?.[FleetLabel.isLatest] !== "true") continue;
    await client.patch(kind, metadata, {
      metadata: { labels: { [FleetLabel.isLatest]: "false" } },
    });
  }
}

/** Deletes a snapshot, unless someone has retained it since it was read. */
export async function discard(client: Client, kind: AnyResource, { metadata }: KubeObject) {
  const { uid, resourceVersion } = metadata;
  await client.delete(kind, metadata, { preconditions: { uid, resourceVersion } });
}
