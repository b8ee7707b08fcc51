import { globSync } from "node:fs";
import { dirname } from "node:path";
import { parseArgs } from "node:util";
import type { Benchmark, Figure } from "./harness.ts";

const { positionals, values } = parseArgs({
  allowPositionals: true,
  options: {
    scale: { type: "string", default: "1" },
    rounds: { type: "string", default: "3" },
    only: { type: "string" },
  },
});
const options = { scale: Number(values.scale), rounds: Number(values.rounds), only: values.only };
if (!(options.scale > 0 && options.rounds >= 1)) {
  console.error("--scale takes a number above 0, and --rounds one of 1 or more.");
  process.exit(2);
}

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
  const figures = await run(options);
  const width = Math.max(...figures.map((figure) => figure.name.length));
  for (const figure of figures) {
    const amount = `${Number(figure.value.toPrecision(3))} ${figure.unit}`;
    console.log(`  ${figure.name.padEnd(width)} ${amount.padEnd(14)} ${verdict(figure)}`.trimEnd());
  }
}
