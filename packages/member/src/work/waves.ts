import { applyWaveOf, type WorkResourceIdentifier } from "@keelson/types/fleet";
import pMap from "p-map";

/** Groups objects so that what one needs comes in an earlier group. */
export function inWaves<T extends { readonly identifier: WorkResourceIdentifier }>(
  items: readonly T[],
): T[][] {
  const waves = Map.groupBy(items, (item) => applyWaveOf(item.identifier));
  return [...waves].sort(([a], [b]) => a - b).map(([, wave]) => wave);
}

const CONCURRENCY = 16;

/** Maps a few items at a time. After an error it starts no more, and throws once all have ended. */
export async function inParallel<T, R>(
  items: readonly T[],
  map: (item: T) => Promise<R>,
): Promise<R[]> {
  const errors: unknown[] = [];
  const attempt = (item: T) =>
    errors.length > 0 ? undefined : map(item).catch((error: unknown) => void errors.push(error));
  const results = await pMap(items, attempt, { concurrency: CONCURRENCY });
  if (errors.length > 0) throw errors[0];
  return results as R[];
}
