/** A JSON value. Integers beyond 2^53 are `bigint`, so that they keep every digit. */
export type Json = null | boolean | number | bigint | string | readonly Json[] | JsonObject;

/** A JSON object. A field that is `undefined` counts as absent. */
export type JsonObject = { readonly [key: string]: Json | undefined };

/** `T` with every level read-only. */
export type DeepReadonly<T> = Json extends T
  ? T
  : T extends object
    ? { readonly [K in keyof T]: DeepReadonly<T[K]> }
    : T;

// Sixteen digits that start a value. With the first ones spelled out, V8 skips ahead as it searches.
const LONG_NUMBER = /\d\d\d\d\d\d\d\d\d{8}(?<=(?:^|[:,[])\s*-?\d{16})/;
const STRINGS = /"[^"\\]*(?:\\.[^"\\]*)*"?/gs;

/** The value of a decimal integer as Kubernetes reads it: exact within int64, rounded beyond. */
export function exactInteger(value: bigint): number | bigint {
  const rounded = Number(value);
  return Number.isSafeInteger(rounded) || BigInt.asIntN(64, value) !== value ? rounded : value;
}

function reviveInteger(_key: string, value: unknown, { source = "" }: { source?: string }) {
  return typeof value === "number" && !Number.isSafeInteger(value) && /^-?\d+$/.test(source)
    ? exactInteger(BigInt(source))
    : value;
}

/** `JSON.parse` that keeps every digit of 64-bit integers. */
export function parseJson(text: string): Json {
  // A reviver is many times slower, so it runs only where it can matter.
  const hasLongNumber = LONG_NUMBER.test(text) && LONG_NUMBER.test(text.replace(STRINGS, '""'));
  return JSON.parse(text, hasLongNumber ? reviveInteger : undefined) as Json;
}

/** `JSON.stringify` that writes a `bigint` as a number. */
export function stringifyJson(value: unknown, indent?: number): string {
  try {
    return JSON.stringify(value, undefined, indent);
  } catch {
    const replace = (_key: string, item: unknown) =>
      typeof item === "bigint" ? JSON.rawJSON(String(item)) : item;
    return JSON.stringify(value, replace, indent);
  }
}

/** Whether `value` is an object, as opposed to an array, `null` or a scalar. */
export function isJsonObject(value: unknown): value is JsonObject {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

/** Orders strings by their UTF-8 bytes, as Go does. JavaScript's own order differs above U+D7FF. */
export function compareBytewise(a: string, b: string): number {
  let index = 0;
  while (index < a.length && a.charCodeAt(index) === b.charCodeAt(index)) index++;
  return (a.codePointAt(index) ?? -1) - (b.codePointAt(index) ?? -1);
}

function sortedJson(value: unknown): string {
  if (Array.isArray(value)) return `[${value.map((item) => sortedJson(item ?? null)).join(",")}]`;
  if (!isJsonObject(value)) return typeof value === "bigint" ? `${value}` : JSON.stringify(value);
  const fields = Object.keys(value)
    .filter((key) => value[key] !== undefined)
    .sort(compareBytewise)
    .map((key) => `${JSON.stringify(key)}:${sortedJson(value[key])}`);
  return `{${fields.join(",")}}`;
}

/** Compact JSON exactly as Go writes it: keys in byte order, and HTML characters escaped. */
export function canonicalJson(value: unknown): string {
  return sortedJson(value).replace(
    /[<>&\u2028\u2029]/g,
    (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`,
  );
}

/** An object's own field, so that names such as `__proto__` and `constructor` are plain data. */
export function ownField<V>(
  object: { readonly [key: string]: V } | undefined,
  key: string,
): V | undefined {
  return object && Object.hasOwn(object, key) ? object[key] : undefined;
}

/** The value at a path of field names, or `undefined` where the path leaves the objects. */
export function fieldAt(value: unknown, path: readonly string[]): Json | undefined {
  let current = value;
  for (const key of path) current = isJsonObject(current) ? ownField(current, key) : undefined;
  return current as Json | undefined;
}

/** Whether two values would be the same JSON, whatever the order of their keys. */
export function jsonEqual(a: unknown, b: unknown): boolean {
  if (a === b) return true;
  if (Array.isArray(a)) {
    return (
      Array.isArray(b) && a.length === b.length && a.every((item, at) => jsonEqual(item, b[at]))
    );
  }
  if (!isJsonObject(a) || !isJsonObject(b)) return false;
  for (const key in a) if (!jsonEqual(a[key], ownField(b, key))) return false;
  for (const key in b) if (b[key] !== undefined && !Object.hasOwn(a, key)) return false;
  return true;
}
