import { planRound, type PlannedBinding, type RollingLimits } from "./plan-round.ts";

/**
 * The clusters that would move together, round after round, if each became ready once moved. A
 * cluster in no wave cannot move until something else changes.
 */
export function planWaves(bindings: readonly PlannedBinding[], limits: RollingLimits): string[][] {
  const waves: string[][] = [];
  const settle = (current: readonly PlannedBinding[], moved: ReadonlySet<PlannedBinding>) =>
    current.flatMap((binding): PlannedBinding[] => {
      const { cluster, state, deleting, outdated, failed, diffMode } = binding;
      if (deleting || (moved.has(binding) && state === "Unscheduled")) return [];
      const isUnderWay = state === "Bound" && !outdated && !failed;
      return moved.has(binding) || isUnderWay
        ? [{ cluster, state: "Bound", ready: true, diffMode }]
        : [binding];
    });
  for (let current = bindings, isFirst = true; ; isFirst = false) {
    const { picked } = planRound(current, limits);
    if (picked.length > 0) waves.push(picked.map(({ cluster }) => cluster));
    else if (!isFirst) return waves;
    current = settle(current, new Set(picked));
  }
}
