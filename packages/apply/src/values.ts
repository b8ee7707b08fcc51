import { isJsonObject, type Json, type JsonObject } from "@keelson/types";

/** An object under construction. */
export type Fields = { [name: string]: Json | undefined };

export const isList = (value: unknown): value is readonly Json[] => Array.isArray(value);

export const asObject = (value: unknown): JsonObject | undefined =>
  isJsonObject(value) ? value : undefined;

export const asList = (value: unknown): readonly Json[] | undefined =>
  isList(value) ? value : undefined;

/** Sets a field, or removes it if the value is `undefined`. `__proto__` is a name like any other. */
export function setField(object: Fields, name: string, value: Json | undefined): void {
  if (value === undefined) delete object[name];
  else if (name !== "__proto__") object[name] = value;
  else {
    const open = { enumerable: true, writable: true, configurable: true };
    Object.defineProperty(object, name, { value, ...open });
  }
}

/** The names of the fields that either object has. */
export function namesIn(first: JsonObject, second: JsonObject): string[] {
  const names = Object.keys(first);
  for (const name in second) if (!Object.hasOwn(first, name)) names.push(name);
  return names;
}

/** The object with `change` applied to each value: the same object if nothing changed. */
export function mapFields(
  object: JsonObject,
  change: (value: Json, name: string) => Json | undefined,
): JsonObject {
  let copy: Fields | undefined;
  for (const name in object) {
    const value = object[name];
    const changed = value === undefined ? value : change(value, name);
    if (changed !== value) setField((copy ??= { ...object }), name, changed);
  }
  return copy ?? object;
}

/** The object less some fields: the same object if it has none of them. */
export function omit(object: JsonObject, names: readonly string[]): JsonObject {
  return mapFields(object, (value, name) => (names.includes(name) ? undefined : value));
}

/** The value without the fields that are `null`, at any depth. */
export function withoutNulls(value: Json): Json {
  if (isList(value)) return value.map(withoutNulls);
  if (!isJsonObject(value)) return value;
  return mapFields(value, (field) => (field === null ? undefined : withoutNulls(field)));
}
