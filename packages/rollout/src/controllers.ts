import type { Controller } from "@keelson/runtime";
import { FLEET_SCOPES } from "@keelson/types/fleet";
import { ClusterRolloutPolicy, RolloutPolicy } from "./policy/kinds.ts";
import { rollingUpdateController, type RolloutOptions } from "./rolling/controller.ts";

/** The kinds that this package defines. */
export const rolloutResources = [ClusterRolloutPolicy, RolloutPolicy] as const;

/** The controllers of rolling updates and staged runs, for both scopes. */
export function rolloutControllers(options: RolloutOptions = {}): Controller[] {
  return FLEET_SCOPES.flatMap((scope) => [rollingUpdateController(scope, options)]);
}
