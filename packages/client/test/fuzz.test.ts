import * as fc from "fast-check";
import { test } from "vitest";
import { indexKubeconfig } from "../src/config/kubeconfig-file.ts";
import { parseDocuments } from "../src/config/yaml.ts";
import { ApiError, ConfigError, ConnectionError } from "../src/errors.ts";
import { parseWatchLine, refusal } from "../src/replies.ts";

const seeded = { seed: 1, numRuns: 1000 };

/** JSON of any shape, made of the words that a parser looks for. */
const jsonOf = (...words) =>
  fc.letrec((tie) => ({
    value: fc.oneof(
      { maxDepth: 4 },
      fc.constantFrom(null, 1, true, ...words),
      fc.array(tie("value"), { maxLength: 2 }),
      fc.dictionary(fc.constantFrom(...words), tie("value"), { maxKeys: 3 }),
    ),
  })).value;

function failsOnlyWith(classes, parse) {
  try {
    parse();
    return true;
  } catch (error) {
    return classes.some((type) => error instanceof type);
  }
}

test("a kubeconfig of any shape is read, or refused with a ConfigError", async () => {
  const json = jsonOf("users", "user", "clusters", "cluster", "name", "exec", "command", "token");
  const property = fc.property(json, fc.nat(200), (value, length) => {
    const bytes = Buffer.from(JSON.stringify(value).slice(0, length));
    const read = () => indexKubeconfig(parseDocuments(bytes, "config")[0], "config", "/");
    return failsOnlyWith([ConfigError], read);
  });
  await fc.assert(property, seeded);
});

test("a watch line of any shape gives an event with an object, or a typed error", async () => {
  const json = jsonOf("type", "object", "ERROR", "ADDED", "code");
  const line = fc.oneof(json, fc.record({ type: fc.constantFrom("ERROR", "ADDED"), object: json }));
  const property = fc.property(line, (value) =>
    failsOnlyWith([ApiError, ConnectionError], () =>
      Object.keys(parseWatchLine(JSON.stringify(value)).object),
    ),
  );
  await fc.assert(property, seeded);
});

test("a refusal with any body keeps its code", async () => {
  const json = jsonOf("causes", "message", "field", "patch");
  const body = fc.record({ kind: fc.constant("Status"), message: json, details: json });
  const property = fc.property(body, (value) => {
    const reply = { code: 503, text: JSON.stringify(value) };
    return refusal({ method: "GET", path: "/" }, reply).code === 503;
  });
  await fc.assert(property, seeded);
});
