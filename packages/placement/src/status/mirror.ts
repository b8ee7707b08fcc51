import { ApiError, isAlreadyExists, isConflict } from "@keelson/client";
import type { Context } from "@keelson/runtime";
import { controllerReferenceTo, jsonEqual, timestamp } from "@keelson/types";
import { ClusterResourcePlacementStatus, type Placement } from "@keelson/types/fleet";

export const STATUS_SYNCED = "ClusterResourcePlacementStatusSynced";

async function writeCopy(placement: Placement, namespace: string, context: Context<Placement>) {
  const { cache, client, status } = context;
  const { name } = placement.metadata;
  const conditions = status.current.conditions?.filter(
    ({ type }) => type.startsWith(placement.kind) && type !== STATUS_SYNCED,
  );
  const sourceStatus = { ...status.current, conditions };
  const live = cache.get(ClusterResourcePlacementStatus, { name, namespace });
  if (jsonEqual(live?.sourceStatus, sourceStatus)) return;
  const copy = {
    metadata: {
      ...live?.metadata,
      name,
      namespace,
      ownerReferences: [controllerReferenceTo(placement)],
    },
    sourceStatus,
    lastUpdatedTime: timestamp(),
  };
  if (live) await client.replace(ClusterResourcePlacementStatus, copy);
  else await client.create(ClusterResourcePlacementStatus, copy);
}

/** Copies the status of a NamespaceAccessible placement into the namespace that it places. */
export async function mirrorStatus(
  placement: Placement,
  context: Context<Placement>,
): Promise<void> {
  const { metadata, spec } = placement;
  if (metadata.namespace || spec.statusReportingScope !== "NamespaceAccessible") return;
  const fail = (message: string) =>
    context.status.condition({
      type: STATUS_SYNCED,
      status: "False",
      reason: "StatusSyncFailed",
      message,
    });
  const namespace = spec.resourceSelectors.find(({ kind }) => kind === "Namespace")?.name;
  if (!namespace) return fail("spec.resourceSelectors: the Namespace selector needs a name");
  try {
    await writeCopy(placement, namespace, context);
  } catch (error) {
    if (!(error instanceof ApiError) || isConflict(error) || isAlreadyExists(error)) throw error;
    fail(`could not write the copy in the namespace ${namespace}: ${error.message}`);
    // The selection wakes the placement once a missing namespace is made.
    if (error.code === 404) return;
    throw error;
  }
  context.status.condition({ type: STATUS_SYNCED, status: "True", reason: "StatusSyncSucceeded" });
}
