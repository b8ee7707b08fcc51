import pMap from "p-map";

const WRITES_IN_FLIGHT = 32;

/** Writes each item, a bounded number at a time. One failure stops no other, and is then thrown. */
export async function concurrently<T>(items: readonly T[], write: (item: T) => Promise<unknown>) {
  const failures: unknown[] = [];
  await pMap(items, (item) => write(item).catch((error: unknown) => failures.push(error)), {
    concurrency: WRITES_IN_FLIGHT,
  });
  if (failures.length > 0) throw failures[0];
}
