import * as fc from "fast-check";
import { test } from "vitest";
import { durationMs, isDuration } from "../src/policy/duration.ts";

test("whatever passes as a duration is a finite time, and durations add up", async () => {
  const text = fc
    .array(fc.constantFrom("1", "30s", "0.5m", "999999h", ".", "s", "ms", "-", " "), {
      maxLength: 4,
    })
    .map((parts) => parts.join(""));
  const property = fc.property(text, (input) => {
    const ms = durationMs(input);
    return !isDuration(input) || (Number.isFinite(ms) && durationMs(`${input}2s`) === ms + 2000);
  });
  await fc.assert(property, { seed: 1, numRuns: 1000 });
});
