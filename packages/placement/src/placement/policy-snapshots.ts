import { hashOf, type Cache, type Context } from "@keelson/runtime";
import { controllerReferenceTo, ownField, type ObjectRef } from "@keelson/types";
import {
  belongingTo,
  FleetAnnotation,
  FleetLabel,
  policyIndexOf,
  scopeOf,
  type Placement,
  type PolicySnapshot,
  type SchedulingPolicy,
} from "@keelson/types/fleet";

/** A placement's policy snapshots, the latest first. */
export function policySnapshotsOf(cache: Cache, placement: ObjectRef): PolicySnapshot[] {
  return cache
    .list(scopeOf(placement).PolicySnapshot, belongingTo(placement))
    .toSorted((a, b) => policyIndexOf(b) - policyIndexOf(a));
}

export const isLatest = ({ metadata }: PolicySnapshot): boolean =>
  metadata.labels?.[FleetLabel.isLatest] === "true";

/** The whole policy that a snapshot stands for, unless someone has damaged it. */
export function policyOf({ spec, metadata }: PolicySnapshot): SchedulingPolicy | undefined {
  if (spec.policy?.placementType !== "PickN") return spec.policy;
  const numberOfClusters = Number(metadata.annotations?.[FleetAnnotation.numberOfClusters]);
  // An unreadable number must not drop clusters as if it were 0.
  return Number.isInteger(numberOfClusters) ? { ...spec.policy, numberOfClusters } : undefined;
}

/** If the snapshots are lost, the one that bindings name is made again, so that no pick changes. */
function indexInUse(cache: Cache, placement: ObjectRef): number {
  return cache
    .list(scopeOf(placement).Binding, belongingTo(placement))
    .map(({ spec }) => Number(spec.schedulingPolicySnapshotName?.split("-").at(-1)) || 0)
    .reduce((highest, index) => Math.max(highest, index), 0);
}

async function makeLatest(
  placement: Placement,
  newest: PolicySnapshot | undefined,
  { cache, client }: Context<Placement>,
) {
  const { name, namespace, generation } = placement.metadata;
  const kind = scopeOf(placement.metadata).PolicySnapshot;
  const whole: SchedulingPolicy = placement.spec.policy ?? { placementType: "PickAll" };
  const { numberOfClusters, ...policy } = whole;
  const policyHash = hashOf(policy);
  const labels = { [FleetLabel.isLatest]: "true" };
  const annotations = {
    [FleetAnnotation.placementGeneration]: `${generation}`,
    ...(numberOfClusters !== undefined && {
      [FleetAnnotation.numberOfClusters]: `${numberOfClusters}`,
    }),
  };

  if (newest?.spec.policyHash === policyHash) {
    const isAnnotated = Object.entries(annotations).every(
      ([key, value]) => ownField(newest.metadata.annotations, key) === value,
    );
    if (isAnnotated && isLatest(newest)) return newest;
    return client.patch(kind, newest.metadata, { metadata: { labels, annotations } });
  }
  const index = newest ? policyIndexOf(newest) + 1 : indexInUse(cache, placement.metadata);
  return client.create(kind, {
    metadata: {
      name: `${name}-${index}`,
      namespace,
      labels: { ...labels, [FleetLabel.placement]: name, [FleetLabel.policyIndex]: `${index}` },
      annotations,
      ownerReferences: [controllerReferenceTo(placement)],
    },
    spec: { policy, policyHash },
  });
}

/** Gives the snapshot of the placement's current policy, and prunes the history behind it. */
export async function syncPolicySnapshots(
  placement: Placement,
  context: Context<Placement>,
): Promise<PolicySnapshot> {
  const { cache, client } = context;
  const scope = scopeOf(placement.metadata);
  const known = policySnapshotsOf(cache, placement.metadata);
  // Made before the previous one is demoted, so that there is never no latest.
  const latest = await makeLatest(placement, known[0], context);
  const older = known.filter(({ metadata }) => metadata.name !== latest.metadata.name);
  for (const { metadata } of older.filter(isLatest)) {
    const labels = { [FleetLabel.isLatest]: "false" };
    await client.patch(scope.PolicySnapshot, metadata, { metadata: { labels } });
  }
  for (const { metadata } of older.slice(placement.spec.revisionHistoryLimit - 1)) {
    const isNamed = cache
      .list(scope.Binding, belongingTo(placement.metadata))
      .some(({ spec }) => spec.schedulingPolicySnapshotName === metadata.name);
    if (!isNamed) await client.delete(scope.PolicySnapshot, metadata);
  }
  return latest;
}
