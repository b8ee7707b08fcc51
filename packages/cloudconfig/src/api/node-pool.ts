import type { ObjectOf } from "@keelson/types";
import { defineResource, immutable, z } from "@keelson/types/schema";
import { dnsLabel, labelKey, labelValue } from "./fields.ts";
import { machineFields, statusFields } from "./machine.ts";

const taint = z.strictObject({
  key: labelKey.describe("The taint's key."),
  value: labelValue.optional().describe("Its value."),
  effect: z.enum(["NoSchedule", "PreferNoSchedule", "NoExecute"]).describe("Its effect."),
});

/** Workers that share one config. */
export const NodePool = defineResource({
  group: "keelson.dev",
  version: "v1alpha1",
  kind: "NodePool",
  description: "Workers of a NodeCluster that share one Ignition config.",
  categories: ["keelson"],
  spec: z.strictObject({
    cluster: immutable(dnsLabel.describe("The NodeCluster, in the same namespace.")),
    ...machineFields,
    taints: z
      .array(taint)
      .max(100)
      .refine(
        (taints) => new Set(taints.map((t) => `${t.key}:${t.effect}`)).size === taints.length,
        "repeats a key with the same effect",
      )
      .optional()
      .describe("Taints of each Node."),
  }),
  status: z.object(statusFields),
  columns: {
    Cluster: "spec.cluster",
    Ready: { condition: "Ready" },
    Reason: { condition: "Ready", field: "reason" },
    Fingerprint: { jsonPath: ".status.configs[0].fingerprint", type: "string" },
  },
});
export type NodePool = ObjectOf<typeof NodePool>;
