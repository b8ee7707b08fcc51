import { mapConcurrently } from "@keelson/runtime";
import { applyWaveOf, type WorkResourceIdentifier } from "@keelson/types/fleet";

/** Groups objects so that what one needs comes in an earlier group. */
export function inWaves<T extends { readonly identifier: WorkResourceIdentifier }>(
  items: readonly T[],
): T[][] {
  const waves = Map.groupBy(items, (item) => applyWaveOf(item.identifier));
  return [...waves].sort(([a], [b]) => a - b).map(([, wave]) => wave);
}

/** Stops at the first error, since an unreachable member would make each item wait in turn. */
export function inParallel<T, R>(items: readonly T[], map: (item: T) => Promise<R>): Promise<R[]> {
  return mapConcurrently(items, map, { concurrency: 16, stopOnError: true });
}
