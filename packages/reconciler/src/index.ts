export { createBaseReconciler, type BaseReconciler } from "./controllers/base.ts";
export { AGGREGATED_ROLES } from "./controllers/permissions.ts";
export { workloadControllers } from "./controllers/registrations.ts";
export { HookError, RenderError } from "./errors.ts";
export type { ChildKind, Children } from "./form-factors/children.ts";
export {
  defineFormFactor,
  type FormFactorDefinition,
  type FormFactorReconciler,
} from "./form-factors/form-factor.ts";
export { defineHook, type HookCall, type HookReconciler } from "./hooks/hook.ts";
export type { Extensions, WorkloadOptions } from "./installation.ts";
export { createObjectManager, type ObjectManager } from "./object-manager.ts";
export { WorkloadObject } from "./object.ts";
export type { ChildDiff, WorkloadDiff } from "./preview/diff-instance.ts";
export { diffWorkloads } from "./preview/diff.ts";
export { renderWorkloads, type Findings, type PreviewOptions } from "./preview/render.ts";
export type { Assembly } from "./registration/assemble.ts";
export { CRDRegistration } from "./registration/resource.ts";
export type { Lookups, Referent } from "./render/address.ts";
export type { EnvVarOrigin, ObjectRender } from "./render/object-render.ts";
export type { ObjectRenderer } from "./render/renderer.ts";
export {
  StatusManagerFactory,
  type ConditionSet,
  type StatusManager,
} from "./status/status-manager.ts";
