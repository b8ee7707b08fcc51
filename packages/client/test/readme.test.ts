import { test } from "@keelson/testing/vitest";
import { expect, onTestFinished, vi } from "vitest";
import { setEnvironment } from "./helpers.ts";

test("the README's example runs", async ({ cluster }) => {
  setEnvironment({ KUBECONFIG: cluster.kubeconfig });
  const log = vi.spyOn(console, "log").mockImplementation(() => {});
  onTestFinished(() => log.mockRestore());
  await import("../examples/readme.ts");
  expect(log.mock.calls.filter(([type]) => type !== "BOOKMARK")).toEqual([
    ["ADDED", "hello"],
    ["MODIFIED", "goodbye"],
    ["DELETED", "goodbye"],
  ]);
});
