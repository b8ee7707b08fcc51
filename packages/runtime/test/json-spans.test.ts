import * as fc from "fast-check";
import { expect, test } from "vitest";
import { findMetadata, throughMetadata, withoutManagedFields } from "../src/cache/json-spans.ts";
import { Selection } from "../src/cache/selection.ts";
import { Widget } from "./support.ts";

const tricky = fc.constantFrom(
  "metadata",
  "managedFields",
  'a"b',
  "\\",
  '"metadata":{',
  "}]",
  "é😀",
);
const value = fc.letrec((tie) => ({
  any: fc.oneof(
    { maxDepth: 3 },
    tricky,
    fc.jsonValue({ maxDepth: 0 }),
    fc.array(tie("any"), { maxLength: 3 }),
    tie("map"),
  ),
  map: fc.dictionary(tricky, tie("any"), { maxKeys: 4, noNullPrototype: true }),
}));

test("cutting the text gives what parsing and deleting would, compact or indented", async () => {
  const [whole] = Selection.each(Widget, {}, undefined);
  const [partial] = Selection.each(Widget, { metadataOnly: true }, undefined);
  await fc.assert(
    fc.property(value.map, value.map, fc.constantFrom(0, 0, 2), (fields, metadata, indent) => {
      const json = JSON.stringify({ ...fields, metadata }, undefined, indent);
      const expected = JSON.parse(json);
      delete expected.metadata.managedFields;

      const { text, metadataStart, metadataEnd } = whole.trim(json, () => {});
      expect(JSON.parse(text)).toEqual(expected);
      expect(JSON.parse(text.slice(metadataStart, metadataEnd))).toEqual(expected.metadata);
      const { apiVersion, kind } = Widget;
      expect(JSON.parse(partial.trim(json, () => {}).text)).toEqual({
        apiVersion,
        kind,
        metadata: expected.metadata,
      });
      if (indent) return;
      expect(JSON.parse(withoutManagedFields(json))).toEqual(expected);
      expect(JSON.parse(throughMetadata(json)).metadata).toEqual(expected.metadata);
    }),
    { seed: 1, numRuns: 500 },
  );
});

test("megabytes of escapes and of short strings are scanned without overflowing", () => {
  const [selection] = Selection.each(Widget, {}, undefined);
  const data = { escapes: '"\n'.repeat(700_000), list: Array.from({ length: 700_000 }, () => "") };
  const object = { data, metadata: { name: "big", annotations: { a: "\\".repeat(100_000) } } };
  expect(selection.trim(JSON.stringify(object), () => {}).text === JSON.stringify(object)).toBe(
    true,
  );
});

test("the scan of damaged JSON ends, and stays within the text", async () => {
  const piece = fc.constantFrom(
    '"metadata":{',
    '"managedFields":',
    '"a":',
    ...'{}[],"\\1 '.split(""),
  );
  const property = fc.property(fc.array(piece, { maxLength: 12 }), (pieces) => {
    const json = `{${pieces.join("")}`;
    const span = findMetadata(json, { managedFields: false });
    return !span || (json[span.start] === "{" && json[span.end - 1] === "}");
  });
  await fc.assert(property, { seed: 1, numRuns: 3000 });
});
