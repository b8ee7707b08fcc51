import { globSync } from "node:fs";
import { dirname } from "node:path";
import { parseArgs } from "node:util";
import type { Benchmark, Figure } from "./harness.ts";

const { positionals, values } = parseArgs({
  allowPositionals: true,
  options: { scale: { type: "string", default: "1" }, rounds: { type: "string", default: "3" } },
});

const available = globSync("*/main.ts", { cwd: import.meta.dirname })
  .map(dirname)
  .sort();
const unknown = positionals.find((name) => !available.includes(name));
if (unknown) {
  console.error(`There is no benchmark "${unknown}". Choose from: ${available.join(", ")}`);
  process.exit(2);
}

function verdict({ value, atMost, atLeast }: Figure): string {
  const met = value <= (atMost ?? Infinity) && value >= (atLeast ?? -Infinity);
  if (atMost === undefined && atLeast === undefined) return "";
  if (!met) process.exitCode = 1;
  return `target ${atMost === undefined ? `≥ ${atLeast}` : `≤ ${atMost}`}: ${met ? "met" : "MISSED"}`;
}

for (const name of positionals.length > 0 ? positionals : available) {
  console.log(name);
  const { default: run } = (await import(`./${name}/main.ts`)) as { default: Benchmark };
  for (const figure of await run({ scale: Number(values.scale), rounds: Number(values.rounds) })) {
    const amount = `${Number(figure.value.toPrecision(3))} ${figure.unit}`;
    console.log(`  ${figure.name.padEnd(56)} ${amount.padEnd(14)} ${verdict(figure)}`.trimEnd());
  }
}
