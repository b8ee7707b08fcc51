import { compareBytewise } from "@keelson/types";
import {
  ineligibleReason,
  type ClusterDecision,
  type MemberCluster,
  type SchedulingPolicy,
} from "@keelson/types/fleet";
import { affinityScorer } from "./affinity.ts";
import { mismatchReason } from "./filter.ts";
import { siteFinder, type Site } from "./spread.ts";

/** A cluster that was picked before. */
export interface EarlierPick {
  readonly decision: ClusterDecision;
  /** Whether it was picked under the policy that is being scheduled, and so stays picked. */
  readonly isSamePolicy: boolean;
  /** Whether it has been given something to run. */
  readonly isBound: boolean;
}

/** What the scheduler decides on. */
export interface SchedulingInput {
  /** With its defaults filled in. PickAll if absent. */
  readonly policy?: SchedulingPolicy;
  /** The whole fleet. */
  readonly clusters: readonly MemberCluster[];
  readonly earlier?: readonly EarlierPick[];
  /** The namespace of a ResourcePlacement. */
  readonly namespace?: string;
  /** In milliseconds, to judge heartbeats by. */
  readonly now: number;
}

/** The scheduler's decisions, each list in the order of the clusters' names. */
export interface Schedule {
  readonly picked: readonly ClusterDecision[];
  readonly rejected: readonly ClusterDecision[];
  /** How many more clusters the policy wants. */
  readonly shortfall: number;
}

type Picks = Map<string, ClusterDecision>;

const PICK_REASONS = {
  PickAll: "it matches the policy",
  PickN: "it ranked among the best",
  PickFixed: "it is in clusterNames",
};

const nameOf = (cluster: MemberCluster) => cluster.metadata.name;

const byName = (a: ClusterDecision, b: ClusterDecision) =>
  compareBytewise(a.clusterName, b.clusterName);

function byScore({ clusterScore: a }: ClusterDecision, { clusterScore: b }: ClusterDecision) {
  return (
    (a?.priorityScore ?? 0) - (b?.priorityScore ?? 0) ||
    (a?.affinityScore ?? 0) - (b?.affinityScore ?? 0)
  );
}

/** The earlier picks that stay: all under the same policy, or the best if it now wants fewer. */
function survivors(earlier: readonly EarlierPick[], limit = Infinity): Picks {
  const best = earlier
    .filter(({ isSamePolicy }) => isSamePolicy)
    .sort(
      (a, b) =>
        Number(b.isBound) - Number(a.isBound) ||
        byScore(b.decision, a.decision) ||
        byName(b.decision, a.decision),
    );
  return new Map(best.slice(0, limit).map(({ decision }) => [decision.clusterName, decision]));
}

interface Round {
  readonly policy: SchedulingPolicy;
  readonly fleet: readonly MemberCluster[];
  readonly candidates: readonly MemberCluster[];
  readonly incumbents: ReadonlySet<string>;
}

/** The candidates of each site, the best last. Only that one can be the site's next pick. */
function queuesOf(round: Round, siteOf: (cluster: MemberCluster) => Site) {
  const { policy, fleet, candidates, incumbents } = round;
  const affinityOf = affinityScorer(policy, fleet);
  const isIncumbent = (name: string) => Number(incumbents.has(name));
  const ranked = candidates
    .map((cluster) => ({
      name: nameOf(cluster),
      score: affinityOf(cluster),
      site: siteOf(cluster),
    }))
    .sort(
      (a, b) =>
        a.score - b.score ||
        isIncumbent(a.name) - isIncumbent(b.name) ||
        compareBytewise(a.name, b.name),
    )
    .map((candidate, rank) => ({ ...candidate, rank }));
  return [...Map.groupBy(ranked, ({ site }) => site).values()];
}

/** Adds the best candidates until there are enough, or none fits the spread. Says why not the rest. */
function pickBest(picked: Picks, round: Round): [cluster: string, refusal: string][] {
  const { policy, fleet, candidates } = round;
  const siteOf = siteFinder(policy, fleet);
  for (const cluster of fleet) if (picked.has(nameOf(cluster))) siteOf(cluster).add();

  const wanted = policy.numberOfClusters ?? 0;
  const queues = picked.size < wanted ? queuesOf(round, siteOf) : [];
  while (picked.size < wanted) {
    let best: (typeof queues)[number] | undefined;
    let [priorityScore, rank] = [-Infinity, Infinity];
    for (const queue of queues) {
      const next = queue.at(-1);
      if (!next) continue;
      const { score } = next.site;
      if (score < priorityScore || (score === priorityScore && next.rank < rank)) continue;
      [best, priorityScore, rank] = [queue, score, next.rank];
    }
    const choice = best?.pop();
    if (!choice) break;
    choice.site.add();
    const clusterScore = { affinityScore: choice.score, priorityScore };
    picked.set(choice.name, {
      clusterName: choice.name,
      selected: true,
      clusterScore,
      reason: PICK_REASONS.PickN,
    });
  }
  return candidates
    .filter((cluster) => !picked.has(nameOf(cluster)))
    .map((cluster) => [
      nameOf(cluster),
      siteOf(cluster).violation ?? "enough other clusters are picked",
    ]);
}

/** Picks the clusters for a policy, and says of every other cluster why it was not picked. */
export function schedule(input: SchedulingInput): Schedule {
  const { policy = { placementType: "PickAll" }, clusters: fleet, namespace, now } = input;
  const { placementType, clusterNames = [], numberOfClusters } = policy;
  const staying = new Set(fleet.filter(({ metadata }) => !metadata.deletionTimestamp).map(nameOf));
  const earlier = (input.earlier ?? []).filter(({ decision }) => staying.has(decision.clusterName));
  const incumbents = new Set(earlier.map(({ decision }) => decision.clusterName));
  const picked = survivors(earlier, numberOfClusters);

  const named = new Set(clusterNames);
  const refusals = new Map<string, string>();
  const candidates: MemberCluster[] = [];
  for (const cluster of fleet) {
    const name = nameOf(cluster);
    if (picked.has(name)) continue;
    const mismatch =
      placementType === "PickFixed"
        ? !named.has(name) && "it is not in clusterNames"
        : mismatchReason(cluster, policy, namespace);
    // Silence is no ground to remove what a cluster runs: it may be the hub that was away.
    const reason = mismatch || (!incumbents.has(name) && ineligibleReason(cluster, now));
    if (reason) refusals.set(name, reason);
    else candidates.push(cluster);
  }

  if (placementType === "PickN") {
    const passedOver = pickBest(picked, { policy, fleet, candidates, incumbents });
    for (const [name, reason] of passedOver) refusals.set(name, reason);
  } else {
    for (const clusterName of candidates.map(nameOf)) {
      picked.set(clusterName, { clusterName, selected: true, reason: PICK_REASONS[placementType] });
    }
    for (const name of clusterNames.filter((item) => !picked.has(item) && !refusals.has(item))) {
      refusals.set(name, "there is no such member cluster");
    }
  }

  return {
    picked: [...picked.values()]
      .map((decision) => ({ ...decision, reason: PICK_REASONS[placementType] }))
      .sort(byName),
    rejected: [...refusals]
      .map(([clusterName, reason]) => ({ clusterName, selected: false, reason }))
      .sort(byName),
    shortfall: Math.max(0, (numberOfClusters ?? clusterNames.length) - picked.size),
  };
}
