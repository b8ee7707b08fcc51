import type { DeepReadonly } from "@keelson/types";
import { placementGroup } from "@keelson/types/fleet";
import { defineResource, labelSelector, listMap, withRules, z } from "@keelson/types/schema";
import { positiveDuration, positiveShare } from "../policy/fields.ts";

/** The kinds of task that a stage can wait for. */
export const taskType = z
  .enum(["TimedWait", "Approval"])
  .describe("Waits for some time, or for a person.");

const task = withRules(
  z.object({
    type: taskType,
    waitTime: positiveDuration()
      .optional()
      .describe("How long a TimedWait lasts after the stage's last cluster, such as `1h30m`."),
  }),
  {
    rule: "(self.type == 'TimedWait') == has(self.waitTime)",
    message: "TimedWait needs waitTime, and Approval takes none",
  },
);

const stage = z.object({
  name: z
    .string()
    .max(63)
    .regex(/^[a-z0-9]+$/)
    .describe("The stage's name."),
  labelSelector: labelSelector()
    .optional()
    .describe("The stage's clusters: none if absent, all if empty."),
  sortingLabelKey: z
    .string()
    .optional()
    .describe("An integer label that orders the clusters. Otherwise they go by name."),
  maxConcurrency: positiveShare()
    .default(1)
    .describe("How many clusters update at once. A percentage of the stage rounds down."),
  beforeStageTasks: withRules(z.array(task).max(1), {
    rule: "self.all(task, task.type == 'Approval')",
    message: "only Approval can come before a stage",
  })
    .optional()
    .describe("An approval that the stage waits for."),
  afterStageTasks: listMap(task, "type")
    .max(2)
    .optional()
    .describe("An approval, a wait or both, before the next stage."),
});

/** The schema of a strategy's spec. */
export const strategySpec = z.object({
  stages: listMap(stage, "name").max(31).describe("The stages, in order."),
});

/** One stage of a strategy. */
export type Stage = DeepReadonly<z.output<typeof stage>>;

const strategy = {
  ...placementGroup,
  description: "Sorts member clusters into the stages of an update run.",
  spec: strategySpec,
};

/** The stages for runs of ClusterResourcePlacements. */
export const ClusterStagedUpdateStrategy = defineResource({
  ...strategy,
  kind: "ClusterStagedUpdateStrategy",
  scope: "Cluster",
  shortNames: ["csus"],
  alsoServed: ["v1", "v1alpha1"],
});

/** The stages for runs of ResourcePlacements. */
export const StagedUpdateStrategy = defineResource({
  ...strategy,
  kind: "StagedUpdateStrategy",
  shortNames: ["sus"],
  alsoServed: ["v1"],
});
