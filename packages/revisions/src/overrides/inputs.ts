import { keyOf, matchesSelector, ownField, type StringMap } from "@keelson/types";
import type { AnyOverrideSnapshot, OverrideRule } from "@keelson/types/fleet";
import { labelKeysIn } from "./variables.ts";

/** All that a cluster's labels decide about its overrides. */
export type OverrideInputs = {
  /** The positions of the matching rules, by override snapshot. */
  readonly rules: { readonly [snapshot: string]: readonly number[] };
  /** The labels that those rules use as variables. */
  readonly labels: StringMap;
};

function matchesCluster({ clusterSelector }: OverrideRule, labels: StringMap | undefined): boolean {
  if (!clusterSelector) return false;
  const { clusterSelectorTerms: terms = [] } = clusterSelector;
  return terms.length === 0 || terms.some((term) => matchesSelector(term.labelSelector, labels));
}

/** Which rules match a cluster with these labels, and the values of their variables. */
export function overrideInputsFor(
  overrides: readonly AnyOverrideSnapshot[],
  labels: StringMap | undefined,
): OverrideInputs {
  const rules = new Map<string, number[]>();
  const used = new Map<string, string>();
  for (const { metadata, spec } of overrides) {
    const matching: number[] = [];
    for (const [position, rule] of spec.overrideSpec.policy.overrideRules.entries()) {
      if (!matchesCluster(rule, labels)) continue;
      matching.push(position);
      for (const key of labelKeysIn(rule)) {
        const value = ownField(labels, key);
        if (value !== undefined) used.set(key, value);
      }
    }
    if (matching.length > 0) rules.set(keyOf(metadata), matching);
  }
  return { rules: Object.fromEntries(rules), labels: Object.fromEntries(used) };
}
