import { nameSelector, type AnyResource, type LabelSelector, type ObjectRef } from "@keelson/types";
import {
  ClusterResourceOverride,
  ClusterResourceOverrideSnapshot,
  FleetLabel,
  MemberCluster,
  ResourceOverride,
  ResourceOverrideSnapshot,
  scopeOf,
  type FleetScope,
} from "@keelson/types/fleet";
import { policyKindIn } from "../policy/rules.ts";
import { stagedKindsIn } from "../staged/kinds.ts";

/** A kind, and which of its objects to read. */
export interface RolloutSource {
  readonly resource: AnyResource;
  readonly namespace?: string;
  readonly labelSelector?: LabelSelector;
  readonly fieldSelector?: string;
}

/** What `rolloutReport` reads: for one placement, or for all those of a scope. */
export function rolloutSources(subject: ObjectRef | FleetScope): RolloutSource[] {
  const isScope = "Placement" in subject;
  const scope = isScope ? subject : scopeOf(subject);
  const nearby = isScope ? {} : { namespace: subject.namespace };
  const named = isScope ? {} : { ...nearby, fieldSelector: nameSelector(subject.name) };
  const owned = isScope
    ? {}
    : { ...nearby, labelSelector: { matchLabels: { [FleetLabel.placement]: subject.name } } };
  return [
    { resource: scope.Placement, ...named },
    { resource: policyKindIn(scope), ...named },
    { resource: scope.PolicySnapshot, ...owned },
    { resource: scope.ResourceSnapshot, ...owned },
    { resource: scope.Binding, ...owned },
    { resource: stagedKindsIn(scope).Run, ...nearby },
    { resource: ResourceOverride, ...nearby },
    { resource: ResourceOverrideSnapshot, ...nearby },
    { resource: ClusterResourceOverride },
    { resource: ClusterResourceOverrideSnapshot },
    { resource: MemberCluster },
  ];
}
