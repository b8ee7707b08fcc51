import { expect, test } from "vitest";
import { compileRule } from "../src/health/cel.ts";

test("an expression that would loop for hours is cut off, and says so", async () => {
  const available = `${"self.items.all(item, ".repeat(6)}true${")".repeat(6)}`;
  const judge = await compileRule({ name: "slow", group: "", kind: "List", available });
  const listOf = (length) => ({ kind: "List", metadata: {}, items: Array(length).fill(1) });
  expect(judge(listOf(2)).state).toBe("available");
  expect(judge(listOf(100)).message).toContain("took more than 1 s");
});

const verdictOf = async (available) =>
  (await compileRule({ name: "test", group: "", kind: "List", available }))({ metadata: {} });

test("so is one that grows a string without a loop", async () => {
  const { message } = await verdictOf(`'a'${".replace('a', 'aaaaaaaaaa')".repeat(8)} == ''`);
  expect(message).toContain("took more than 1 s");
});

test("brackets nest 100 deep, and those in strings do not count", async () => {
  const nested = (depth) => `${"(".repeat(depth)}'((' != "[["${")".repeat(depth)}`;
  expect((await verdictOf(nested(100))).state).toBe("available");
  for (const depth of [101, 1000]) {
    await expect(verdictOf(nested(depth))).rejects.toThrow(
      "spec.available: brackets can nest at most 100 deep",
    );
  }
});
