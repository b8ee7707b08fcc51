export { rolloutControllers, rolloutResources } from "./controllers.ts";
export * from "./handlers.ts";
export { gatedClusters, type Gate } from "./plan/gate.ts";
export { healthOf, type Health, type ReadinessOptions } from "./plan/health.ts";
export type { Budget, PlannedBinding, RollingLimits } from "./plan/backlog.ts";
export * from "./plan/plan-round.ts";
export {
  ClusterRolloutPolicy,
  RolloutPolicy,
  type Attempt,
  type RevisionRecord,
} from "./policy/kinds.ts";
export type { RolloutOptions } from "./options.ts";
export { withRolloutWatches } from "./watches.ts";
export { ApprovalRequest, ClusterApprovalRequest } from "./staged/approval.ts";
export { ClusterStagedUpdateRun, StagedUpdateRun, type UpdateRun } from "./staged/run.ts";
export { ClusterStagedUpdateStrategy, StagedUpdateStrategy } from "./staged/strategy.ts";
export { followRollout, rolloutStatus, type FollowOptions } from "./commands/follow.ts";
export type { ObjectDiff } from "./commands/differences.ts";
export * from "./commands/preview.ts";
export type { PickClusters } from "./commands/proposal.ts";
export { readRollout, rolloutHistory } from "./commands/read.ts";
export * from "./commands/steer.ts";
export { undoRollout } from "./commands/undo.ts";
export { planWaves } from "./plan/waves.ts";
export { rolloutReport } from "./report/report.ts";
export * from "./report/sources.ts";
export type { ClusterReport, HistoryEntry, RolloutReport, StageReport } from "./report/types.ts";
export { durationMs, isDuration } from "./policy/duration.ts";
