export type { Logger } from "pino";
export type { Cache } from "./cache/cache.ts";
export type { CacheEvent } from "./cache/change.ts";
export { defineIndex, type Index, type ListFilter } from "./cache/reader.ts";
export type { Cluster } from "./cluster.ts";
export { controller, type Controller, type ControllerBuilder } from "./controller/builder.ts";
export type { ControllerOptions, SourceOptions } from "./controller/definition.ts";
export type { Followed } from "./controller/follows.ts";
export * from "./controller/handlers.ts";
export type { ElectionOptions } from "./election/election.ts";
export * from "./errors.ts";
export {
  createLogger,
  createManager,
  type ManagerOptions,
  type Service,
} from "./manager/manager.ts";
export { runOperator } from "./manager/run-operator.ts";
export type { AddOptions } from "./queue.ts";
export { rbacFor, type Rbac } from "./rbac.ts";
export { CHILD_RECORD_ANNOTATION } from "./reconcile/children.ts";
export type * from "./reconcile/context.ts";
export { POLICY_CONDITION } from "./reconcile/lifecycle.ts";
export { DETACHED_FROM_ANNOTATION, isChildOf } from "./reconcile/ownership.ts";
export { mapConcurrently } from "./concurrency.ts";
export { hashOf } from "./hash.ts";
