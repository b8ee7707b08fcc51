export { rolloutControllers, rolloutResources } from "./controllers.ts";
export * from "./handlers.ts";
export { gatedClusters, type Gate } from "./plan/gate.ts";
export { healthOf, type Health, type ReadinessOptions } from "./plan/health.ts";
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
