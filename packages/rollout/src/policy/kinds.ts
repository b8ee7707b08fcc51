import type { DeepReadonly, ObjectOf } from "@keelson/types";
import {
  conditions,
  defineResource,
  labelSelector,
  time,
  withRules,
  z,
} from "@keelson/types/schema";
import { positiveDuration, positiveShare } from "./fields.ts";

/** How many revisions a policy's status remembers. */
export const HISTORY_LIMIT = 20;

/** How many failed clusters a revision's record names. */
export const FAILURE_LIMIT = 10;

/** A resource snapshot with the override snapshots that go with it. */
export const revisionSchema = z.object({
  id: z
    .string()
    .describe("The resource snapshot's index, and a digest of the overrides if there are any."),
  resourceSnapshotName: z.string().describe("The master resource snapshot."),
  clusterResourceOverrideSnapshots: z
    .array(z.string())
    .describe("The snapshots of cluster-scoped overrides."),
  resourceOverrideSnapshots: z
    .array(
      z.object({
        name: z.string().describe("The snapshot's name."),
        namespace: z.string().describe("The snapshot's namespace."),
      }),
    )
    .describe("The snapshots of namespaced overrides."),
});

/** One version of all that a placement places, overrides included. */
export type RevisionRecord = DeepReadonly<z.output<typeof revisionSchema>>;

const maintenanceWindow = z.object({
  schedule: z
    .string()
    .min(1)
    .max(100)
    .describe("When the window opens, as a five-field cron expression."),
  duration: positiveDuration().describe("How long it stays open, such as `4h`."),
  timeZone: z.string().max(64).default("UTC").describe("The IANA time zone of the schedule."),
  clusterSelector: labelSelector()
    .optional()
    .describe("The member clusters that the window is for. All of them by default."),
});

const spec = z.object({
  paused: z.boolean().optional().describe("Changes no further cluster until it is unset."),
  progressDeadlineSeconds: z
    .int()
    .min(1)
    .max(2_592_000)
    .optional()
    .describe(
      "How long an updated cluster may stay unavailable before it counts as failed. 600 if only `failureThreshold` or `autoRollback` is set.",
    ),
  soakSeconds: z
    .int()
    .min(0)
    .max(2_592_000)
    .optional()
    .describe("How long an updated cluster must stay available before it counts as ready."),
  failureThreshold: positiveShare()
    .optional()
    .describe(
      "How many failed clusters halt the rollout: a count or a percentage, 1 by default, and in effect at most `maxUnavailable`.",
    ),
  autoRollback: z
    .boolean()
    .optional()
    .describe("Returns a halted rollout to the last revision that was available everywhere."),
  skipOfflineClusters: z
    .boolean()
    .optional()
    .describe("Goes on without clusters that send no heartbeat. They catch up on return."),
  maintenanceWindows: z
    .array(maintenanceWindow)
    .max(50)
    .optional()
    .describe("A cluster that any window selects is changed only while one of those is open."),
  request: withRules(
    z.object({
      action: z
        .enum(["Undo", "Retry"])
        .describe("`Undo` returns to `to`. `Retry` lifts a halt, a rollback or an undo."),
      revision: z.string().describe("The hub's revision that the request is about."),
      to: revisionSchema.optional().describe("The revision to return to."),
      time: time().describe("When it was made. Each request is carried out once."),
    }),
    { rule: "(self.action == 'Undo') == has(self.to)", message: "only Undo takes, and needs, to" },
  )
    .optional()
    .describe("The last request made by `keelson rollout undo` or `resume`."),
});

const failure = z.object({
  cluster: z.string().describe("The member cluster."),
  message: z.string().describe("What was wrong there."),
});

const attempt = z.object({
  revision: revisionSchema.describe("What the hub held."),
  outcome: z
    .enum(["Progressing", "Available", "Superseded", "Halted", "RolledBack", "Undone"])
    .describe("How its rollout went."),
  startTime: time().describe("When its rollout began."),
  endTime: time().optional().describe("When the outcome was reached."),
  failures: z.array(failure).optional().describe("The first clusters that failed."),
  returnedTo: revisionSchema.optional().describe("What the clusters run in its place."),
});

const status = z.object({
  conditions: conditions().describe("`Accepted` says whether the policy can be followed."),
  placementUID: z.string().describe("The placement that the history belongs to."),
  observedRequestTime: time().describe("The time of the last request that was dealt with."),
  lastAvailable: revisionSchema.describe("The last revision that was available everywhere."),
  history: z.array(attempt).describe("The latest rollouts, newest first."),
});

const definition = {
  group: "keelson.dev",
  version: "v1alpha1",
  spec: spec.prefault({}),
  status,
  columns: {
    Accepted: { condition: "Accepted" },
    Paused: "spec.paused",
    Revision: { jsonPath: ".status.history[0].revision.id", type: "string" },
    Outcome: { jsonPath: ".status.history[0].outcome", type: "string" },
    "Last-Available": "status.lastAvailable.id",
  },
} as const;

/** Guards the rollouts of the ClusterResourcePlacement that has the same name. */
export const ClusterRolloutPolicy = defineResource({
  ...definition,
  kind: "ClusterRolloutPolicy",
  scope: "Cluster",
  description: "Guards the rollouts of the ClusterResourcePlacement that has the same name.",
});

/** Guards the rollouts of the ResourcePlacement that has the same name and namespace. */
export const RolloutPolicy = defineResource({
  ...definition,
  kind: "RolloutPolicy",
  description: "Guards the rollouts of the ResourcePlacement that has the same name and namespace.",
});

/** A rollout policy of either scope. */
export type RolloutPolicy = ObjectOf<typeof RolloutPolicy>;
export type PolicySpec = RolloutPolicy["spec"];
export type PolicyStatus = NonNullable<RolloutPolicy["status"]>;

/** The record of one revision's rollout. */
export type Attempt = DeepReadonly<z.output<typeof attempt>>;
export type Failure = DeepReadonly<z.output<typeof failure>>;
