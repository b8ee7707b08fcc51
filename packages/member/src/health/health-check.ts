import type { ObjectOf } from "@keelson/types";
import { conditions, defineResource, z } from "@keelson/types/schema";

const expression = z.string().min(1).max(2048);

/** Rules, kept on the hub, that say when placed objects of one kind are available. */
export const HealthCheck = defineResource({
  group: "keelson.dev",
  version: "v1alpha1",
  kind: "HealthCheck",
  scope: "Cluster",
  description: "Says when placed objects of one kind are available, on every member.",
  spec: z.object({
    group: z.string().max(253).describe("The kind's API group. The core group is empty."),
    kind: z.string().min(1).max(63).describe("The kind whose built-in rule this replaces."),
    available: expression.describe("CEL that is true once the object, `self`, is available."),
    failed: expression.optional().describe("CEL that is true when waiting will not help."),
  }),
  status: z.object({
    conditions: conditions().describe(
      "Ready: the rules compile, and members have been given them.",
    ),
  }),
  columns: { Group: "spec.group", Kind: "spec.kind", Ready: { condition: "Ready" } },
});
export type HealthCheck = ObjectOf<typeof HealthCheck>;

/** A HealthCheck as a member gets it. */
export type HealthRule = HealthCheck["spec"] & { readonly name: string };

/** Carries the rules on each InternalMemberCluster, since an agent can read only its namespace. */
export const HEALTH_RULES_ANNOTATION = "keelson.dev/health-checks";
