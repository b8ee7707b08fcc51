import { ApiError } from "@keelson/client";
import { MissingPermissionError } from "@keelson/runtime";
import { Namespace } from "@keelson/types/builtin";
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

test("so does a denial by RBAC, which a server gives for a moment after it starts", () => {
  const message = 'deployments.apps "web" is forbidden: User "hub" cannot patch resource';
  const denial = new ApiError({ code: 403, reason: "Forbidden", message });
  for (const error of [denial, new MissingPermissionError("watch", Namespace, undefined, denial)]) {
    expect(isPassing(error, appliedAt(1))).toBe(false);
    expect(isPassing(error, appliedAt(2))).toBe(true);
  }
});
