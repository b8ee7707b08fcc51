import { matchesSelector } from "@keelson/types";
import type { ClusterSelectorTerm, MemberCluster, SchedulingPolicy } from "@keelson/types/fleet";
import { propertyOf } from "./properties.ts";

type Scorer = (cluster: MemberCluster) => number;

export function preferences(policy?: SchedulingPolicy) {
  return policy?.affinity?.clusterAffinity?.preferredDuringSchedulingIgnoredDuringExecution ?? [];
}

/** Gives each cluster a part of the weight, by where it stands between the fleet's extremes. */
function sorterScorer(
  { name, sortOrder }: NonNullable<ClusterSelectorTerm["propertySorter"]>,
  weight: number,
  fleet: readonly MemberCluster[],
): Scorer {
  const values = fleet.flatMap((cluster) => propertyOf(cluster, name) ?? []);
  const least = values.reduce((a, b) => (a < b ? a : b), values[0] ?? 0n);
  const range = values.reduce((a, b) => (a > b ? a : b), least) - least;
  return (cluster) => {
    const value = propertyOf(cluster, name);
    if (value === undefined || range === 0n) return 0;
    const lead = sortOrder === "Descending" ? value - least : range - (value - least);
    // Exact, with halves rounded away from zero.
    const size = (2n * lead * BigInt(Math.abs(weight)) + range) / (2n * range);
    return Math.sign(weight) * Number(size);
  };
}

/** Sums the weights of the preferences that a cluster matches. */
export function affinityScorer(policy: SchedulingPolicy, fleet: readonly MemberCluster[]): Scorer {
  const scorers = preferences(policy).map(({ weight, preference }): Scorer => {
    const { labelSelector = {}, propertySorter } = preference;
    const score = propertySorter ? sorterScorer(propertySorter, weight, fleet) : () => weight;
    return (cluster) =>
      matchesSelector(labelSelector, cluster.metadata.labels) ? score(cluster) : 0;
  });
  return (cluster) => scorers.reduce((sum, score) => sum + score(cluster), 0);
}
