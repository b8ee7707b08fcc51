import { stripVTControlCharacters } from "node:util";
import { describe, expect, test } from "vitest";
import {
  applyStages,
  ElementBuilder,
  formatChanges,
  LAST_APPLIED_ANNOTATION,
  mergeStrategy,
  planApply,
  replaceStrategy,
  resultOf,
  schemaFromCrd,
  threeWayMerge,
} from "../src/index.ts";
import { shipCrd } from "./schemas.ts";

const schema = schemaFromCrd(shipCrd());
const crew = (names) => ({ spec: { crew: names.split(" ").map((name) => ({ name })) } });
const object = (kind, fields, metadata = {}) => ({
  apiVersion: "v1",
  kind,
  metadata: { name: "a", namespace: "n", ...metadata },
  ...fields,
});
const created = (manifest) => planApply(manifest, null).merged;
const recordOf = ({ metadata }) => metadata.annotations[LAST_APPLIED_ANNOTATION];

describe("threeWayMerge", () => {
  test.for([
    ["A B N", "A B N X"],
    ["A N", "A X N"],
    ["B A", "B A X"],
  ])("local %s over remote A B X gives %s", ([local, expected]) => {
    const sides = { recorded: crew("A B"), local: crew(local), remote: crew("A B X") };
    expect(threeWayMerge(sides, { schema }).merged).toEqual(crew(expected));
  });

  test("tells edits from drift, and says where each is", () => {
    const { changes, conflicts } = threeWayMerge(
      {
        recorded: {
          spec: { length: 1, notes: { "a/b": "1" }, crew: [{ name: "bo", role: "cook" }] },
        },
        local: { spec: { length: 2, notes: { "a/b": "1" }, crew: [{ name: "bo", role: "mate" }] } },
        remote: {
          spec: { length: 1, notes: {}, crew: [{ name: "xi" }, { name: "bo", role: "spy" }] },
        },
      },
      { schema },
    );
    expect(formatChanges(changes).split("\n")).toEqual([
      "~ spec.length: 1 -> 2 (edit)",
      '+ spec.notes["a/b"]: "1" (drift)',
      '~ spec.crew[name=bo,deck=1].role: "spy" -> "mate" (edit, overwrites drift)',
    ]);
    expect(conflicts.map(({ pointer }) => pointer)).toEqual([
      "/spec/notes/a~1b",
      "/spec/crew/1/role",
    ]);
  });

  test("takes a strategy of the caller's for chosen fields", () => {
    const largest = {
      ...mergeStrategy,
      mergePrimitive: ({ local, remote }) => resultOf(Math.max(local, remote)),
    };
    const strategies = { size: largest, tags: replaceStrategy };
    const { merged, patch } = threeWayMerge(
      {
        local: { size: 2, other: 2, tags: { a: 1 } },
        remote: { size: 5, other: 5, tags: { b: 1 } },
      },
      { strategy: ({ path }) => strategies[path] },
    );
    expect(merged).toEqual({ size: 5, other: 2, tags: { a: 1 } });
    expect(patch.body).toEqual({ other: 2, tags: { a: 1, b: null } });
  });

  test("has a visitor turn each kind of Item into an Element", () => {
    const seen = new Map();
    const visitor = new ElementBuilder();
    for (const kind of ["Primitive", "List", "Map", "Type", "Empty"]) {
      const create = visitor[`create${kind}Element`].bind(visitor);
      visitor[`create${kind}Element`] = (item) => {
        seen.set(item.name, [kind, item.getMeta() !== undefined]);
        return create(item);
      };
    }
    const local = { spec: { length: 1, route: [], notes: {}, unknown: null } };
    threeWayMerge({ local, remote: { spec: {} } }, { schema, visitor });
    expect(Object.fromEntries(seen)).toMatchObject({
      spec: ["Type", true],
      length: ["Primitive", true],
      route: ["List", true],
      notes: ["Map", true],
      unknown: ["Empty", false],
    });
  });
});

describe("planApply", () => {
  test("ignores what the server owns in an exported object", () => {
    const manifest = object(
      "Ship",
      { status: { a: "b" } },
      { creationTimestamp: null, generation: 1 },
    );
    const { annotations } = created(manifest).metadata;
    const live = object(
      "Ship",
      { status: { a: "c" } },
      { annotations, creationTimestamp: "t", generation: 7 },
    );
    expect(planApply(manifest, live, { schema }).isNoop).toBe(true);
  });

  test("never deletes a name or a precondition that only the record has", () => {
    const exported = object("ConfigMap", {}, { uid: "u", resourceVersion: "5" });
    expect(planApply(object("ConfigMap"), created(exported)).changes).toEqual([]);
  });

  test("takes `recorded` only while the annotation is missing", () => {
    const manifest = object("ConfigMap", { data: { a: "1" } });
    const recorded = { data: { old: "1" } };
    const data = { a: "1", old: "1", theirs: "1" };
    const adopted = planApply(manifest, object("ConfigMap", { data }), { recorded });
    expect([adopted.merged.data, adopted.warnings]).toEqual([{ a: "1", theirs: "1" }, []]);
    expect(planApply(manifest, { ...adopted.merged, data }, { recorded }).isNoop).toBe(true);
    expect(planApply(manifest, object("ConfigMap", { data })).warnings).toEqual([
      expect.stringContaining("missing"),
    ]);
  });

  test("gives up a field without deleting it", () => {
    const live = created(object("Ship", { spec: { length: 1 } }));
    const lastApplied = (recorded) => ({ ...recorded, spec: {} });
    const { merged } = planApply(object("Ship", { spec: {} }), live, { lastApplied });
    expect(merged.spec).toEqual({ length: 1 });
    expect(recordOf(merged)).not.toContain("length");
  });

  test("refuses a broken record without quoting it", () => {
    const live = object("Secret", {}, { annotations: { [LAST_APPLIED_ANNOTATION]: "hunter2" } });
    expect(() => planApply(object("Secret"), live)).toThrow(
      /^the annotation \S+ is not a JSON object: repair or remove it$/,
    );
  });

  test("still deletes keys, and sees drift, by a record that had to be cut down", () => {
    const page = "x".repeat(300_000);
    const manifest = object("ConfigMap", { data: { page, old: "1" } });
    const live = created(manifest);
    expect(recordOf(live).length).toBeLessThan(1000);
    expect(planApply(manifest, live)).toMatchObject({ isNoop: true, warnings: [] });
    expect(planApply(object("ConfigMap", { data: { page } }), live).merged.data).toEqual({ page });
    const { changes } = planApply(manifest, { ...live, data: { page: "theirs", old: "1" } });
    expect(changes).toMatchObject([{ path: "data.page", origin: "drift" }]);
  });

  test("leaves no stale record when even the names do not fit", () => {
    const data = Object.fromEntries(Array.from({ length: 30_000 }, (_, at) => [`key-${at}`, ""]));
    const { merged, warnings } = planApply(
      object("ConfigMap", { data }),
      created(object("ConfigMap")),
    );
    expect([recordOf(merged), warnings]).toEqual([
      undefined,
      [expect.stringContaining("too large")],
    ]);
  });

  test("masks the values of Secrets, embedded ones too", () => {
    const secret = (word) =>
      object("Secret", { stringData: { word } }, { annotations: { copy: `{"data":"${word}"}` } });
    const wrapped = (word) =>
      object("Envelope", { one: secret(word), many: [secret(word)], [word[0]]: [secret(word)] });
    for (const make of [secret, wrapped]) {
      const { changes } = planApply(make("new-value"), created(make("old-value")));
      const text = JSON.stringify([changes, planApply(make("new-value"), null).changes]);
      expect(text).toContain(".word");
      for (const word of ["old-value", "new-value"]) {
        expect(text).not.toContain(word);
        expect(text).not.toContain(btoa(word));
      }
    }
  });

  test("refuses a number in stringData instead of converting it", () => {
    expect(() => created(object("Secret", { stringData: { pin: 1234 } }))).toThrow(
      /^stringData.pin must be a string\D*$/,
    );
  });
});

test("formatChanges shows the lines that differ, and no control character", () => {
  const { changes } = threeWayMerge({
    local: { text: "a\nB\x1b[2J\nc" },
    remote: { text: "a\nb\nc" },
  });
  const plain = formatChanges(changes, { indent: " " });
  expect(plain.split("\n")).toEqual([
    " ~ text: (edit, overwrites drift)",
    "     - b",
    "     + B\\x1b[2J",
  ]);
  const colored = formatChanges(changes, { indent: " ", color: true });
  expect(colored).toContain("\x1b[31m     - b");
  expect(stripVTControlCharacters(colored)).toBe(plain);
});

test("applyStages puts what is needed first, and a repeated object after itself", () => {
  const manifests = ["Pod", "ConfigMap", "Namespace", "Secret", "ConfigMap"].map((kind) => ({
    object: object(kind),
  }));
  const stages = applyStages(manifests, "n").map((stage) =>
    stage.map((one) => manifests.indexOf(one)),
  );
  expect(stages).toEqual([[2], [1, 3], [4], [0]]);
});
