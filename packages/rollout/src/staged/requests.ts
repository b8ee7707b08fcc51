import type { Reader } from "@keelson/revisions";
import type { GoneContext } from "@keelson/runtime";
import { controllerOf, controllerReferenceTo, withCondition } from "@keelson/types";
import { FleetLabel, scopeOf } from "@keelson/types/fleet";
import { isAccepted, isApproved, type ApprovalRequest } from "./approval.ts";
import { stagedKindsIn } from "./kinds.ts";
import type { UpdateRun } from "./run.ts";
import type { ApprovalNeed } from "./step.ts";

/** The requests that this very run has made. An earlier run of the same name approves nothing. */
export function requestsOf(reader: Reader, { metadata }: UpdateRun): ApprovalRequest[] {
  const { name, namespace, uid } = metadata;
  return reader
    .list(stagedKindsIn(scopeOf(metadata)).Approval, {
      namespace,
      labels: { [FleetLabel.updateRun]: name },
    })
    .filter((request) => controllerOf(request)?.uid === uid);
}

/** Makes a run's approval request if it is missing, and accepts it once it is approved. */
export async function serveApproval(
  { cache, client }: GoneContext,
  run: UpdateRun,
  { name, stage, when }: ApprovalNeed,
): Promise<void> {
  const { Approval } = stagedKindsIn(scopeOf(run.metadata));
  const { namespace, uid } = run.metadata;
  const request = cache.get(Approval, { name, namespace });
  if (request && controllerOf(request)?.uid === uid) {
    if (isAccepted(request) || !isApproved(request)) return;
    const conditions = withCondition(request.status?.conditions, {
      type: "ApprovalAccepted",
      status: "True",
      reason: "ApprovalRequestApprovalAccepted",
      observedGeneration: request.metadata.generation,
    });
    await client.replace(
      Approval,
      { ...request, status: { conditions } },
      { subresource: "status" },
    );
    return;
  }

  // What was approved for another run of this name says nothing about this one.
  if (request) await client.delete(Approval, request.metadata);
  const labels = {
    [FleetLabel.updateRun]: run.metadata.name,
    [FleetLabel.updatingStage]: stage,
    [FleetLabel.taskType]: `${when}Stage`,
    [FleetLabel.isLatestApproval]: "true",
  };
  const ownerReferences = [{ ...controllerReferenceTo(run), blockOwnerDeletion: false }];
  await client.create(Approval, {
    metadata: { name, namespace, labels, ownerReferences },
    spec: { parentStageRollout: run.metadata.name, targetStage: stage },
  });
}
