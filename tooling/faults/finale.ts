import {
  AppliedWork,
  ClusterResourceBinding,
  ClusterResourcePlacement,
  ClusterResourceSnapshot,
  ClusterSchedulingPolicySnapshot,
  Work,
} from "@keelson/types/fleet";
import { recreateDefinition } from "./definitions.ts";
import type { Step } from "./plan.ts";
import { releaseInStages } from "./stories.ts";

const STATE_HOLDERS = [
  ["hub", Work],
  ["east", AppliedWork],
  ["hub", ClusterResourceBinding],
  ["hub", ClusterResourceSnapshot],
  ["hub", ClusterResourcePlacement],
  ["west", AppliedWork],
  ["hub", ClusterSchedulingPolicySnapshot],
] as const;

const CRD_REMOVALS: readonly Step[] = STATE_HOLDERS.map(([plane, kind]) => ({
  atMs: 0,
  kind: "fleet CRD recreated",
  detail: `${kind.kind} on ${plane}`,
  isFault: true,
  async run(stage) {
    const { world, user } = stage;
    await recreateDefinition(world.planes[plane], kind);
    await user.restore();
    // Only a run binds the clusters of a staged placement, or makes it a snapshot.
    await releaseInStages(stage);
    // Under `maxUnavailable: 0`, only a move brings a placement onto its new snapshot.
    if (kind === ClusterResourceSnapshot) await user.move("surging");
  },
}));

const LASTING_STALL: Step = {
  atMs: 0,
  kind: "watch stalled for good",
  detail: "bindings and Work on the hub",
  isFault: true,
  async run({ world }) {
    const counts = Object.values(world.links).map((link) =>
      link.stallWatches(({ path }) => /\/(clusterresourcebindings|works)$/.test(path)),
    );
    return counts.some((count) => count > 0);
  },
};

/** Faults that lose the fleet's own records or take minutes to heal. Each hits a fleet at rest. */
export const FINALE: readonly Step[] = [...CRD_REMOVALS, LASTING_STALL];
