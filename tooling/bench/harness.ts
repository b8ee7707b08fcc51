import { readFileSync } from "node:fs";

/** One line of a benchmark's report. */
export interface Figure {
  readonly name: string;
  readonly value: number;
  readonly unit: string;
  readonly atMost?: number;
  readonly atLeast?: number;
}

/** The default export of `tooling/bench/NAME/main.ts`. It throws if the work was not really done. */
export type Benchmark = (options: {
  /** Multiplies the usual size. */
  readonly scale: number;
  readonly rounds: number;
}) => Promise<Figure[]>;

export function median(values: readonly number[]): number {
  return percentile(values, 50);
}

export function percentile(values: readonly number[], rank: number): number {
  const sorted = values.toSorted((a, b) => a - b);
  return sorted[Math.max(0, Math.ceil((rank / 100) * sorted.length) - 1)] ?? Number.NaN;
}

/** Runs the contenders in turn, round after round, and gives the median of each measure. */
export async function alternate<Name extends string, Measure extends string>(
  rounds: number,
  contenders: Record<Name, () => Promise<Record<Measure, number>>>,
): Promise<Record<Name, Record<Measure, number>>> {
  const names = Object.keys(contenders) as Name[];
  const runs: { name: Name; measures: Record<string, number> }[] = [];
  for (let round = 1; round <= rounds; round++) {
    for (const name of names) {
      const measures = await contenders[name]();
      console.error(`  round ${round}, ${name}: ${JSON.stringify(measures)}`);
      runs.push({ name, measures });
    }
  }
  const medians = (name: Name) => {
    const samples = runs
      .filter((run) => run.name === name)
      .flatMap((run) => Object.entries(run.measures));
    const byMeasure = [...Map.groupBy(samples, ([measure]) => measure)];
    return Object.fromEntries(
      byMeasure.map(([measure, all]) => [measure, median(all.map(([, value]) => value))]),
    );
  };
  return Object.fromEntries(names.map((name) => [name, medians(name)])) as Record<
    Name,
    Record<Measure, number>
  >;
}

/** What a running process has used so far. It reads `/proc`, so benchmarks need Linux. */
export function usageOf(pid: number | undefined): {
  cpuSeconds: number;
  rssMb: number;
  peakRssMb: number;
} {
  const stat = readFileSync(`/proc/${pid}/stat`, "utf8");
  const [user, system] = stat
    .slice(stat.lastIndexOf(")") + 2)
    .split(" ")
    .slice(11, 13);
  const status = readFileSync(`/proc/${pid}/status`, "utf8");
  const megabytes = (field: string) =>
    Number(new RegExp(`${field}:\\s+(\\d+)`).exec(status)?.[1]) / 1024;
  return {
    cpuSeconds: (Number(user) + Number(system)) / 100,
    rssMb: megabytes("VmRSS"),
    peakRssMb: megabytes("VmHWM"),
  };
}
