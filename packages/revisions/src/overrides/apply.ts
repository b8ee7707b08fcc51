import { describeObject, jsonEqual, keyOf, ownField, type Unstructured } from "@keelson/types";
import type { AnyOverrideSnapshot, OverrideRule } from "@keelson/types/fleet";
import { applyPatch, type Operation } from "rfc6902";
import { OverrideError } from "../errors.ts";
import { faultInOverride } from "./check.ts";
import { describeOverride } from "./history.ts";
import type { OverrideInputs } from "./inputs.ts";
import { selectedKeys, targetKeysOf } from "./targets.ts";
import { substitute, type ClusterFacts } from "./variables.ts";

type Patch = NonNullable<OverrideRule["jsonPatchOverrides"]>[number];

const MAX_OVERRIDES_PER_SCOPE = 100;

function patchInPlace(draft: Unstructured, { op, path, value }: Patch, cluster: ClusterFacts) {
  const operation = { op, path, value: value === undefined ? value : substitute(value, cluster) };
  try {
    if (!applyPatch(draft, [operation as Operation])[0]) return;
  } catch {
    // The path leads into a scalar. The error quotes it, and it may be a Secret's.
  }
  throw new OverrideError(`${op === "add" ? "the parent of " : ""}${path} does not exist`);
}

function fixedFieldsOf({ apiVersion, kind, metadata, status }: Unstructured) {
  const fixedMetadata = { ...metadata, labels: undefined, annotations: undefined };
  return { apiVersion, kind, metadata: fixedMetadata, status };
}

function applyRule(object: Unstructured, rule: OverrideRule, cluster: ClusterFacts): Unstructured {
  const draft = structuredClone(object);
  for (const patch of rule.jsonPatchOverrides ?? []) patchInPlace(draft, patch, cluster);
  // The CRD checks the paths, but this is what keeps an object in its namespace.
  if (!jsonEqual(fixedFieldsOf(object), fixedFieldsOf(draft))) {
    throw new OverrideError("of metadata, only labels and annotations can be overridden");
  }
  return draft;
}

function indexByTarget(overrides: readonly AnyOverrideSnapshot[]): Map<string, number[]> {
  for (const [namespace, group] of Map.groupBy(overrides, ({ metadata }) => metadata.namespace)) {
    if (group.length <= MAX_OVERRIDES_PER_SCOPE) continue;
    const kind = namespace ? `ResourceOverrides of ${namespace}` : "ClusterResourceOverrides";
    throw new OverrideError(
      `${group.length} ${kind} apply; the limit is ${MAX_OVERRIDES_PER_SCOPE}`,
    );
  }
  const index = new Map<string, number[]>();
  for (const [position, override] of overrides.entries()) {
    const { overrideSpec } = override.spec;
    const fault = faultInOverride(overrideSpec);
    if (fault) throw new OverrideError(`${describeOverride(override)}: ${fault}`);
    for (const key of selectedKeys(overrideSpec, override.metadata.namespace)) {
      index.getOrInsert(key, []).push(position);
    }
  }
  return index;
}

/**
 * A function that gives an object as one cluster gets it, or `undefined` if a rule leaves it out.
 * Both throw an `OverrideError`. `overrides` are in the order of application.
 */
export function overriderFor(
  overrides: readonly AnyOverrideSnapshot[],
  clusterName: string,
  inputs: OverrideInputs,
): (object: Unstructured) => Unstructured | undefined {
  const cluster = { name: clusterName, labels: inputs.labels };
  const rulesOf = ({ metadata }: AnyOverrideSnapshot) => ownField(inputs.rules, keyOf(metadata));
  const applicable = overrides.filter(rulesOf);
  const byTarget = indexByTarget(applicable);

  return (original) => {
    const selecting = targetKeysOf(original)
      .flatMap((key) => byTarget.get(key) ?? [])
      .sort((a, b) => a - b)
      .flatMap((position) => applicable[position] ?? []);
    let object = original;
    for (const [position, override] of selecting.entries()) {
      const previous = selecting[position - 1];
      if (previous?.kind === override.kind) {
        throw new OverrideError(
          `${describeOverride(previous)} and ${describeOverride(override)} both select ${describeObject(object)}: merge their rules into one`,
        );
      }
      const matching = rulesOf(override);
      for (const [at, rule] of override.spec.overrideSpec.policy.overrideRules.entries()) {
        if (!matching?.includes(at)) continue;
        if (rule.overrideType === "Delete") return undefined;
        try {
          object = applyRule(object, rule, cluster);
        } catch (error) {
          if (!(error instanceof OverrideError)) throw error;
          throw new OverrideError(
            `${describeOverride(override)}: spec.policy.overrideRules[${at}] on ${describeObject(object)}: ${error.message}`,
          );
        }
      }
    }
    return object;
  };
}
