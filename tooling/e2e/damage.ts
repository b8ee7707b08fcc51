import * as fc from "fast-check";

function pathsIn(value: unknown): string[][] {
  if (typeof value !== "object" || value === null) return [];
  return Object.entries(value).flatMap(([key, part]) => [
    [key],
    ...pathsIn(part).map((path) => [key, ...path]),
  ]);
}

function replaced(value: unknown, [key, ...rest]: readonly string[], other: unknown): unknown {
  if (key === undefined) return other;
  const part = replaced((value as Record<string, unknown>)[key], rest, other);
  return Array.isArray(value)
    ? value.with(Number(key), part ?? null)
    : { ...(value as object), [key]: part };
}

/** For property tests: a valid object with one of its values, at any depth, removed or replaced. */
export function damaged(valid: object): fc.Arbitrary<unknown> {
  const other = fc.oneof(
    fc.constantFrom(undefined, null, "", -1, 1.5, true, [], [null], {}, "constructor"),
    fc.jsonValue({ maxDepth: 2 }),
  );
  return fc
    .tuple(fc.constantFrom(...pathsIn(valid)), other)
    .map(([path, value]) => replaced(valid, path, value));
}
