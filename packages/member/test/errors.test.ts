import { ApiError } from "@keelson/client";
import { expect, test } from "vitest";
import { isPassing } from "../src/work/errors.ts";

const appliedAt = (observedGeneration) => ({
  metadata: { name: "app", generation: 2 },
  status: { conditions: [{ type: "Applied", status: "True", observedGeneration }] },
});

test("a server error fails a new revision, but not one that is applied already", () => {
  const error = new ApiError({ code: 500, reason: "InternalError" });
  expect(isPassing(error, appliedAt(1))).toBe(false);
  expect(isPassing(error, appliedAt(2))).toBe(true);
  expect(isPassing(new ApiError({ code: 403, reason: "Forbidden" }), appliedAt(2))).toBe(false);
});
