import type { DeepReadonly } from "../json.ts";
import { withRules, z } from "../schema/index.ts";

/** How a member applies a placement's objects. Placements, bindings and Work share it. */
export const applyStrategy = withRules(
  z.object({
    type: z
      .enum(["ClientSideApply", "ServerSideApply", "ReportDiff"])
      .default("ClientSideApply")
      .describe("A three-way patch, server-side apply, or a report that changes nothing."),
    comparisonOption: z
      .enum(["PartialComparison", "FullComparison"])
      .default("PartialComparison")
      .describe("Whether fields that only the member's copy has count as differences."),
    whenToApply: z
      .enum(["Always", "IfNotDrifted"])
      .default("Always")
      .describe("IfNotDrifted reports drift instead of repairing it, until the manifest changes."),
    whenToTakeOver: z
      .enum(["Always", "IfNoDiff", "Never"])
      .default("Always")
      .describe("Whether to adopt an object that the member already has."),
    allowCoOwnership: z
      .boolean()
      .optional()
      .describe("Whether a placed object may have other owners on the member."),
    serverSideApplyConfig: z
      .object({
        force: z.boolean().optional().describe("Take fields from other field managers."),
      })
      .optional()
      .describe("Options of ServerSideApply."),
  }),
  {
    rule: "!has(self.serverSideApplyConfig) || self.type == 'ServerSideApply'",
    message: "serverSideApplyConfig needs type ServerSideApply",
  },
).describe("How members apply the objects.");

/** An apply strategy with its defaults filled in. */
export type ApplyStrategy = DeepReadonly<z.output<typeof applyStrategy>>;

/** The strategy of a placement that names none. */
export const DEFAULT_APPLY_STRATEGY: ApplyStrategy = applyStrategy.parse({});

/** Whether members copy objects' status to the hub. Only `Disabled` is accepted. */
export const reportBackStrategy = withRules(
  z.object({
    type: z.enum(["Disabled", "Mirror"]).default("Disabled").describe("Must be Disabled."),
    destination: z
      .enum(["OriginalResource", "WorkAPI"])
      .optional()
      .describe("Has a meaning only with Mirror."),
  }),
  {
    rule: "self.type == 'Disabled'",
    message: "Keelson does not mirror the status of placed objects: use type Disabled",
  },
).describe("Whether members copy the status of placed objects to the hub.");
