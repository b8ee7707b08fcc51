import type { ObjectRef } from "../object.ts";
import {
  ClusterResourceBinding,
  ClusterSchedulingPolicySnapshot,
  ResourceBinding,
  SchedulingPolicySnapshot,
} from "./bindings.ts";
import { ClusterResourcePlacement, ResourcePlacement } from "./placement.ts";
import { ClusterResourceSnapshot, ResourceSnapshot } from "./revisions.ts";

/** The kinds of one scope, so that cluster-scoped and namespaced placements share their code. */
export interface FleetScope {
  /** For controller names. */
  readonly name: "cluster" | "namespaced";
  readonly namespaced: boolean;
  readonly Placement: typeof ClusterResourcePlacement;
  readonly PolicySnapshot: typeof ClusterSchedulingPolicySnapshot;
  readonly ResourceSnapshot: typeof ClusterResourceSnapshot;
  readonly Binding: typeof ClusterResourceBinding;
}

/** ClusterResourcePlacement and its kinds. */
export const clusterScope: FleetScope = {
  name: "cluster",
  namespaced: false,
  Placement: ClusterResourcePlacement,
  PolicySnapshot: ClusterSchedulingPolicySnapshot,
  ResourceSnapshot: ClusterResourceSnapshot,
  Binding: ClusterResourceBinding,
};

/** ResourcePlacement and its kinds. */
export const namespacedScope: FleetScope = {
  name: "namespaced",
  namespaced: true,
  Placement: ResourcePlacement,
  PolicySnapshot: SchedulingPolicySnapshot,
  ResourceSnapshot,
  Binding: ResourceBinding,
};

/** Both scopes. */
export const FLEET_SCOPES: readonly FleetScope[] = [clusterScope, namespacedScope];

/** The scope of a placement, binding or snapshot. */
export function scopeOf({ namespace }: ObjectRef): FleetScope {
  return namespace ? namespacedScope : clusterScope;
}
