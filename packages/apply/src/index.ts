export type { Applied, Applier, ApplyOptions, PlanOptions } from "./applier/api.ts";
export { createApplier } from "./applier/applier.ts";
export type { ApplyClient } from "./applier/client.ts";
export { ApplyError, ConflictError } from "./errors.ts";
export { formatChanges } from "./format.ts";
export type { Change } from "./merge/changes.ts";
export * from "./merge/element.ts";
export * from "./merge/item.ts";
export type { Patch } from "./merge/patch.ts";
export {
  mergeStrategy,
  replaceStrategy,
  resultOf,
  retainKeysStrategy,
  type StrategyPicker,
} from "./merge/strategies.ts";
export { threeWayMerge, type Merge, type MergeOptions } from "./merge/three-way.ts";
export { planApply, type Plan, type RecordOptions } from "./plan.ts";
export { LAST_APPLIED_ANNOTATION } from "./record.ts";
export type { KindSchema, Schema, Sides, StrategyName } from "./schema/schema.ts";
export {
  schemaFromCrd,
  schemasFromOpenApi,
  type KindRef,
  type SchemaLookup,
} from "./schema/sources.ts";
export { maskSecrets } from "./secrets.ts";
export { applyStages } from "./stages.ts";
export { withoutNulls } from "./values.ts";
