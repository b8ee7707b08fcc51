import { Backlog, type PlannedBinding, type RollingLimits } from "./backlog.ts";

const settlesUnaided = ({ state, deleting, outdated, failed }: PlannedBinding) =>
  deleting || (state === "Bound" && !outdated && !failed);

/**
 * The clusters that would move together, round after round, if each became ready once moved. A
 * cluster in no wave cannot move until something else changes.
 */
export function planWaves(bindings: readonly PlannedBinding[], limits: RollingLimits): string[][] {
  const backlog = new Backlog(bindings);
  const settle = (binding: PlannedBinding) => {
    const { cluster, state, deleting, diffMode } = binding;
    backlog.count(binding, -1);
    if (!deleting && state !== "Unscheduled")
      backlog.count({ cluster, state: "Bound", ready: true, diffMode }, 1);
  };
  const waves: string[][] = [];
  for (let underWay = bindings.filter(settlesUnaided); ; underWay = []) {
    const { picked } = backlog.take(limits);
    if (picked.length > 0) waves.push(picked.map(({ cluster }) => cluster));
    else if (underWay.length === 0) return waves;
    for (const binding of picked.concat(underWay)) settle(binding);
  }
}
