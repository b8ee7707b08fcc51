import {
  createSnapshotter,
  overrideControllers,
  type SnapshotterOptions,
} from "@keelson/revisions";
import type { Controller } from "@keelson/runtime";
import { FLEET_SCOPES } from "@keelson/types/fleet";
import { evictionController } from "./eviction/controller.ts";
import { membershipControllers } from "./membership/index.ts";
import { placementController } from "./placement/controller.ts";
import { schedulerController } from "./scheduler/controller.ts";
import { workControllers } from "./work/index.ts";

/** What may be placed, and how long edits are gathered into one snapshot. */
export type PlacementOptions = SnapshotterOptions;

/** The hub's controllers: membership, snapshots, overrides, scheduling, Work, status, eviction. */
export function placementControllers(options: PlacementOptions): Controller[] {
  return [
    ...membershipControllers(),
    ...overrideControllers(options),
    ...FLEET_SCOPES.flatMap((scope) => [
      placementController(scope, createSnapshotter(options)),
      schedulerController(scope),
    ]),
    ...workControllers(),
    evictionController(),
  ];
}
