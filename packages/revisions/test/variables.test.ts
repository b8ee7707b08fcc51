import * as fc from "fast-check";
import { expect, test } from "vitest";
import { OverrideError } from "../src/errors.ts";
import { substitute } from "../src/overrides/variables.ts";

const NAME = "${MEMBER-CLUSTER-NAME}";
const LABEL = "${MEMBER-CLUSTER-LABEL-KEY-";

test("a variable changes its own text and never the shape of a value", async () => {
  const pieces = fc.constantFrom(NAME, `${LABEL}zone}`, LABEL, "${", "}", '"', "\\", "$&", "\n");
  const property = fc.property(fc.array(pieces, { maxLength: 6 }), fc.string(), (parts, zone) => {
    const text = parts.join("");
    let result;
    try {
      result = substitute({ a: [text], b: "}" }, { name: "east", labels: { zone } });
    } catch (error) {
      return error instanceof OverrideError && parts.includes(LABEL);
    }
    const replaced = text.replaceAll(NAME, "east").replaceAll(`${LABEL}zone}`, () => zone);
    expect(result).toEqual({ a: [replaced], b: "}" });
    return true;
  });
  await fc.assert(property, { seed: 1, numRuns: 1000 });
});
