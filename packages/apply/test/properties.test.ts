import { canonicalJson, isJsonObject } from "@keelson/types";
import * as fc from "fast-check";
import { expect, test } from "vitest";
import { schemaFromCrd, threeWayMerge } from "../src/index.ts";
import { shipCrd } from "./schemas.ts";
import { deepFreeze } from "./support.ts";

const schema = schemaFromCrd(shipCrd());
const key = fc.constantFrom("a", "b", "c", "__proto__", "constructor", "toString");
const word = fc.constantFrom("x", "y", "z", "");
const some = (fields, ...requiredKeys) => fc.record(fields, { requiredKeys });

function anyObject(leaf) {
  const { object } = fc.letrec((tie) => ({
    value: fc.oneof({ maxDepth: 3 }, leaf, fc.array(word, { maxLength: 2 }), tie("object")),
    object: fc.array(fc.tuple(key, tie("value")), { maxLength: 4 }).map(Object.fromEntries),
  }));
  return object;
}
const scalar = fc.oneof(word, fc.constantFrom(0, 1, false, 2n ** 60n));
const schemaless = fc.record({
  recorded: anyObject(fc.option(scalar)),
  local: anyObject(fc.option(scalar)),
  remote: anyObject(scalar),
});

const notes = fc.array(fc.tuple(key, word), { maxLength: 3 }).map(Object.fromEntries);
const ship = some({
  length: fc.nat(2),
  notes,
  route: fc.array(word, { maxLength: 3 }),
  flags: fc.uniqueArray(key),
  crew: fc.uniqueArray(
    some({ name: key, deck: fc.constantFrom(1, 2), role: word, skills: notes }, "name"),
    {
      selector: ({ name, deck = 1 }) => `${name} ${deck}`,
    },
  ),
}).map((spec) => ({ spec }));
const ships = fc.record({ recorded: ship, local: ship, remote: ship });

const inputs = fc.oneof(
  schemaless.map((sides) => ({ sides, options: {} })),
  ships.map((sides) => ({ sides, options: { schema } })),
);
const expectAlways = (arbitrary, predicate) =>
  fc.assert(
    fc.property(arbitrary, (value) => void predicate(value)),
    { seed: 4, numRuns: 1000 },
  );
const expectSame = (actual, expected) =>
  expect(canonicalJson(actual)).toBe(canonicalJson(expected));

/** RFC 7386. */
function mergePatch(target, patch) {
  if (!isJsonObject(patch)) return patch;
  const fields = new Map(isJsonObject(target) ? Object.entries(target) : []);
  for (const [name, value] of Object.entries(patch)) {
    if (value === null) fields.delete(name);
    else fields.set(name, mergePatch(fields.get(name), value));
  }
  return Object.fromEntries(fields);
}

test("applying twice changes nothing the second time", async () => {
  await expectAlways(inputs, ({ sides, options }) => {
    const { merged } = threeWayMerge(sides, options);
    const again = threeWayMerge(
      { recorded: sides.local, local: sides.local, remote: merged },
      options,
    );
    expect([again.isNoop, again.changes, again.patch.body]).toEqual([true, [], {}]);
  });
});

test("the patch turns remote into the merged object, and no input changes", async () => {
  await expectAlways(inputs, ({ sides, options }) => {
    const { merged, patch } = threeWayMerge(deepFreeze(sides), options);
    expectSame(mergePatch(sides.remote, patch.body), merged);
  });
});

test("with no schema and nothing recorded, it is a JSON merge patch", async () => {
  await expectAlways(schemaless, ({ local, remote }) => {
    const { merged, isNoop } = threeWayMerge({ local, remote });
    expectSame(merged, mergePatch(remote, local));
    expect(isNoop).toBe(canonicalJson(merged) === canonicalJson(remote));
  });
});

test("foreign keys and items survive, and recorded ones that local dropped do not", async () => {
  const members = {
    notes: (map = {}) => Object.keys(map),
    flags: (list = []) => list,
    crew: (list = []) => list.map(({ name, deck = 1 }) => [name, deck].join()),
  };
  await expectAlways(ships, (sides) => {
    const { merged } = threeWayMerge(sides, { schema });
    for (const [field, namesIn] of Object.entries(members)) {
      if (!sides.local.spec[field]) continue;
      const [recorded, local, remote, result] = [
        sides.recorded,
        sides.local,
        sides.remote,
        merged,
      ].map(({ spec }) => namesIn(spec[field]));
      const foreign = remote.filter((name) => !recorded.includes(name) && !local.includes(name));
      expect(result.toSorted()).toEqual([...local, ...foreign].toSorted());
      if (field === "notes") continue;
      expect(result.filter((name) => local.includes(name))).toEqual(local);
      expect(result.filter((name) => foreign.includes(name))).toEqual(foreign);
    }
  });
});

test("without drift every change is an edit and none conflicts; without an edit all are drift", async () => {
  await expectAlways(ships, ({ recorded, local, remote }) => {
    const edited = threeWayMerge({ recorded, local, remote: recorded }, { schema });
    expect(
      edited.changes.filter(({ origin, isConflict }) => origin !== "edit" || isConflict),
    ).toEqual([]);
    const drifted = threeWayMerge({ recorded, local: recorded, remote }, { schema });
    expect(
      drifted.changes.filter(({ origin, isConflict }) => origin !== "drift" || !isConflict),
    ).toEqual([]);
  });
});
