import { compareBytewise, isJsonObject, type Json } from "@keelson/types";
import { RenderError } from "../errors.ts";
import { nestsBeyond } from "../nesting.ts";
import type { CRDRegistration, FieldVariable, VolumeRule } from "../registration/resource.ts";

// Both are far beyond what a pod can hold. They stop a long key with many fields below it from
// multiplying into gigabytes of names.
const MAX_DEPTH = 100;
const MAX_PATH_CHARACTERS = 4 * 1024 * 1024;

/** Everything that a registration says about one path. */
export interface FieldRule {
  skip?: boolean;
  volume?: VolumeRule;
  variable?: FieldVariable;
}

/** A field that gives a variable or a volume. */
export interface Field {
  readonly path: string;
  /** The keys that lead to it from `spec`. */
  readonly keys: readonly string[];
  /** Absent where the rule's default applies. */
  readonly value?: Json;
  readonly rule?: FieldRule;
}

/** The registration's `fromSpec` rules by path. */
export function rulesOf({ spec }: CRDRegistration): ReadonlyMap<string, FieldRule> {
  const {
    skip = [],
    toEnv = [],
    toVolume = [],
  } = spec.workload.parameterConfiguration?.fromSpec ?? {};
  const rules = new Map<string, FieldRule>();
  const add = (written: string, rule: FieldRule) => {
    const path = written.replace(/^[$.]+/, "");
    rules.set(path, { ...rules.get(path), ...rule });
  };
  for (const { path } of skip) add(path, { skip: true });
  for (const volume of toVolume) add(volume.path, { volume });
  for (const variable of toEnv) {
    const value = variable.default?.value ?? variable.defaultValue;
    const fallback = { ...variable.default, value };
    const hasDefault = (value ?? fallback.configMap ?? fallback.secret) !== undefined;
    add(variable.path, { variable: { ...variable, default: hasDefault ? fallback : undefined } });
  }
  return new Map([...rules].sort(([a], [b]) => compareBytewise(a, b)));
}

function consumes({ volume, variable }: FieldRule = {}): boolean {
  const { configMapPath, secretPath, builtInFunc } = variable?.valueFrom ?? {};
  return Boolean(volume ?? configMapPath ?? secretPath ?? builtInFunc);
}

/** The fields of `spec` that give something, and the defaults that apply, in path order. */
export function fieldsToRender(spec: Json, rules: ReadonlyMap<string, FieldRule>): Field[] {
  for (const [key, value] of isJsonObject(spec) ? Object.entries(spec) : []) {
    if (nestsBeyond(MAX_DEPTH - 1, value)) {
      throw new RenderError(`spec.${key} is nested more than ${MAX_DEPTH} levels deep`);
    }
  }
  const fields: Field[] = [];
  const present = new Set<string>();
  const consumed: string[] = [];
  let pathCharacters = 0;

  function visit(path: string, keys: string[], value: Json | undefined, underSkip: boolean) {
    if (value === undefined || value === null) return;
    pathCharacters += path.length;
    if (pathCharacters > MAX_PATH_CHARACTERS) {
      throw new RenderError("spec is too large: the paths of its fields add up to more than 4 MiB");
    }
    const rule = rules.get(path);
    if (rule) present.add(path);
    const isSkipped = rule ? rule.skip : underSkip;
    if (!isSkipped && consumes(rule)) {
      consumed.push(path);
      fields.push({ path, keys, value, rule });
      return;
    }
    const givesVariable = !isJsonObject(value) || rule?.variable?.name || rule?.variable?.default;
    if (!isSkipped && givesVariable) fields.push({ path, keys, value, rule });
    if (!isJsonObject(value)) return;
    for (const [key, child] of Object.entries(value)) {
      visit(`${path}.${key}`, [...keys, key], child, underSkip || Boolean(rule?.skip));
    }
  }
  visit("spec", [], spec, false);

  for (const [path, rule] of rules) {
    if (!rule.variable?.default || rule.skip || present.has(path)) continue;
    if (consumed.some((parent) => path.startsWith(`${parent}.`))) continue;
    consumed.push(path);
    fields.push({ path, keys: path.split(".").slice(1), rule });
  }
  return fields.sort((a, b) => compareBytewise(a.path, b.path));
}

/** The value at a dotted path, whose keys may hold dots themselves. */
export function valueAt(parent: unknown, path: string): Json | undefined {
  if (!isJsonObject(parent)) return undefined;
  for (const [key, value] of Object.entries(parent)) {
    if (key === path) return value;
    const found = path.startsWith(`${key}.`)
      ? valueAt(value, path.slice(key.length + 1))
      : undefined;
    if (found !== undefined) return found;
  }
  return undefined;
}
