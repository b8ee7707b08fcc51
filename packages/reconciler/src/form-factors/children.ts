import type { StrategyPicker } from "@keelson/apply";
import type { SourceOptions } from "@keelson/runtime";
import {
  fieldAt,
  isJsonObject,
  matchesSelector,
  type JsonObject,
  type KubeObject,
  type Resource,
  type Unstructured,
} from "@keelson/types";
import type { WorkloadObject } from "../object.ts";

/** The manager of every field that Keelson writes to a child. */
export const FIELD_MANAGER = "keelson";

/** An instance's children, by the keys that hooks know them by. */
export type Children = { readonly [key: string]: Unstructured };

/** A kind of child, and how to share such an object with others. */
export interface ChildKind<T extends KubeObject = KubeObject> {
  readonly resource: Resource<T, unknown>;
  /** What the cache keeps of it. */
  readonly source?: Pick<SourceOptions<T>, "managedFields" | "transform">;
  /** Merges chosen fields differently from what its schema says. */
  readonly strategy?: StrategyPicker;
  /** Of an object that Keelson has never applied: the fields to treat as its own earlier work. */
  adoptedFields?(live: T): JsonObject;
  /** The fields of `spec` that someone else has taken over. */
  yieldedFields?(live: T): readonly string[];
}

/** Whether an object that has no controller is recognisably this instance's. */
export function isAdoptable(live: KubeObject, object: WorkloadObject): boolean {
  return matchesSelector({ matchLabels: object.selectorLabels() }, live.metadata.labels);
}

function withoutSpecFields<T extends object | undefined>(object: T, names: readonly string[]): T {
  const spec = fieldAt(object, ["spec"]);
  if (names.length === 0 || !isJsonObject(spec)) return object;
  const kept = Object.entries(spec).filter(([name]) => !names.includes(name));
  return { ...object, spec: Object.fromEntries(kept) };
}

/**
 * What to apply over `live`, and how to read its record of the last apply. A yielded field is in
 * neither, so that the merge does not set it and does not remove it.
 */
export function mergeInputs(kind: ChildKind, desired: Unstructured, live: KubeObject | undefined) {
  const yielded = (live && kind.yieldedFields?.(live)) ?? [];
  return {
    manifest: withoutSpecFields(desired, yielded),
    strategy: kind.strategy,
    lastApplied: (record: JsonObject | undefined, current: KubeObject) =>
      withoutSpecFields(record ?? kind.adoptedFields?.(current), yielded),
  };
}
