// Runs the built binary through seeded faults. docs/reliability.md has the method.
import { mkdtempSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { FINALE } from "./finale.ts";
import { planRound, type Step } from "./plan.ts";
import { FaultRun } from "./run.ts";
import { growthBetween, usageAlone, type Usage } from "./usage.ts";

const FAULTS_PER_ROUND = 500;
const NOTICE_MS = 20_000;
/** After these, a process has compiled what it runs and filled what it keeps for a while. */
const WARM_UP_ROUNDS = 2;

const { values } = parseArgs({
  options: {
    seed: { type: "string", default: `${Date.now()}` },
    faults: { type: "string", default: "1000" },
    minutes: { type: "string", default: "0" },
    plan: { type: "boolean", default: false },
  },
});
function wholeNumber(flag: "faults" | "minutes"): number {
  if (!/^\d+$/.test(values[flag])) throw new Error(`--${flag} takes a whole number`);
  return Number(values[flag]);
}
const [total, minutes] = [wholeNumber("faults"), wholeNumber("minutes")];
if (values.plan && minutes > 0) throw new Error("--plan needs --faults, not --minutes");

/** Rounds that hold `--faults`, and whole ones until `--minutes` have passed and growth can be judged. */
function* rounds() {
  const endAt = performance.now() + minutes * 60_000;
  for (let round = 0; ; round++) {
    const left = total - round * FAULTS_PER_ROUND;
    const isTimed = minutes > 0 && (performance.now() < endAt || round < WARM_UP_ROUNDS + 3);
    if (!isTimed && left <= 0) return;
    const count = isTimed ? FAULTS_PER_ROUND : Math.min(FAULTS_PER_ROUND, left);
    yield planRound(`${values.seed}/${round}`, count);
  }
}
const describe = ({ atMs, kind, detail }: Step) => `+${atMs} ms ${kind}: ${detail}`;

const startedAt = performance.now();
const say = (text: string) =>
  console.log(`${Math.round((performance.now() - startedAt) / 1000)} s: ${text}`);

let lastNoticeAt = 0;
function onWait(obstacle: string): void {
  if (performance.now() - lastNoticeAt < NOTICE_MS) return;
  lastNoticeAt = performance.now();
  say(`waiting: ${obstacle.slice(0, 300)}`);
}

async function runAll(run: FaultRun, steps: string[]): Promise<void> {
  const { observer, world, user } = run;
  const record = (step: Step) => steps.push(`${new Date().toISOString()} ${describe(step)}`);
  const samples: Usage[] = [];
  // A leak fails the run too, but spoils nothing that follows.
  const isHarmed = () => observer.violations.some(({ invariant }) => invariant !== "stays flat");
  async function rest(after: string): Promise<boolean> {
    say(`${after} ended`);
    await run.rest({ onWait });
    if (isHarmed()) return false;
    await user.placeAll();
    await run.converge({ onWait });
    const usage = await usageAlone(world, user.wishes);
    const { forgotten, watched: _, ...figures } = usage;
    say(`at rest: ${JSON.stringify(figures)}`);
    samples.push(usage);
    if (forgotten.length > 0)
      observer.report(
        "stays flat",
        `it keeps keys of deleted objects: ${JSON.stringify(forgotten.slice(0, 20))}`,
      );
    return true;
  }

  if (!(await rest("set-up"))) return;
  for (const round of rounds()) {
    await run.play(round, record);
    if (!(await rest(`round ${samples.length}`))) return;
  }
  const warm = samples.slice(WARM_UP_ROUNDS);
  if (warm.length < 4) say("too few rounds to judge growth");
  else {
    const growth = growthBetween(warm.slice(0, 2), warm.slice(-2));
    for (const message of growth) observer.report("stays flat", message);
    if (growth.length === 0) say("nothing has grown");
  }
  for (const step of FINALE) {
    await run.play([step], record);
    await run.converge({ onWait });
    say(`${step.kind}: ${step.detail}`);
    if (isHarmed()) return;
  }
  await rest("the finale");
}

if (values.plan) {
  console.log([...rounds()].flat().map(describe).join("\n"));
} else {
  say(`seed ${values.seed}`);
  await using run = await FaultRun.start();
  const { observer, world } = run;
  const steps: string[] = [];
  observer.onViolation = ({ invariant, message }) => say(`VIOLATED ${invariant}: ${message}`);
  await runAll(run, steps);

  console.table(Object.fromEntries([...run.tally].sort(([a], [b]) => a.localeCompare(b))));
  say(
    `${run.edits} edits, ${observer.sightings} changes seen, ${observer.budgets.steps} rollout steps and ${observer.returns} returns judged`,
  );
  if (observer.violations.length > 0) {
    const folder = mkdtempSync(join(tmpdir(), "keelson-faults-"));
    writeFileSync(join(folder, "steps.log"), steps.join("\n"));
    for (const [name, replica] of Object.entries(world.replicas))
      writeFileSync(join(folder, `${name}.log`), replica.log());
    say(`the logs are in ${folder}. Replay with --seed ${values.seed} and the same length`);
    process.exitCode = 1;
  }
}
