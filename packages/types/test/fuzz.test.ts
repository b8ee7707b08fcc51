import * as fc from "fast-check";
import { expect, test } from "vitest";
import {
  decodeText,
  formatQuantity,
  formatSelector,
  parseJson,
  parseQuantity,
  parseSelector,
  SelectorError,
  withCondition,
} from "../src/index.ts";

const seeded = { seed: 1, numRuns: 2000 };
const textOf = (...pieces) =>
  fc.array(fc.constantFrom(...pieces), { maxLength: 7 }).map((parts) => parts.join(""));

test("any text is refused as a selector, or has a form that reads back the same", async () => {
  const text = textOf("a", "b.c/d", "=", "!", ",", " ", " in ", " notin ", "(", ")", "(x,y)", "\n");
  const property = fc.property(text, (input) => {
    let formatted;
    try {
      formatted = formatSelector(parseSelector(input));
    } catch (error) {
      return error instanceof SelectorError;
    }
    return formatSelector(parseSelector(formatted)) === formatted;
  });
  await fc.assert(property, seeded);
});

test("any text is no quantity, or one that keeps its value when written", async () => {
  const property = fc.property(
    textOf("1", "05", ".", "-", "+", "e", "E", "Ki", "m", " "),
    (text) => {
      const nanos = parseQuantity(text);
      fc.pre(nanos === undefined || String(nanos).length < 64);
      return nanos === undefined || parseQuantity(formatQuantity(nanos, "binary")) === nanos;
    },
  );
  await fc.assert(property, seeded);
});

test("parseJson differs from JSON.parse only in the digits that it keeps", async () => {
  const text = textOf("[", "]", ",", '{"a":', "}", '"', "9007199254740993", "-", ".5", "e2", " ");
  const rounded = (parse, input) => {
    try {
      return JSON.stringify(parse(input), (_, v) => (typeof v === "bigint" ? Number(v) : v));
    } catch (error) {
      return error.name;
    }
  };
  await fc.assert(
    fc.property(text, (input) => rounded(parseJson, input) === rounded(JSON.parse, input)),
    seeded,
  );
});

test("text is the same in every encoding that has a byte order mark", async () => {
  const property = fc.property(fc.string({ unit: "grapheme" }), (text) => {
    const wide = () => Buffer.from(`\uFEFF${text}`, "utf16le");
    const saved = [Buffer.from(`\uFEFF${text}`), wide(), wide().swap16()];
    expect(saved.map(decodeText)).toEqual([text, text, text]);
  });
  await fc.assert(property, { seed: 1 });
});

test("a message that is cut inside a character is stored as it was sent", () => {
  const update = {
    type: "Ready",
    status: "False",
    reason: "A",
    message: `a${"😀".repeat(20_000)}`,
  };
  const [{ message }] = withCondition([], update);
  expect(message).toHaveLength(32_768);
  expect(message.isWellFormed()).toBe(true);
});
