import { currentCondition, type Condition } from "../conditions.ts";
import type { DeepReadonly } from "../json.ts";
import type { ObjectOf } from "../resource.ts";
import { conditions, defineResource, embeddedObject, time, z } from "../schema/index.ts";
import { applyStrategy, reportBackStrategy } from "./apply-strategy.ts";

export * from "./apply-strategy.ts";

/** What the hub tells a member through a Work's annotations. */
export const WORK_ANNOTATIONS = {
  /** The placement's effective reconcile policy. Absent means `manage`. */
  policy: "keelson.dev/reconcile-policy",
  /** `true` leaves the placed objects when this Work is deleted. The hub lifts it to remove them. */
  abandon: "keelson.dev/abandon",
  /**
   * `<number of Works>/<revision>`, the same on all Works of a binding. A member prunes only once
   * it sees that many with this value, so an object can move between them. Absent means it is alone.
   */
  set: "keelson.dev/work-set",
} as const;

/** One field that differs between a manifest and the member's copy. */
export const patchDetail = z.object({
  path: z.string().describe("The field, as a JSON pointer."),
  valueInHub: z.string().optional().describe("Its value in the manifest, if it has one."),
  valueInMember: z.string().optional().describe("Its value on the member, if it has one."),
});
export type PatchDetail = DeepReadonly<z.output<typeof patchDetail>>;

const observation = {
  observationTime: time().describe("When these differences were found."),
  observedInMemberClusterGeneration: z
    .int()
    .optional()
    .describe("The generation of the member's copy at that time."),
};

/** How a placed object has moved away from its manifest. */
export const driftDetails = z.object({
  ...observation,
  firstDriftedObservedTime: time().describe("Since when the object has drifted."),
  observedDrifts: z.array(patchDetail).optional().describe("At most 100 fields."),
});

/** How an object that the fleet does not own differs from its manifest. */
export const diffDetails = z.object({
  ...observation,
  firstDiffedObservedTime: time().describe("Since when the object has differed."),
  observedDiffs: z.array(patchDetail).optional().describe("At most 100 fields."),
});

/** Names one of a Work's manifests. */
export const workResourceIdentifier = z.object({
  ordinal: z.int().describe("Its position among the Work's manifests."),
  group: z.string().optional().describe("Its API group."),
  version: z.string().optional().describe("Its API version."),
  kind: z.string().optional().describe("Its kind."),
  resource: z.string().optional().describe("The plural name of its kind."),
  namespace: z.string().optional().describe("Its namespace, if it has one."),
  name: z.string().optional().describe("Its name."),
});
export type WorkResourceIdentifier = DeepReadonly<z.output<typeof workResourceIdentifier>>;

const manifestCondition = z.object({
  identifier: workResourceIdentifier.describe("The manifest."),
  conditions: conditions().describe("Applied and Available, or DiffReported."),
  driftDetails: driftDetails.optional().describe("Drift that has not been repaired."),
  diffDetails: diffDetails.optional().describe("Differences from an object not taken over."),
});
export type ManifestCondition = DeepReadonly<z.output<typeof manifestCondition>>;

const served = {
  group: "placement.kubernetes-fleet.io",
  version: "v1beta1",
  alsoServed: ["v1"],
  categories: ["fleet", "fleet-placement"],
};

export const Work = defineResource({
  ...served,
  kind: "Work",
  description: "Manifests for one member to apply, and what became of them.",
  spec: z.object({
    workload: z
      .object({ manifests: z.array(embeddedObject()).optional().describe("Whole objects.") })
      .optional()
      .describe("What to apply."),
    applyStrategy: applyStrategy.optional(),
    reportBackStrategy: reportBackStrategy.optional(),
  }),
  status: z.object({
    conditions: conditions().describe(
      "Applied and Available, or DiffReported; Stalled; StatusTrimmed.",
    ),
    manifestConditions: z.array(manifestCondition).describe("The state of each manifest."),
  }),
  columns: { Applied: { condition: "Applied" }, Available: { condition: "Available" } },
});
export type Work = ObjectOf<typeof Work>;

export const AppliedWork = defineResource({
  ...served,
  kind: "AppliedWork",
  scope: "Cluster",
  description: "On a member: the owner of the objects that one Work placed, and the list of them.",
  spec: z.object({
    workName: z.string().describe("The Work's name."),
    workNamespace: z.string().describe("The Work's namespace on the hub."),
  }),
  status: z.object({
    appliedResources: z
      .array(workResourceIdentifier.extend({ uid: z.string().optional().describe("Its uid.") }))
      .describe("Every object that the Work has placed or is about to."),
  }),
});
export type AppliedWork = ObjectOf<typeof AppliedWork>;

/** The reason of `Applied=False`, on a manifest and its Work, when `skip` holds a change back. */
export const HELD_BACK = "ChangesHeldBack";

const NOT_FAILURES = new Set(["PreparingToProcess", "ManifestNotAvailableYet", HELD_BACK]);

/** Whether a manifest's condition is a failure, as opposed to success or something to wait for. */
export function isManifestFailure({ status, reason }: Condition): boolean {
  return status === "False" && !NOT_FAILURES.has(reason);
}

/** The conditions that a member reports for a Work. */
export type WorkConditionType = "Applied" | "Available" | "DiffReported";

/**
 * How far the Work's current generation has come with one condition. `pending`: no report yet.
 * `progressing`: reported, and still starting. `held`: `skip` holds a change back. `untracked`:
 * available as far as anyone can tell.
 */
export function workProgress(
  work: Work,
  type: WorkConditionType,
): "pending" | "progressing" | "held" | "failed" | "untracked" | "done" {
  const condition = currentCondition(work, type);
  if (!condition || condition.status === "Unknown") return "pending";
  if (condition.status === "True") {
    return condition.reason === "WorkNotTrackable" ? "untracked" : "done";
  }
  if (condition.reason === HELD_BACK) return "held";
  if (type !== "Available") return "failed";
  const hasFailed = work.status?.manifestConditions?.some((manifest) =>
    manifest.conditions?.some((item) => item.type === type && isManifestFailure(item)),
  );
  return hasFailed ? "failed" : "progressing";
}
