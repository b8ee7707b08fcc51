import { ownField } from "@keelson/types";
import type { MemberCluster, SchedulingPolicy } from "@keelson/types/fleet";

type Constraint = NonNullable<SchedulingPolicy["topologySpreadConstraints"]>[number];

const SOFT_VIOLATION_SCORE = -1000;

/** The clusters that share a value of one constraint's label. */
interface Domain {
  readonly tally: Tally;
  picks: number;
}

/** How the picks are spread over one constraint's domains. */
class Tally {
  readonly constraint: Constraint;
  readonly domains = new Map<string | undefined, Domain>();
  /** How many domains have each number of picks. */
  readonly #having: number[];
  #least = 0;

  constructor(constraint: Constraint, fleet: readonly MemberCluster[]) {
    this.constraint = constraint;
    for (const cluster of fleet) {
      const value = this.valueOn(cluster);
      if (value !== undefined) this.domains.set(value, { tally: this, picks: 0 });
    }
    this.#having = [this.domains.size];
  }

  valueOn({ metadata }: MemberCluster): string | undefined {
    return ownField(metadata.labels, this.constraint.topologyKey);
  }

  add(domain: Domain): void {
    const having = this.#having;
    having[domain.picks] = (having[domain.picks] ?? 0) - 1;
    domain.picks++;
    having[domain.picks] = (having[domain.picks] ?? 0) + 1;
    if (having[this.#least] === 0) this.#least++;
  }

  /** The score of one more pick in this domain. It is -Infinity if the pick is forbidden. */
  score({ picks }: Domain): number {
    const most = this.#having.length - 1;
    const isSoleLeast = picks === this.#least && this.#having[picks] === 1;
    const change = picks === most ? 1 : isSoleLeast ? -1 : 0;
    if (most - this.#least + change <= this.constraint.maxSkew) return -change;
    return this.constraint.whenUnsatisfiable === "ScheduleAnyway"
      ? SOFT_VIOLATION_SCORE
      : -Infinity;
  }
}

/** Where a cluster lies under every spread constraint. Clusters that lie alike share one. */
export class Site {
  readonly #domains: readonly Domain[];

  constructor(domains: readonly Domain[]) {
    this.#domains = domains;
  }

  /** What one more pick here does to the spread. It is -Infinity if there is a `violation`. */
  get score(): number {
    let sum = 0;
    for (const domain of this.#domains) sum += domain.tally.score(domain);
    return sum;
  }

  /** Why no more clusters can be picked here. */
  get violation(): string | undefined {
    const full = this.#domains.find((domain) => domain.tally.score(domain) === -Infinity);
    const { maxSkew, topologyKey } = full?.tally.constraint ?? {};
    return full && `it would exceed the maxSkew of ${maxSkew} on ${topologyKey}`;
  }

  /** Counts a pick. */
  add(): void {
    for (const domain of this.#domains) domain.tally.add(domain);
  }
}

/** Gives each of a fleet's clusters its site. At first nothing is picked. */
export function siteFinder(
  { topologySpreadConstraints = [] }: SchedulingPolicy,
  fleet: readonly MemberCluster[],
): (cluster: MemberCluster) => Site {
  const tallies = topologySpreadConstraints.map((constraint) => new Tally(constraint, fleet));
  const sites = new Map<string, Site>();
  return (cluster) => {
    const key = JSON.stringify(tallies.map((tally) => tally.valueOn(cluster)));
    return sites.getOrInsertComputed(
      key,
      () => new Site(tallies.flatMap((tally) => tally.domains.get(tally.valueOn(cluster)) ?? [])),
    );
  };
}
