import { desiredRevision, isCurrent, latestRelease, placedResources } from "@keelson/revisions";
import { POLICY_CONDITION, type Context } from "@keelson/runtime";
import { currentCondition, type Condition } from "@keelson/types";
import {
  belongingTo,
  MemberCluster,
  offlineReason,
  scopeOf,
  type Placement,
  type PlacementStatus,
  type PolicySnapshot,
} from "@keelson/types/fleet";
import { isPicked } from "../scheduler/binding-changes.ts";
import type { ClusterState } from "./cluster-status.ts";
import { STATUS_SYNCED } from "./mirror.ts";
import { placementStatus, stamped } from "./placement-status.ts";

const isWrittenElsewhere = ({ type }: Condition) =>
  type === POLICY_CONDITION || type === STATUS_SYNCED;

function replaceStatus({ status }: Context<Placement>, next: PlacementStatus): void {
  const others = status.current.conditions?.filter(isWrittenElsewhere) ?? [];
  status.replace({ ...next, conditions: [...(next.conditions ?? []), ...others] });
}

/** Says that the spec cannot be acted on. What the clusters run stays as it is. */
export function reportInvalid(
  placement: Placement,
  context: Context<Placement>,
  { reason, message }: { reason: string; message: string },
): void {
  const { kind, metadata, status } = placement;
  const scheduled = { type: `${kind}Scheduled`, status: "False", reason, message } as const;
  replaceStatus(context, {
    observedResourceIndex: status?.observedResourceIndex,
    selectedResources: status?.selectedResources,
    conditions: stamped([scheduled], status?.conditions, metadata.generation),
  });
  context.events.warning(reason, message);
}

/** Says that there is no verdict on the spec yet. */
export function reportPending(
  { kind }: Placement,
  { status }: Context<Placement>,
  message: string,
): void {
  status.condition({
    type: `${kind}Scheduled`,
    status: "Unknown",
    reason: "SchedulePending",
    message,
  });
}

/** Sets the whole status from decisions and bindings, and returns the number of clusters. */
export function reportProgress(
  placement: Placement,
  policy: PolicySnapshot,
  context: Context<Placement>,
): number {
  const { cache } = context;
  const { metadata } = placement;
  const scheduled = currentCondition(policy, "Scheduled");
  if (!scheduled || policy.status?.observedCRPGeneration !== metadata.generation) {
    reportPending(placement, context, "the scheduler has not yet seen this generation");
    return 0;
  }
  const decisions = policy.status?.targetClusters ?? [];
  const picked = new Map<string, ClusterState>(
    decisions.filter(({ selected }) => selected).map(({ clusterName: name }) => [name, { name }]),
  );
  const release = latestRelease(cache, metadata);
  for (const binding of cache
    .list(scopeOf(metadata).Binding, belongingTo(metadata))
    .filter(isPicked)) {
    const name = binding.spec.targetCluster;
    const cluster = cache.get(MemberCluster, name);
    picked.set(name, {
      name,
      binding,
      isCurrent:
        release && cluster && isCurrent(binding, desiredRevision(release, cluster.metadata)),
      offline: cluster && offlineReason(cluster),
    });
  }
  const next = placementStatus({
    placement,
    scheduled,
    picked: [...picked.values()],
    rejected: decisions.filter(({ selected }) => !selected),
    latestIndex: release ? `${release.index}` : placement.status?.observedResourceIndex,
    resourcesAt(index) {
      const named =
        `${release?.index}` === index
          ? release
          : latestRelease(cache, metadata, { resourceIndex: Number(index) });
      return named ? placedResources(named.snapshots) : placement.status?.selectedResources;
    },
  });
  replaceStatus(context, next);
  return picked.size;
}
