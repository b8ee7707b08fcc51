import { planRound, planWaves, type PlannedBinding } from "@keelson/rollout";

const clusters: PlannedBinding[] = ["a", "b", "c", "d", "e"].map((cluster) => ({
  cluster,
  state: "Bound",
  outdated: true,
  ready: true,
}));
const limits = { maxUnavailable: "25%", maxSurge: "25%", unavailablePeriodSeconds: 60 };

export const next = planRound(clusters, limits).picked.map(({ cluster }) => cluster); // a, b
export const waves = planWaves(clusters, limits); // a b, then c d, then e
