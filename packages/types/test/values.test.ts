import * as fc from "fast-check";
import { describe, expect, test } from "vitest";
import {
  canonicalJson,
  compareBytewise,
  currentCondition,
  formatQuantity,
  formatSelector,
  isNewerVersion,
  jsonEqual,
  matchesSelector,
  parseJson,
  parseQuantity,
  parseSelector,
  stringifyJson,
  withCondition,
} from "../src/index.ts";

const seeded = { seed: 1, numRuns: 300 };

describe("JSON", () => {
  test("keeps every digit of any int64", async () => {
    await fc.assert(
      fc.property(fc.bigInt({ min: -(2n ** 63n), max: 2n ** 63n - 1n }), (value) => {
        const text = `{"a":[${value}],"b":${value},"c":"${value}"}`;
        expect(stringifyJson(parseJson(text))).toBe(text);
      }),
      seeded,
    );
  });

  test("reads integers past int64, and fractions, as doubles", () => {
    expect(parseJson("[9223372036854775808, 1234567890123456.5]")).toEqual([
      2 ** 63,
      1234567890123456.5,
    ]);
  });

  test("writes what Go writes", () => {
    const value = parseJson('{"9":"<&>","10":null,"__proto__":[9007199254740993]}');
    expect(canonicalJson(value)).toBe(
      '{"10":null,"9":"\\u003c\\u0026\\u003e","__proto__":[9007199254740993]}',
    );
  });

  test("equality agrees with the canonical text", async () => {
    const value = fc.jsonValue({ maxDepth: 2 });
    await fc.assert(
      fc.property(value, value, (a, b) => {
        expect(jsonEqual(a, parseJson(canonicalJson(a))) || /\d{16}/.test(canonicalJson(a))).toBe(
          true,
        );
        expect(jsonEqual(a, b)).toBe(canonicalJson(a) === canonicalJson(b));
      }),
      seeded,
    );
    expect(jsonEqual({ a: undefined }, {})).toBe(true);
    expect(jsonEqual({}, { constructor: 1 })).toBe(false);
  });

  test("orders text by its UTF-8 bytes", async () => {
    const text = fc.string({ unit: fc.constantFrom("a", "é", "\uFFFD", "😀", "😁"), maxLength: 3 });
    await fc.assert(
      fc.property(text, text, (a, b) => {
        expect(Math.sign(compareBytewise(a, b))).toBe(
          Buffer.compare(Buffer.from(a), Buffer.from(b)),
        );
      }),
      seeded,
    );
  });
});

describe("quantities", () => {
  test.each([
    ["0.5", "500m"],
    ["1.5Gi", "1536Mi"],
    ["1e3", "1k"],
    ["1E", "1000P"],
    ["0.1n", "1n"],
  ])("%s is %s", (a, b) => {
    expect(parseQuantity(a)).toBeTypeOf("bigint");
    expect(parseQuantity(a)).toBe(parseQuantity(b));
  });

  test.each(["", ".", "1K", "1 Gi", "Mi", "1e99999"])("%j is refused", (text) => {
    expect(parseQuantity(text)).toBeUndefined();
  });

  test("are read back as written", async () => {
    const units = fc.constantFrom("decimal", "binary");
    await fc.assert(
      fc.property(
        fc.bigInt(-9999n, 9999n),
        fc.constantFrom(1n, 10n ** 6n, 1024n * 10n ** 9n),
        units,
        (n, scale, unit) => {
          expect(parseQuantity(formatQuantity(n * scale, unit))).toBe(n * scale);
        },
      ),
      seeded,
    );
  });
});

describe("selectors", () => {
  const key = fc.constantFrom("a", "example.com/b", "constructor");
  const value = fc.constantFrom("x", "y", "");
  const requirement = fc.oneof(
    fc.record({
      key,
      operator: fc.constantFrom("In", "NotIn"),
      values: fc.array(value, { minLength: 1, maxLength: 3 }),
    }),
    fc.record({ key, operator: fc.constantFrom("Exists", "DoesNotExist") }),
  );

  test("select the same objects after a trip through text", async () => {
    const selectors = fc.record({
      matchLabels: fc.dictionary(key, value, { maxKeys: 1 }),
      matchExpressions: fc.array(requirement, { maxLength: 2 }),
    });
    await fc.assert(
      fc.property(selectors, fc.dictionary(key, value), (selector, labels) => {
        expect(matchesSelector(parseSelector(formatSelector(selector)), labels)).toBe(
          matchesSelector(selector, labels),
        );
      }),
      seeded,
    );
  });

  test("follow Kubernetes on absent labels", () => {
    expect(matchesSelector(parseSelector("a!=x,b notin (y),!c"), {})).toBe(true);
    expect(matchesSelector(parseSelector("a="), {})).toBe(false);
  });

  test("refuse text that would widen the query", () => {
    expect(() => formatSelector({ matchLabels: { a: "x,b" } })).toThrow(
      '"x,b" is not a valid label value',
    );
    expect(() => parseSelector("a=x,")).toThrow("not a valid label key");
  });
});

test("a condition's time moves only with its status", () => {
  const first = withCondition([], { type: "Ready", status: "False", reason: "A" }, 0);
  const second = withCondition(
    first,
    { type: "Ready", status: "False", reason: "B", observedGeneration: 1 },
    5000,
  );
  const third = withCondition(second, { type: "Ready", status: "True", reason: "C" }, 9000);
  expect(second).toMatchObject([{ reason: "B", lastTransitionTime: "1970-01-01T00:00:00Z" }]);
  expect(third).toMatchObject([{ lastTransitionTime: "1970-01-01T00:00:09Z" }]);
  expect(
    currentCondition({ metadata: { generation: 2 }, status: { conditions: second } }, "Ready"),
  ).toBeUndefined();
});

test("resource versions are ordered as numbers, or not at all", () => {
  expect(isNewerVersion("10", "9")).toBe(true);
  expect(isNewerVersion("9007199254740993", "9007199254740992")).toBe(true);
  expect(isNewerVersion("b", "a")).toBe(false);
});
