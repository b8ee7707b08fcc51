// Times tables of work on a small and a large input, and compares the growth with the input's.
import { median, type Figure } from "./harness.ts";

/** Caches and garbage collection make linear work up to about twice as dear on a large input. */
const MOST_GROWTH = 3;
const REPEAT_FOR_MS = 40;

/** How many items were handled, which must be all, or else whether the result is right. */
type Outcome = number | boolean;
type Work<Input> = (input: Input, size: number) => Outcome | Promise<Outcome>;

/** Work to time, perhaps after a step that is not timed. */
type Row<Input> =
  | Work<Input>
  | { before(input: Input, size: number): unknown; readonly run: Work<Input> };

interface Definition<Input> {
  /** What the sizes count. */
  readonly of: string;
  readonly sizes: readonly [small: number, large: number];
  /** Makes the input. What it puts on `stack` is disposed of after the last row. */
  input(this: void, size: number, stack: AsyncDisposableStack): Input | Promise<Input>;
  /** Each row builds on those before it, so it runs only once. */
  readonly inOrder?: boolean;
  readonly rows: Readonly<Record<string, Row<Input>>>;
}

export interface TableOptions {
  readonly scale: number;
  readonly rounds: number;
  /** Runs only the tables whose subject matches this pattern. */
  readonly only?: string;
}

export type Table = (options: TableOptions) => Promise<Figure[]>;

/** The mean of as many runs as fill `forMs`, and of one at least. */
async function meanMs(work: () => Promise<void>, forMs: number): Promise<number> {
  const start = performance.now();
  for (let runs = 1; ; runs++) {
    await work();
    const elapsed = performance.now() - start;
    if (elapsed >= forMs) return elapsed / runs;
  }
}

async function timeRows<Input>(definition: Definition<Input>, size: number, rounds: number) {
  const { of, inOrder, rows } = definition;
  console.error(`  ${size} ${of}`);
  await using stack = new AsyncDisposableStack();
  const input = await definition.input(size, stack);
  const times = [];
  for (const [name, row] of Object.entries(rows)) {
    const run = "run" in row ? row.run : row;
    const work = async () => {
      const outcome = await run(input, size);
      if (outcome !== true && outcome !== size)
        throw new Error(`"${name}" gave ${outcome} for ${size} ${of}`);
    };
    const samples = [];
    for (let round = 0; round < (inOrder ? 1 : rounds); round++) {
      if ("before" in row) await row.before(input, size);
      samples.push(await meanMs(work, inOrder || "before" in row ? 0 : REPEAT_FOR_MS));
    }
    times.push(median(samples));
  }
  return times;
}

const column = (ms: number) => `${Number(ms.toPrecision(2))} ms`.padStart(12);

/** A benchmark that runs these tables in turn. */
export function allOf(tables: readonly Table[]): Table {
  return async (options) => {
    const figures = [];
    for (const run of tables) figures.push(...(await run(options)));
    return figures;
  };
}

/** Its figures are the growth in time over the growth in size: 1 is linear. */
export function table<Input>(definition: Definition<Input>): Table {
  const { of, sizes, rows } = definition;
  return async ({ scale, rounds, only = "" }) => {
    if (!new RegExp(only).test(of)) return [];
    const [small, large] = [sizes[0], Math.max(sizes[0], Math.ceil(sizes[1] * scale))];
    const smallTimes = await timeRows(definition, small, rounds);
    const largeTimes = await timeRows(definition, large, rounds);
    return Object.keys(rows).map((name, at) => {
      const [smallMs = Number.NaN, largeMs = Number.NaN] = [smallTimes[at], largeTimes[at]];
      return {
        name: `${name.padEnd(42)} ${`${small} → ${large} ${of}`.padEnd(32)}${column(smallMs)}${column(largeMs)} `,
        value: Number((largeMs / smallMs / (large / small)).toPrecision(2)),
        unit: "× linear",
        atMost: MOST_GROWTH,
      };
    });
  };
}
