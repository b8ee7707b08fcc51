import { ownField } from "@keelson/types";
import type { MemberCluster, SchedulingPolicy } from "@keelson/types/fleet";

type Constraint = NonNullable<SchedulingPolicy["topologySpreadConstraints"]>[number];

/** What picking one more cluster does to the spread. */
export interface SpreadVerdict {
  readonly score: number;
  /** Why the cluster must not be picked. */
  readonly violation?: string;
}

const SOFT_VIOLATION_SCORE = -1000;

function constraintJudge(
  { topologyKey, maxSkew, whenUnsatisfiable }: Constraint,
  fleet: readonly MemberCluster[],
  picked: { has(name: string): boolean },
): (cluster: MemberCluster) => SpreadVerdict {
  const domainOf = ({ metadata }: MemberCluster) => ownField(metadata.labels, topologyKey);
  const counts = new Map<string | undefined, number>();
  for (const cluster of fleet) {
    const domain = domainOf(cluster);
    if (domain === undefined) continue;
    counts.set(domain, (counts.get(domain) ?? 0) + Number(picked.has(cluster.metadata.name)));
  }
  const [least = 0, second, ...rest] = [...counts.values()].sort((a, b) => a - b);
  const most = rest.at(-1) ?? second ?? least;
  return (cluster) => {
    const count = counts.get(domainOf(cluster));
    if (count === undefined) return { score: 0 };
    const change = count === most ? 1 : count === least && count !== second ? -1 : 0;
    if (most - least + change <= maxSkew) return { score: -change };
    return whenUnsatisfiable === "ScheduleAnyway"
      ? { score: SOFT_VIOLATION_SCORE }
      : { score: 0, violation: `it would exceed the maxSkew of ${maxSkew} on ${topologyKey}` };
  };
}

/** Judges candidates for the next pick against every spread constraint. */
export function spreadJudge(
  { topologySpreadConstraints = [] }: SchedulingPolicy,
  fleet: readonly MemberCluster[],
  picked: { has(name: string): boolean },
): (cluster: MemberCluster) => SpreadVerdict {
  const judges = topologySpreadConstraints.map((item) => constraintJudge(item, fleet, picked));
  return (cluster) => {
    const verdicts = judges.map((judge) => judge(cluster));
    return {
      score: verdicts.reduce((sum, { score }) => sum + score, 0),
      violation: verdicts.find(({ violation }) => violation)?.violation,
    };
  };
}
