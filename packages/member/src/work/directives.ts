import type { PolicyDecision } from "@keelson/reconcile-policy";
import { WORK_ANNOTATIONS, type Work } from "@keelson/types/fleet";
import { policies } from "./member-view.ts";

/** The reconcile policy of a Work's placement. */
export const policyOfWork = (work: Work) =>
  policies.resolve(work, { metadata: {} }) as PolicyDecision;

export const onlyReports = (work: Work) => work.spec.applyStrategy?.type === "ReportDiff";

/** Whether a Work is being deleted, and takes its objects along. */
export function takesObjectsAlong(work: Work): boolean {
  const { annotations, deletionTimestamp } = work.metadata;
  return (
    deletionTimestamp !== undefined &&
    policyOfWork(work).allowsDelete &&
    !onlyReports(work) &&
    annotations?.[WORK_ANNOTATIONS.abandon] !== "true"
  );
}
