export { placementControllers, type PlacementOptions } from "./controllers.ts";
export { judgeEviction, type EvictionCase, type Verdict } from "./eviction/judge.ts";
export {
  schedule,
  type EarlierPick,
  type Schedule,
  type SchedulingInput,
} from "./scheduler/schedule.ts";
export { policyProblem } from "./scheduler/validate.ts";
export { placementResources } from "./resources.ts";
