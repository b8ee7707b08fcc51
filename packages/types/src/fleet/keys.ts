import type { KubeObject, ObjectRef } from "../object.ts";

/** The API group of member clusters. */
export const CLUSTER_GROUP = "cluster.kubernetes-fleet.io";

/** The API group of placements and all that derives from them. */
export const PLACEMENT_GROUP = "placement.kubernetes-fleet.io";

/** The prefix of the fleet's labels, annotations and finalizers. */
export const FLEET_PREFIX = "kubernetes-fleet.io/";

/** The labels on fleet objects. */
export const FleetLabel = {
  memberName: "kubernetes-fleet.io/member-name",
  isFleetResource: "kubernetes-fleet.io/is-fleet-resource",
  /** The name of the placement, cluster-scoped or not. */
  placement: "kubernetes-fleet.io/parent-CRP",
  placementNamespace: "kubernetes-fleet.io/parent-placement-namespace",
  isLatest: "kubernetes-fleet.io/is-latest-snapshot",
  policyIndex: "kubernetes-fleet.io/policy-index",
  resourceIndex: "kubernetes-fleet.io/resource-index",
  override: "kubernetes-fleet.io/parent-resource-override",
  overrideIndex: "kubernetes-fleet.io/override-index",
  binding: "kubernetes-fleet.io/parent-resource-binding",
  workResourceIndex: "kubernetes-fleet.io/parent-resource-snapshot-index",
  envelopeKind: "kubernetes-fleet.io/envelope-work",
  envelopeName: "kubernetes-fleet.io/envelope-name",
  envelopeNamespace: "kubernetes-fleet.io/envelope-namespace",
  updateRun: "kubernetes-fleet.io/targetUpdateRun",
  updatingStage: "kubernetes-fleet.io/targetUpdatingStage",
  taskType: "kubernetes-fleet.io/taskType",
  isLatestApproval: "kubernetes-fleet.io/isLatestUpdateRunApproval",
} as const;

/** The annotations on fleet objects, and on the objects that they place. */
export const FleetAnnotation = {
  placementGeneration: "kubernetes-fleet.io/CRP-generation",
  numberOfClusters: "kubernetes-fleet.io/number-of-clusters",
  resourceHash: "kubernetes-fleet.io/resource-hash",
  numberOfSnapshots: "kubernetes-fleet.io/number-of-resource-snapshots",
  numberOfEnvelopes: "kubernetes-fleet.io/number-of-enveloped-object",
  subindex: "kubernetes-fleet.io/subindex-of-resource-snapshot",
  previousBindingState: "kubernetes-fleet.io/previous-binding-state",
  resourceSnapshotName: "kubernetes-fleet.io/parent-resource-snapshot-name",
  resourceOverrideHash: "kubernetes-fleet.io/parent-resource-override-snapshot-hash",
  clusterOverrideHash: "kubernetes-fleet.io/parent-cluster-resource-override-snapshot-hash",
  specHash: "kubernetes-fleet.io/spec-hash",
  lastApplied: "kubernetes-fleet.io/last-applied-configuration",
  /** On a binding whose cluster ran the placement well before the binding fell silent, or was made. */
  wasAvailable: "keelson.dev/was-available",
} as const;

/** The finalizers on fleet objects. */
export const FleetFinalizer = {
  memberCluster: "kubernetes-fleet.io/membercluster-finalizer",
  placement: "kubernetes-fleet.io/crp-cleanup",
  /** On bindings and on Work. */
  work: "kubernetes-fleet.io/work-cleanup",
  override: "kubernetes-fleet.io/override-cleanup",
  updateRun: "kubernetes-fleet.io/stagedupdaterun-finalizer",
} as const;

const MEMBER_NAMESPACE_PREFIX = "fleet-member-";

/** The hub namespace that holds a member's Work. */
export function memberNamespace(cluster: string): string {
  return `${MEMBER_NAMESPACE_PREFIX}${cluster}`;
}

/** The member whose hub namespace this is, if it is one. */
export function memberOfNamespace(namespace: string | undefined): string | undefined {
  return namespace?.startsWith(MEMBER_NAMESPACE_PREFIX)
    ? namespace.slice(MEMBER_NAMESPACE_PREFIX.length)
    : undefined;
}

/** The placement that a snapshot or binding belongs to. It has a namespace if they have one. */
export function placementOf({ metadata }: Pick<KubeObject, "metadata">): ObjectRef | undefined {
  const name = metadata.labels?.[FleetLabel.placement];
  return name ? { name, namespace: metadata.namespace } : undefined;
}

/** The filter that lists a placement's snapshots or bindings from a cache. */
export function belongingTo({ name, namespace }: ObjectRef): {
  namespace: string | undefined;
  labels: { [key: string]: string };
} {
  return { namespace, labels: { [FleetLabel.placement]: name } };
}
