import type { Controller } from "@keelson/runtime";
import { FLEET_SCOPES } from "@keelson/types/fleet";
import type { RolloutOptions } from "./options.ts";
import { ClusterRolloutPolicy, RolloutPolicy } from "./policy/kinds.ts";
import { rollingUpdateController } from "./rolling/controller.ts";
import { stagedRunController } from "./staged/controller.ts";
import { stagedResources } from "./staged/kinds.ts";

/** The kinds that this package defines. */
export const rolloutResources = [ClusterRolloutPolicy, RolloutPolicy, ...stagedResources] as const;

/** The controllers of rolling updates and staged runs, for both scopes. */
export function rolloutControllers(options: RolloutOptions): Controller[] {
  return FLEET_SCOPES.flatMap((scope) => [
    rollingUpdateController(scope, options),
    stagedRunController(scope, options),
  ]);
}
