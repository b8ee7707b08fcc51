import type { Json, JsonObject } from "@keelson/types";

/** The three values of one field. `undefined` is absent, which is not the same as `null`. */
export interface Sides<T = Json> {
  /** In the manifest that was applied last. */
  readonly recorded?: T | undefined;
  /** In the new manifest. */
  readonly local?: T | undefined;
  /** In the live object. */
  readonly remote?: T | undefined;
}

/** The names of the built-in strategies. */
export type StrategyName = "merge" | "replace" | "retainKeys";

/** What a merge needs to know of a field: a small part of its OpenAPI schema. */
export interface Schema {
  /** An object's named fields. */
  readonly fields?: ReadonlyMap<string, Schema>;
  /** A map's values, or a list's items. */
  readonly values?: Schema;
  /** By default objects merge, and everything else is replaced. */
  readonly strategy?: StrategyName;
  /** The field that pairs a merged list's items, as long as it is unique. */
  readonly mergeKey?: string;
  /** The fields that together identify an item. A merged list with no keys at all is a set. */
  readonly listKeys?: readonly string[];
  /** What the server stores when the field is absent. */
  readonly default?: Json;
  /** The server rewrites the text. A `resource` is a quantity that it rounds up to thousandths. */
  readonly format?: "quantity" | "resource" | "encoded";
  /** What the server does with `""`, `0`, `false`, `[]` or `{}`. It keeps them by default. */
  readonly zero?: "omitted" | "unknown";
  /** The server may have a default for the field that its schema does not state. */
  readonly mayBeDefaulted?: boolean;
  /** The server copies the field from another, so a change of it is not worth a mention. */
  readonly isAlias?: boolean;
  /** The fields that cannot stay beside what local sets, whoever set them. */
  readonly displaces?: (sides: Sides<JsonObject>) => readonly string[];
}

/** The schema of a whole object. */
export interface KindSchema extends Schema {
  /** Whether the server takes strategic merge patches, which it does not for custom resources. */
  readonly isStrategic?: boolean;
  /** Whether `status` is a subresource, so that applying it has no effect. */
  readonly hasStatus?: boolean;
}

/** The schema of one field of an object. */
export function fieldSchema(schema: Schema | undefined, name: string): Schema | undefined {
  return schema?.fields?.get(name) ?? schema?.values;
}

const omittedWhenEmpty: Schema = { zero: "omitted" };

/** `metadata` behaves alike in every kind, whatever a CRD says of it. */
export const metadataSchema: Schema = {
  fields: new Map<string, Schema>([
    ["generateName", omittedWhenEmpty],
    ["labels", omittedWhenEmpty],
    ["annotations", omittedWhenEmpty],
    ["finalizers", { zero: "omitted", strategy: "merge" }],
    ["ownerReferences", { zero: "omitted", strategy: "merge", mergeKey: "uid" }],
  ]),
};

/** For a kind of which nothing is known but that it has `metadata`. */
export const unknownKindSchema: KindSchema = { fields: new Map([["metadata", metadataSchema]]) };
