import {
  ClusterResourcePlacementDisruptionBudget,
  ClusterResourcePlacementEviction,
  ClusterResourcePlacementStatus,
  FLEET_SCOPES,
  revisionResources,
} from "@keelson/types/fleet";
import type { DefinedResource } from "@keelson/types/schema";

/** The kinds that a hub needs besides MemberCluster, InternalMemberCluster and Work. */
export const placementResources: readonly DefinedResource[] = [
  ...FLEET_SCOPES.flatMap((scope) => [scope.Placement, scope.PolicySnapshot, scope.Binding]),
  ClusterResourcePlacementStatus,
  ClusterResourcePlacementEviction,
  ClusterResourcePlacementDisruptionBudget,
  ...revisionResources,
];
