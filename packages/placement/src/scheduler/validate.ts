import {
  formatSelector,
  isLabelKey,
  isLabelValue,
  jsonEqual,
  SelectorError,
  type LabelSelector,
} from "@keelson/types";
import type { ClusterSelectorTerm, SchedulingPolicy } from "@keelson/types/fleet";
import { preferences } from "./affinity.ts";
import { requiredTerms } from "./filter.ts";
import {
  boundOf,
  parseResourceProperty,
  RESOURCE_PROPERTY_PREFIX,
  satisfies,
  type PropertyRequirement,
} from "./properties.ts";

type Problems = Generator<string, void, void>;

function* selectorProblems(selector: LabelSelector, path: string): Problems {
  try {
    formatSelector(selector);
  } catch (error) {
    if (!(error instanceof SelectorError)) throw error;
    yield `${path}: ${error.message}`;
  }
}

function* propertyNameProblems(name: string, path: string): Problems {
  if (name.startsWith(RESOURCE_PROPERTY_PREFIX) && !parseResourceProperty(name)) {
    yield `${path}.name: "${name}" must end in total-, allocatable- or available- and a resource`;
  }
}

/** If any value passes every test, then one at or next to one of their bounds does. */
function isSatisfiable(requirements: readonly PropertyRequirement[]): boolean {
  return requirements
    .flatMap((requirement) => boundOf(requirement) ?? [])
    .flatMap((bound) => [bound - 1n, bound, bound + 1n])
    .some((value) => requirements.every((requirement) => satisfies(value, requirement)));
}

const MAX_PROPERTY_EXPRESSIONS = 100;

function* termProblems(term: ClusterSelectorTerm, path: string): Problems {
  yield* selectorProblems(term.labelSelector ?? {}, `${path}.labelSelector`);
  yield* propertyNameProblems(term.propertySorter?.name ?? "", `${path}.propertySorter`);
  const requirements = term.propertySelector?.matchExpressions ?? [];
  const list = `${path}.propertySelector.matchExpressions`;
  if (requirements.length > MAX_PROPERTY_EXPRESSIONS) {
    yield `${list}: there can be at most ${MAX_PROPERTY_EXPRESSIONS}`;
  }
  for (const [index, requirement] of requirements.entries()) {
    yield* propertyNameProblems(requirement.name, `${list}[${index}]`);
    if (boundOf(requirement) === undefined) {
      yield `${list}[${index}].values: "${requirement.values[0]}" is not a quantity`;
    }
  }
  for (const [name, group] of Map.groupBy(requirements, (requirement) => requirement.name)) {
    if (!isSatisfiable(group)) yield `${list}: no value of ${name} can pass all of them`;
  }
}

function* problems(policy: SchedulingPolicy): Problems {
  const affinity = "spec.policy.affinity.clusterAffinity";
  for (const [index, term] of requiredTerms(policy).entries()) {
    const terms = `${affinity}.requiredDuringSchedulingIgnoredDuringExecution.clusterSelectorTerms`;
    yield* termProblems(term, `${terms}[${index}]`);
  }
  for (const [index, { preference }] of preferences(policy).entries()) {
    const list = `${affinity}.preferredDuringSchedulingIgnoredDuringExecution`;
    yield* termProblems(preference, `${list}[${index}].preference`);
  }
  const { tolerations = [] } = policy;
  for (const [index, toleration] of tolerations.entries()) {
    const { key, value = "" } = toleration;
    const path = `spec.policy.tolerations[${index}]`;
    if (key && !isLabelKey(key)) yield `${path}.key: "${key}" is not a valid label key`;
    if (!isLabelValue(value)) yield `${path}.value: "${value}" is not a valid label value`;
    if (tolerations.findIndex((other) => jsonEqual(other, toleration)) < index) {
      yield `${path}: it repeats an earlier toleration`;
    }
  }
}

/** The first fault of a policy that its CRD cannot refuse, with the field that has it. */
export function policyProblem(policy: SchedulingPolicy | undefined): string | undefined {
  return (policy && problems(policy).next().value) || undefined;
}
