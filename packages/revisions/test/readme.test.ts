import { expect, test } from "vitest";
import { manifests } from "../examples/readme.ts";

test("the README's example gives what it says", () => {
  expect(manifests).toMatchObject([{ kind: "ConfigMap", data: { region: "eu" } }]);
});
