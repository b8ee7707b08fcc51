import { canonicalJson, ownField, type Json } from "@keelson/types";
import type { Schema } from "../schema/schema.ts";
import { asObject } from "../values.ts";

/** A list's items in order, each under a name such as `name=web` that no other item has. */
export type NamedItems = ReadonlyMap<string, Json>;

// Words go unquoted. They cannot be mistaken for the JSON of anything else.
const WORD = /^(?!true$|false$|null$)[A-Za-z_/][-\w./]*$/;

const label = (value: Json | undefined) =>
  typeof value === "string" && WORD.test(value) ? value : canonicalJson(value ?? null);

function nameOf(item: Json, keys: readonly string[], schema: Schema | undefined): string {
  if (keys.length === 0) return label(item);
  let name = "";
  for (const key of keys) {
    const value = ownField(asObject(item), key) || zeroOrDefault(item, key, schema);
    name += `${name && ","}${key}=${label(value)}`;
  }
  return name;
}

// The server treats an empty key of a built-in type, such as `protocol: ""`, as not set.
function zeroOrDefault(item: Json, key: string, schema: Schema | undefined): Json | undefined {
  const field = schema?.fields?.get(key);
  const value = ownField(asObject(item), key);
  return field?.mayBeDefaulted ? (field.default ?? value) : (value ?? field?.default);
}

/** Names items by these keys, or by their whole value. Repeats are numbered: `name=A#2`. */
export function nameItems(
  list: readonly Json[] = [],
  keys: readonly string[],
  itemSchema: Schema | undefined,
): { items: NamedItems; hasRepeats: boolean } {
  const items = new Map<string, Json>();
  let repeats: Map<string, number> | undefined;
  for (const item of list) {
    const name = nameOf(item, keys, itemSchema);
    if (items.has(name)) {
      const count = (repeats?.get(name) ?? 1) + 1;
      (repeats ??= new Map()).set(name, count);
      items.set(`${name}#${count}`, item);
    } else items.set(name, item);
  }
  return { items, hasRepeats: repeats !== undefined };
}

/** Whether the items that two lists share stand in another order. */
export function isReordered(first: NamedItems, second: NamedItems): boolean {
  const shared = second.keys().filter((name) => first.has(name));
  return first.keys().some((name) => second.has(name) && shared.next().value !== name);
}
