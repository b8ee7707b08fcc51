import { ownField } from "./json.ts";
import type { StringMap } from "./object.ts";

/** One test on a label. `operator` is `In`, `NotIn`, `Exists` or `DoesNotExist`. */
export type LabelRequirement = {
  readonly key: string;
  readonly operator: string;
  readonly values?: readonly string[];
};

/** Selects the objects that pass every test. An empty selector selects all. */
export type LabelSelector = {
  readonly matchLabels?: StringMap;
  readonly matchExpressions?: readonly LabelRequirement[];
};

/** A selector that Kubernetes would refuse. */
export class SelectorError extends Error {
  override name = "SelectorError";
}

const NAME = "[A-Za-z0-9](?:[-\\w.]{0,61}[A-Za-z0-9])?";
const LABEL_KEY = new RegExp(`^(?:[a-z0-9](?:[-a-z0-9.]{0,251}[a-z0-9])?/)?${NAME}$`);
const LABEL_VALUE = new RegExp(`^(?:${NAME})?$`);

/** Whether Kubernetes accepts this text as a label's key. */
export const isLabelKey = (text: string): boolean => LABEL_KEY.test(text);

/** Whether Kubernetes accepts this text as a label's value. */
export const isLabelValue = (text: string): boolean => LABEL_VALUE.test(text);

function unknownOperator({ key, operator }: LabelRequirement): never {
  throw new SelectorError(
    `the operator "${operator}" on label "${key}" is not In, NotIn, Exists or DoesNotExist`,
  );
}

function holds(requirement: LabelRequirement, labels: StringMap | undefined): boolean {
  const value = ownField(labels, requirement.key);
  const isListed = value !== undefined && (requirement.values?.includes(value) ?? false);
  switch (requirement.operator) {
    case "In":
      return isListed;
    case "NotIn":
      return !isListed;
    case "Exists":
      return value !== undefined;
    case "DoesNotExist":
      return value === undefined;
    default:
      return unknownOperator(requirement);
  }
}

/** Whether the labels pass the selector. Throws a `SelectorError` for an unknown operator. */
export function matchesSelector(selector: LabelSelector, labels: StringMap | undefined): boolean {
  const { matchLabels, matchExpressions = [] } = selector;
  for (const key in matchLabels) if (ownField(labels, key) !== matchLabels[key]) return false;
  return matchExpressions.every((requirement) => holds(requirement, labels));
}

function formatRequirement(requirement: LabelRequirement): string {
  const { key, operator, values = [] } = requirement;
  if (!isLabelKey(key)) throw new SelectorError(`"${key}" is not a valid label key`);
  const invalid = values.find((value) => !isLabelValue(value));
  if (invalid !== undefined) throw new SelectorError(`"${invalid}" is not a valid label value`);
  if (operator === "Exists") return key;
  if (operator === "DoesNotExist") return `!${key}`;
  if (operator !== "In" && operator !== "NotIn") return unknownOperator(requirement);
  if (values.length === 0) throw new SelectorError(`${operator} on label "${key}" needs a value`);
  if (values.length === 1) return `${key}${operator === "In" ? "=" : "!="}${values[0]}`;
  return `${key} ${operator.toLowerCase()} (${values.join(",")})`;
}

/** The selector as a query takes it. Throws a `SelectorError` if it is not valid. */
export function formatSelector({ matchLabels = {}, matchExpressions = [] }: LabelSelector): string {
  const equalities = Object.entries(matchLabels).map(([key, value]) => ({
    key,
    operator: "In",
    values: [value],
  }));
  return [...equalities, ...matchExpressions].map(formatRequirement).join(",");
}

function parseRequirement(term: string): LabelRequirement {
  const set = /^([^\s!=]+)\s+(in|notin)\s*\(([^()]*)\)$/.exec(term);
  if (set) {
    const [, key = "", operator, list = ""] = set;
    const values = list.split(",").map((value) => value.trim());
    return { key, operator: operator === "in" ? "In" : "NotIn", values };
  }
  const equality = /^([^\s!=]+)\s*(==?|!=)\s*(\S*)$/.exec(term);
  if (equality) {
    const [, key = "", operator, value = ""] = equality;
    return { key, operator: operator === "!=" ? "NotIn" : "In", values: [value] };
  }
  return term.startsWith("!")
    ? { key: term.slice(1).trim(), operator: "DoesNotExist" }
    : { key: term, operator: "Exists" };
}

/** Reads a selector as `kubectl -l` takes it: `tier=web,zone in (a,b),!canary`. */
export function parseSelector(text: string): LabelSelector {
  if (text.trim() === "") return {};
  const terms = [""];
  let inSet = false;
  for (const character of text) {
    if (character === "(" || character === ")") inSet = character === "(";
    if (character === "," && !inSet) terms.push("");
    else terms[terms.length - 1] += character;
  }
  const selector = { matchExpressions: terms.map((term) => parseRequirement(term.trim())) };
  formatSelector(selector); // refuses invalid keys and values
  return selector;
}

/** The field selector for the object of this name, whatever characters the name holds. */
export function nameSelector(name: string): string {
  return `metadata.name=${name.replace(/[\\,=]/g, "\\$&")}`;
}
