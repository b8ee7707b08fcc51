import type { Reader } from "@keelson/revisions";
import { compareBytewise, findCondition, isNewerVersion, type ObjectRef } from "@keelson/types";
import { scopeOf, type FleetScope } from "@keelson/types/fleet";
import { ApprovalRequest, ClusterApprovalRequest } from "./approval.ts";
import { ClusterStagedUpdateRun, StagedUpdateRun, type UpdateRun } from "./run.ts";
import { ClusterStagedUpdateStrategy, StagedUpdateStrategy } from "./strategy.ts";

const CLUSTER = {
  Run: ClusterStagedUpdateRun,
  Strategy: ClusterStagedUpdateStrategy,
  Approval: ClusterApprovalRequest,
};
const NAMESPACED: typeof CLUSTER = {
  Run: StagedUpdateRun,
  Strategy: StagedUpdateStrategy,
  Approval: ApprovalRequest,
};

/** The kinds of staged runs, in both scopes. */
export const stagedResources = [...Object.values(CLUSTER), ...Object.values(NAMESPACED)];

/** The kinds of staged runs in one scope. */
export function stagedKindsIn({ namespaced }: FleetScope): typeof CLUSTER {
  return namespaced ? NAMESPACED : CLUSTER;
}

/** The placement that a run rolls out. */
export function placementOfRun({ metadata, spec }: UpdateRun): ObjectRef {
  return { name: spec.placementName, namespace: metadata.namespace };
}

/** Whether a run has succeeded or failed, and so will never do anything again. */
export function isFinished(run: UpdateRun): boolean {
  return findCondition(run, "Succeeded") !== undefined;
}

/** A placement's runs, newest first. */
export function runsOf(reader: Reader, placement: ObjectRef): UpdateRun[] {
  const created = ({ metadata }: UpdateRun) => metadata.creationTimestamp ?? "";
  return reader
    .list(stagedKindsIn(scopeOf(placement)).Run, { namespace: placement.namespace })
    .filter(({ spec }) => spec.placementName === placement.name)
    .sort(
      (a, b) =>
        compareBytewise(created(b), created(a)) ||
        // Creation times are in whole seconds.
        Number(isFinished(a)) - Number(isFinished(b)) ||
        (isNewerVersion(a.metadata.resourceVersion, b.metadata.resourceVersion) ? -1 : 1),
    );
}
