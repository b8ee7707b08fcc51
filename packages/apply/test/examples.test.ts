import { expect, vi } from "vitest";
import { applyTwice } from "../examples/cluster.ts";
import { merged } from "../examples/strategy.ts";
import { test } from "./support.ts";

test("the examples do what their comments say", async ({ cluster }) => {
  using log = vi.spyOn(console, "log").mockImplementation(() => {});
  await import("../examples/readme.ts");
  expect(log.mock.calls).toEqual([['~ replicas: 5 -> 2 (drift)\n- labels.old: "yes" (edit)']]);
  expect(merged).toEqual({ replicas: 5, image: "web:2" });
  expect(await applyTwice(cluster.client)).toEqual(["created", "unchanged"]);
});
