import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { canonicalJson, parseJson } from "@keelson/types";
import * as fc from "fast-check";
import { describe, expect, onTestFinished, test } from "vitest";
import { ManifestError, parseManifests, readManifests, toYaml } from "../src/manifests/index.ts";
import { test as clusterTest } from "./support.ts";

const head = (name = "a") => `apiVersion: v1\nkind: ConfigMap\nmetadata: {name: ${name}}\n`;
const json = (name) => JSON.stringify({ apiVersion: "v1", kind: "ConfigMap", metadata: { name } });
const parse = (input) => parseManifests(input, "f.yaml").map(({ object }) => object);
const namesOf = (objects) => objects.map(({ metadata }) => metadata.name).join(" ");

function scratchFolder() {
  const folder = mkdtempSync(join(tmpdir(), "keelson-manifests-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  return folder;
}

const SCALARS =
  `y Y yes Yes YES yEs on On OFF n No true True tRUE ~ null Null NULL nULL 0644 0o644 0O644 644 -0644 +12
  0x1F 0X1f -0x1F 0b101 -0b101 1_000 1_ _1 089 0 00 -0 1e3 1E-2 1.0 1.10 .5 -.5 1. 1_0.5 ._5 1e999 1:30 0x 1.2.3 +
  9007199254740993 -9223372036854775808 9223372036854775808 2001-12-14 2001-12-14T21:59:43.10-05:00 = << .infinity`.split(
    /\s+/,
  );

const CONSTRUCTS = `
keys: {on: 1, 0644: 2, 1.50: 3, "no": 4, __proto__: 5, twice: 1, twice: 2}
tags: [!!binary aGk=, !!str 12, !!int "12", !!float 1, !unknown 12, !unknown {a: 1}, ! 12, !!null ""]
a: &a {k: a, onlyA: 1}
b: &b {k: b, onlyB: 1}
above: {k: own, <<: *a}
below: {<<: *a, k: own}
first: {<<: [*a, *b]}
quoted: {"<<": *a}
block: |
  one
   two
folded: >-
  one
  two
unindented:
  list: [
  "a",
  {b: c},
d
  ]
  text: "one
  two"
  items:
  - 'one
two'
  - next
absent:
`;

clusterTest(
  "reads every value as kubectl does, and writes what kubectl reads back",
  async ({ cluster }) => {
    const file = join(scratchFolder(), "f.yaml");
    const byKubectl = async (text) => {
      writeFileSync(file, text);
      const object = parseJson(
        await cluster.kubectl("label", "--local", "-f", file, "-o", "json", "x-"),
      );
      delete object.metadata.labels;
      return canonicalJson(object);
    };
    const text = `${head()}${SCALARS.map((scalar, at) => `s${at}: ${scalar}`).join("\n")}${CONSTRUCTS}`;
    expect(canonicalJson(parse(text)[0])).toBe(await byKubectl(text));

    const object = {
      ...parse(head())[0],
      texts: SCALARS,
      keys: Object.fromEntries(SCALARS.map((key) => [key, "a\u0085b\u2028c\x7f\n"])),
    };
    expect(await byKubectl(toYaml([object]))).toBe(canonicalJson(object));
  },
);

describe("parseManifests", () => {
  test.for([
    ["empty documents", `---\n# note\n---\nnull\n---\n${head("a")}---\n---\n${head("b")}---\n`],
    ["a document after ...", `${head("a")}...\n${head("b")}`],
    ["a directive and a flow document", `%YAML 1.1\n---\n${head("a")}--- ${json("b")}`],
    ["JSON objects in a row", `${json("a")}\n${json("b")}`],
    ["JSON objects parted by ---", `${json("a")}\n---\n${json("b")}`],
    ["a List", `{"kind": "List", "apiVersion": "v1", "items": [${json("a")}, ${json("b")}]}`],
    [
      "a typed list",
      "apiVersion: v1\nkind: ConfigMapList\nitems: [{metadata: {name: a}}, {metadata: {name: b}}]",
    ],
    ["joined files with marks", `\uFEFF${head("a")}\uFEFF---\n${head("b")}`],
  ])("reads %s", ([, text]) => {
    expect(parse(text)).toEqual([JSON.parse(json("a")), JSON.parse(json("b"))]);
  });

  test("gives the same for any way of saving the file", () => {
    const text = `${head()}data:\n  é: |\n    one\n    two\n`;
    const utf16 = () => Buffer.from(`\uFEFF${text}`, "utf16le");
    for (const input of [
      Buffer.from(`\uFEFF${text}`),
      text.replaceAll("\n", "\r\n"),
      utf16(),
      utf16().swap16(),
    ]) {
      expect(parse(input)[0].data).toEqual({ é: "one\ntwo\n" });
    }
  });

  test("reads a List that is parsed in parts as it reads a short one", async () => {
    const endings = fc.constantFrom(
      "",
      "  # a comment\n\n",
      "# a comment\n",
      "  text: |\n    a\n\n",
      "  unindented: [\na\n]\n",
      "  shared: *shared\n",
      "  shared: &shared again\n",
    );
    const property = fc.property(
      fc.array(endings, { minLength: 1 }),
      fc.boolean(),
      (some, isIndented) => {
        const round = some.map((ending) => `- metadata: {name: a}\n${ending}`).join("");
        const items = (rounds) =>
          `- {metadata: {name: first}, a: &shared first}\n${round}`.repeat(rounds);
        const list = (rounds) =>
          `apiVersion: &shared v1\nitems:\n- dropped\nitems:\n${items(rounds).replace(/^(?=.)/gm, isIndented ? "  " : "")}kind: ConfigMapList\n`;
        const rounds = Math.ceil(1500 / (some.length + 1));
        expect(parse(`${list(rounds)}---\n${list(1)}`)).toEqual(
          Array(rounds + 1)
            .fill(parse(list(1)))
            .flat(),
        );
      },
    );
    await fc.assert(property, { seed: 4, numRuns: 6 });
  });

  test("holds the limit on tokens to each object of a List, not to all of them", () => {
    const item = `- metadata: {name: a}\n${"\n".repeat(400_000)}`;
    expect(parse(`apiVersion: v1\nkind: ConfigMapList\nitems:\n${item.repeat(4)}`)).toHaveLength(4);
  });

  const bomb = Array.from(
    { length: 12 },
    (_, at) => `k${at + 1}: &k${at + 1} [${`*k${at},`.repeat(9)}]`,
  ).join("\n");
  const chain = Array.from({ length: 300 }, (_, at) => `k${at + 1}: &k${at + 1} [*k${at}]`).join(
    "\n",
  );

  test.for([
    ["bad indentation", `${head()}---\na:\n  b: 1\n c: 2`, /^f.yaml:7:\d+: /],
    ["bad JSON", `${json("a")}\n{"a": 1\n "b": 2}`, /^f.yaml:[23]:\d+: /],
    ["a code fence", `\`\`\`yaml\n${head()}`, /^f.yaml:1:1: .*Markdown/],
    ["a no-break space", head().replace(" ", "\u00a0"), /^f.yaml:1:1: .*no-break/],
    ["a // comment", `// note\n${json("a")}`, /^f.yaml:1:1: .*start with #/],
    ["an open quote", `${head()}a: "b\nc: d\ne: f\n`, /^f.yaml:[4-7]:\d+: Missing closing/],
    ["infinity", `${head()}a: .inf`, /^f.yaml:4:4: JSON has no infinity/],
    ["a null key", `${head()}~: 1`, /^f.yaml:4:1: a key cannot be null/],
    ["a template", `${head()}a: {{ b }}`, /^f.yaml:4:5: .*template/],
    [
      "another document's anchor",
      `${head()}a: &a 1\n---\n${head()}a: *a`,
      /^f.yaml:9:4: this alias/,
    ],
    ["an alias of itself", `${head()}a: &a [*a]`, /^f.yaml:4:8: this alias/],
    ["an array", `[${json("a")}]`, /^f.yaml:1:1: expected an object, not a list/],
    [
      "nested Lists",
      "kind: List\nitems: [{kind: List, items: []}]",
      /items\[0\]: a List cannot hold/,
    ],
    ["no kind", "\napiVersion: v1", /^f.yaml:2:1: kind is missing/],
    ["a number for a name", head("12"), /metadata.name must be a string/],
    ["no name", "apiVersion: v1\nkind: Pod", /metadata.name is missing/],
    ["UTF-16 without a mark", Buffer.from(head(), "utf16le"), /encoding/],
    ["Latin-1", Buffer.from(`${head()}a: é`, "latin1"), /encoding/],
    ["an alias bomb", `${head()}k0: &k0 x\n${bomb}`, /aliases expand to more than/],
    ["deep aliases", `${head()}k0: &k0 x\n${chain}`, /nest deeper/],
    ["deep YAML", `a: ${"[".repeat(1e6)}`, /nest deeper/],
    ["deep JSON", '{"a":'.repeat(1e6), /nest deeper/],
    ["a dense object", `${head()}a: [${"1,".repeat(2 ** 23)}]`, /over a million tokens/],
    ["a dense item of a List", `items:\n- a\n- [${"1,".repeat(2 ** 20)}]`, /over a million tokens/],
    ["millions of stray brackets", head() + "]".repeat(2 ** 24), /^f.yaml:4:1: Unexpected/],
    [
      "millions of bad escapes",
      `${head()}a: "${"\\q".repeat(2 ** 23)}"`,
      /^f.yaml:4:5: Invalid escape/,
    ],
    ["millions of empty objects", "{}".repeat(2 ** 21), /^f.yaml:1:1: apiVersion is missing/],
    [
      "a fault after a document that only kubectl's rules allow",
      `${head()}a: [\nb\n]\n---\nc: .inf`,
      /^f.yaml:8:4: JSON has no infinity/,
    ],
    ["a huge file", Buffer.alloc(33 * 2 ** 20), /larger than the limit of 32 MiB/],
  ])("refuses %s", ([, input, message]) => {
    expect(() => parse(input)).toThrow(message);
  });

  test.for([
    "*hunter2",
    "|hunter2",
    '"\\Uhunter2"',
    "!hunter2!a b",
    "[a]hunter2",
    "'a'hunter2",
    "hunter2: b",
    "@hunter2",
  ])("does not quote the value in an error about %s", (value) => {
    expect(() => parse(`${head()}password: ${value}\n`)).toThrow(/^f.yaml:4:\d+: (?!.*hunt)/);
  });

  test("throws nothing but a ManifestError, whatever the text", async () => {
    const piece = fc.constantFrom(
      ..."{}[],:-?#|>'\"\n\t a%".split(""),
      "&a ",
      "*a",
      "<<: ",
      "---\n",
      "...\n",
      "!!",
      head(),
    );
    const property = fc.property(fc.array(piece, { maxLength: 20 }), (pieces) => {
      try {
        return parse(pieces.join("")).every(({ kind }) => kind === "ConfigMap");
      } catch (error) {
        return error instanceof ManifestError;
      }
    });
    await fc.assert(property, { seed: 4, numRuns: 2000 });
  });

  test("reads back what toYaml writes", async () => {
    const text = fc.oneof(
      fc.constantFrom(...SCALARS),
      fc.string({ unit: fc.constantFrom(..."a :#-\n\r\t'\"\\\0\uFEFF\u0085".split("")) }),
      fc.string({ unit: "binary" }),
    );
    const value = fc.oneof(text, fc.jsonValue({ maxDepth: 2 }), fc.constant(2n ** 62n + 1n));
    const property = fc.property(fc.dictionary(text, value), (data) => {
      const objects = [{ ...JSON.parse(json("a")), data }, JSON.parse(json("b"))];
      expect(canonicalJson(parse(toYaml(objects)))).toBe(canonicalJson(objects));
    });
    await fc.assert(property, { seed: 4, numRuns: 500 });
  });
});

test("readManifests takes a folder's manifests in order, and names what it cannot read", async () => {
  const folder = scratchFolder();
  mkdirSync(join(folder, "b"));
  const files = {
    "c.json": json("c"),
    "a.yml": head("a"),
    "b/b.yaml": head("b"),
    "notes.txt": "{",
    "empty.yaml": "",
  };
  for (const [name, text] of Object.entries(files)) writeFileSync(join(folder, name), text);
  const read = async (...args) =>
    namesOf((await readManifests(...args)).map(({ object }) => object));
  expect(await read([folder])).toBe("a c");
  expect(await read([folder], { recursive: true })).toBe("a b c");
  await expect(read([join(folder, "gone.yaml")])).rejects.toThrow(/gone.yaml: no such file/);
  await expect(read([join(folder, "empty.yaml")])).rejects.toThrow(
    /no objects found in .*empty.yaml/,
  );
});
