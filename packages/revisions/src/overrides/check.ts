import { formatSelector, messageOf } from "@keelson/types";
import type { OverrideRule } from "@keelson/types/fleet";
import type { OverrideSpec } from "./targets.ts";

function faultInRule({ clusterSelector, jsonPatchOverrides = [] }: OverrideRule) {
  for (const [position, { op, value }] of jsonPatchOverrides.entries()) {
    if ((op === "remove") === (value === undefined)) continue;
    return `jsonPatchOverrides[${position}]: ${op} ${op === "remove" ? "takes no" : "needs a"} value`;
  }
  try {
    for (const term of clusterSelector?.clusterSelectorTerms ?? [])
      formatSelector(term.labelSelector);
  } catch (error) {
    return `clusterSelector: ${messageOf(error)}`;
  }
}

/** What is wrong with an override that its CRD cannot tell, with the field. */
export function faultInOverride({ policy }: OverrideSpec): string | undefined {
  for (const [position, rule] of policy.overrideRules.entries()) {
    const fault = faultInRule(rule);
    if (fault) return `spec.policy.overrideRules[${position}].${fault}`;
  }
}
