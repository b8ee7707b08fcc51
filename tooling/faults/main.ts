// Runs the built binary through seeded faults. docs/reliability.md has the method.
import { mkdtempSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { FINALE } from "./finale.ts";
import { planRound, type Step } from "./plan.ts";
import { FaultRun } from "./run.ts";
import { usageOf } from "./usage.ts";

const FAULTS_PER_ROUND = 500;
const NOTICE_MS = 20_000;

const { values } = parseArgs({
  options: {
    seed: { type: "string", default: `${Date.now()}` },
    faults: { type: "string", default: "1000" },
    plan: { type: "boolean", default: false },
  },
});
const total = Number(values.faults);
if (!Number.isInteger(total) || total < 0) throw new Error("--faults takes a whole number");

const rounds = Array.from({ length: Math.ceil(total / FAULTS_PER_ROUND) }, (_, round) =>
  planRound(
    `${values.seed}/${round}`,
    Math.min(FAULTS_PER_ROUND, total - round * FAULTS_PER_ROUND),
  ),
);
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
  const { observer, world } = run;
  const record = (step: Step) => steps.push(`${new Date().toISOString()} ${describe(step)}`);
  async function rest(after: string): Promise<boolean> {
    say(`${after} ended`);
    await run.rest({ onWait });
    if (observer.violations.length === 0) say(`at rest: ${JSON.stringify(usageOf(world))}`);
    return observer.violations.length === 0;
  }

  if (!(await rest("set-up"))) return;
  for (const [index, round] of rounds.entries()) {
    await run.play(round, record);
    if (!(await rest(`round ${index + 1} of ${rounds.length}`))) return;
  }
  for (const step of FINALE) {
    await run.play([step], record);
    await run.converge({ onWait });
    say(`${step.kind}: ${step.detail}`);
    if (observer.violations.length > 0) return;
  }
  await rest("the finale");
}

if (values.plan) {
  console.log(rounds.flat().map(describe).join("\n"));
} else {
  say(`seed ${values.seed}`);
  await using run = await FaultRun.start();
  const { observer, world } = run;
  const steps: string[] = [];
  observer.onViolation = ({ invariant, message }) => say(`VIOLATED ${invariant}: ${message}`);
  await runAll(run, steps);

  console.table(Object.fromEntries([...run.tally].sort(([a], [b]) => a.localeCompare(b))));
  say(
    `${run.edits} edits, ${observer.sightings} changes seen, ${observer.budgets.steps} rollout steps judged`,
  );
  if (observer.violations.length > 0) {
    const folder = mkdtempSync(join(tmpdir(), "keelson-faults-"));
    writeFileSync(join(folder, "steps.log"), steps.join("\n"));
    for (const [name, replica] of Object.entries(world.replicas))
      writeFileSync(join(folder, `${name}.log`), replica.log());
    say(`the logs are in ${folder}. Replay with --seed ${values.seed} --faults ${total}`);
    process.exitCode = 1;
  }
}
