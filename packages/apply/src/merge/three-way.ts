import type { JsonObject } from "@keelson/types";
import type { KindSchema, Sides } from "../schema/schema.ts";
import { asObject } from "../values.ts";
import { listChanges, type Change } from "./changes.ts";
import { ElementBuilder, ObjectElement } from "./element.ts";
import { createItem, type ItemVisitor } from "./item.ts";
import { createPatch, type Patch } from "./patch.ts";
import { dispatcher, valueOf, type StrategyPicker } from "./strategies.ts";

/** How to merge. */
export interface MergeOptions {
  /** Without one, objects merge and lists are replaced, as in a JSON merge patch. */
  readonly schema?: KindSchema | undefined;
  /** Asked for every field that local or recorded has, and for every item of a merged list. */
  readonly strategy?: StrategyPicker | undefined;
  readonly visitor?: ItemVisitor | undefined;
}

/** The outcome of a merge. `merged` shares what it can with the inputs, so do not change it. */
export interface Merge {
  readonly element: ObjectElement;
  readonly merged: JsonObject;
  readonly patch: Patch;
  readonly changes: readonly Change[];
  /** The changes that overwrite what someone else has changed. */
  readonly conflicts: readonly Change[];
  /** Sending the patch would certainly change nothing. */
  readonly isNoop: boolean;
}

const builder = new ElementBuilder();

export function buildTree(sides: Sides<JsonObject>, { schema, visitor = builder }: MergeOptions) {
  const { recorded, local, remote } = sides;
  const root = createItem({ name: "", schema, recorded, local, remote }).createElement(visitor);
  if (root instanceof ObjectElement) return root;
  throw new TypeError("a three-way merge needs objects");
}

/** Merges `local` into `remote`, and deletes what only `recorded` has. No input is changed. */
export function threeWayMerge(
  sides: Sides<JsonObject> & { readonly local: JsonObject },
  options: MergeOptions = {},
): Merge {
  const element = buildTree(sides, options);
  const wanted = asObject(valueOf(dispatcher(options.strategy)(element))) ?? {};
  const changes = listChanges(element, wanted);
  const isNoop = changes.length === 0;
  const merged = (isNoop && sides.remote) || wanted;
  return {
    element,
    merged,
    get patch() {
      return createPatch(element, merged, options.schema?.isStrategic);
    },
    changes,
    conflicts: changes.filter((change) => change.isConflict),
    isNoop,
  };
}
