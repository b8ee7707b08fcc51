import pMap from "p-map";

/**
 * Maps a few items at a time, for a reconcile with many requests. It throws the first error only
 * once every started call has ended, so that no write outlives its run. One failure stops no other
 * item unless you set `stopOnError`.
 */
export async function mapConcurrently<T, R>(
  items: Iterable<T>,
  map: (item: T) => Promise<R>,
  { concurrency = 32, stopOnError = false } = {},
): Promise<R[]> {
  const errors: unknown[] = [];
  const attempt = (item: T) =>
    stopOnError && errors.length > 0
      ? undefined
      : map(item).catch((error: unknown) => void errors.push(error));
  const results = await pMap(items, attempt, { concurrency });
  if (errors.length > 0) throw errors[0];
  return results as R[];
}
