import { expect, test } from "vitest";
import { next, waves } from "../examples/readme.ts";

test("the README's example gives what its comments say", () => {
  expect(next).toEqual(["a", "b"]);
  expect(waves).toEqual([["a", "b"], ["c", "d"], ["e"]]);
});
