import { ownField, parseJson, stringifyJson, type Json, type StringMap } from "@keelson/types";
import type { OverrideRule } from "@keelson/types/fleet";
import { OverrideError } from "../errors.ts";

/** What overrides know of a member cluster. A MemberCluster's `metadata` is one. */
export type ClusterFacts = { readonly name: string; readonly labels?: StringMap };

const VARIABLE = /\$\{MEMBER-CLUSTER-(?:NAME\}|LABEL-KEY-([^}"]*)(\})?)/g;

// Planning asks for every cluster, and the answer depends on the rule alone.
const keysByRule = new WeakMap<OverrideRule, string[]>();

/** The keys of the cluster labels that a rule's values use. */
export function labelKeysIn(rule: OverrideRule): string[] {
  return keysByRule.getOrInsertComputed(rule, () => {
    const values = stringifyJson(rule.jsonPatchOverrides?.map(({ value }) => value) ?? []);
    return [...values.matchAll(VARIABLE)].flatMap(([, key]) => key ?? []);
  });
}

/** The value with its variables replaced. Throws an `OverrideError` if a label is missing. */
export function substitute(value: Json, { name, labels }: ClusterFacts): Json {
  const text = stringifyJson(value).replace(VARIABLE, (_, key?: string, brace?: string) => {
    if (key !== undefined && !brace)
      throw new OverrideError("a label variable lacks its closing }");
    const replacement = key === undefined ? name : ownField(labels, key);
    if (replacement === undefined) throw new OverrideError(`cluster ${name} has no label ${key}`);
    return JSON.stringify(replacement).slice(1, -1);
  });
  return parseJson(text);
}
