import { expect, test } from "vitest";
import { compileRule } from "../src/health/cel.ts";

test("an expression that would loop for hours is cut off, and says so", async () => {
  const available = `${"self.items.all(item, ".repeat(6)}true${")".repeat(6)}`;
  const judge = await compileRule({ name: "slow", group: "", kind: "List", available });
  const listOf = (length) => ({ kind: "List", metadata: {}, items: Array(length).fill(1) });
  expect(judge(listOf(2)).state).toBe("available");
  expect(judge(listOf(100)).message).toContain("took more than 1 s");
});
