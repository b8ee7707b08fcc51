import { InvalidArgumentError } from "commander";
import * as fc from "fast-check";
import { expect, test } from "vitest";
import { createProgram } from "../src/program.ts";

const withDescendants = (command) => [command, ...command.commands.flatMap(withDescendants)];

const parsed = withDescendants(createProgram())
  .flatMap((command) => command.options)
  .filter((option) => option.parseArg && !option.argChoices);
const flags = [...new Map(parsed.map((option) => [option.flags, option]))];

const pieces = [
  ..."0 1 80 65535 65536 2147484 99999999999999999999 - + . , : = * / e s m A a true false".split(
    " ",
  ),
  ..."| |\n|é|__proto__|[::1]|fleet".split("|"),
];
const text = fc.array(fc.constantFrom(...pieces), { maxLength: 4 }).map((some) => some.join(""));

test("there are flags to try", () => {
  expect(flags.length).toBeGreaterThan(10);
});

test.for(flags)("%s takes a value or says what it wants", async ([, option]) => {
  const property = fc.property(text, (value) => {
    try {
      const result = option.parseArg(value, undefined);
      return typeof result === "number"
        ? Number.isInteger(result) && result >= 0
        : result !== undefined;
    } catch (error) {
      return error instanceof InvalidArgumentError;
    }
  });
  await fc.assert(property, { seed: 10, numRuns: 1000 });
});
