import { join } from "node:path";
import { eventually } from "@keelson/testing";
import { afterAll, beforeAll, expect, test } from "vitest";
import { FAULTS } from "../faults/faults.ts";
import { planRound } from "../faults/plan.ts";
import { FaultRun } from "../faults/run.ts";
import { SABOTAGE, writeSabotaged } from "../faults/sabotage.ts";
import { releaseInStages } from "../faults/stories.ts";
import { growthBetween, usageOf } from "../faults/usage.ts";
import { scratch } from "./tools.ts";

const FAULT_COUNT = 40;
const TIMEOUT_MS = 600_000;

let run: FaultRun;

beforeAll(async () => {
  run = await FaultRun.start();
  await run.converge();
}, TIMEOUT_MS);
afterAll(() => run?.[Symbol.asyncDispose]());

test("a seed stands for one plan", () => {
  const plan = (seed) => JSON.stringify(planRound(seed, 300));
  expect(plan("a")).toBe(plan("a"));
  expect(plan("a")).not.toBe(plan("b"));
});

test("every invariant holds through every kind of fault", { timeout: TIMEOUT_MS }, async () => {
  await run.play(planRound("short", FAULT_COUNT));
  await run.rest({ silenceMs: 3000 });

  expect(run.observer.violations).toEqual([]);
  expect([...run.tally.keys()].sort()).toEqual(Object.keys(FAULTS).sort());
  expect(run.observer.budgets.steps).toBeGreaterThan(0);
});

test(
  "the observer catches a product that is broken on purpose",
  { timeout: TIMEOUT_MS },
  async () => {
    const { world, user, observer } = run;
    const binary = join(scratch(), "keelson.mjs");
    const broken = Object.keys(SABOTAGE);
    writeSabotaged(binary, broken);
    observer.violations.length = 0;
    const usage = await usageOf(world, user.wishes);
    const replicas = [world.replicas.first, world.replicas.second, world.replicas.agent];
    await Promise.all(replicas.map((replica) => replica.stop("SIGTERM")));
    for (const replica of replicas) await replica.start(binary);

    const uncaught = (invariants) =>
      invariants.filter((name) => !observer.violations.some(({ invariant }) => invariant === name));
    const atRest = ["converges", "goes silent"];

    await releaseInStages(run);
    await eventually(
      async () => {
        await user.label("east");
        await user.release("everywhere");
        await user.move("moving");
        await run.rest({ convergeMs: 1000, silenceMs: 500 });
        const growth = growthBetween([usage], [await usageOf(world, user.wishes)]);
        if (growth.some((line) => line.startsWith("timers")))
          observer.report("stays flat", "timers");
        expect(uncaught(broken.filter((name) => !atRest.includes(name)))).toEqual([]);
      },
      { timeoutMs: 180_000 },
    );

    // Those waits were too short for any product, so these two are judged anew.
    observer.violations.length = 0;
    await run.rest({ convergeMs: 8000, silenceMs: 3000 });
    // A patch that merely crashed would be caught too, and prove nothing.
    expect(uncaught([...atRest, "nothing crashes"])).toEqual(["nothing crashes"]);
  },
);
