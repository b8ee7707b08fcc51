import { desiredRevision, type Reader, type Release } from "@keelson/revisions";
import {
  compareBytewise,
  currentCondition,
  matchesSelector,
  messageOf,
  ownField,
} from "@keelson/types";
import {
  belongingTo,
  MemberCluster,
  policyIndexOf,
  scopeOf,
  type Placement,
  type PolicySnapshot,
} from "@keelson/types/fleet";
import { checkSelector } from "../check-selector.ts";
import { finishedSchedule, unboundPick } from "../plan/schedule.ts";
import { isStaged } from "../policy/rules.ts";
import { placementOfRun, stagedKindsIn } from "./kinds.ts";
import type { ClusterStatus, RunStatus, UpdateRun } from "./run.ts";
import type { Stage } from "./strategy.ts";

/** The name of the stage that removes dropped clusters. */
const DELETE_STAGE = "kubernetes-fleet.io/deleteStage";

/** Why a run cannot start. */
export class InitializationError extends Error {
  override name = "InitializationError";
}

/** What a run starts from. */
export interface Prerequisites {
  readonly placement: Placement;
  readonly schedule: PolicySnapshot;
  readonly stages: readonly Stage[];
}

/** Finds a run's placement, strategy and schedule. Throws an `InitializationError`. */
export function prerequisitesOf(reader: Reader, run: UpdateRun): Prerequisites {
  const scope = scopeOf(run.metadata);
  const { Strategy } = stagedKindsIn(scope);
  const { placementName, stagedRolloutStrategyName: name } = run.spec;
  const placement = reader.get(scope.Placement, placementOfRun(run));
  const refuse = (problem: string) =>
    new InitializationError(
      `spec.placementName: ${scope.Placement.kind} ${placementName} ${problem}`,
    );
  if (!placement || placement.metadata.deletionTimestamp) throw refuse("does not exist");
  if (!isStaged(placement)) throw refuse("does not have the strategy type External");
  const strategy = reader.get(Strategy, { name, namespace: run.metadata.namespace });
  if (!strategy) {
    throw new InitializationError(
      `spec.stagedRolloutStrategyName: ${Strategy.kind} ${name} does not exist`,
    );
  }
  const schedule = finishedSchedule(reader, placement);
  if (!schedule || currentCondition(schedule, "Scheduled")?.status !== "True") {
    throw refuse("is not fully scheduled");
  }
  const unbound = unboundPick(
    schedule,
    reader.list(scope.Binding, belongingTo(placement.metadata)),
  );
  if (unbound) throw refuse(`has no binding for the picked cluster ${unbound}`);
  return { placement, schedule, stages: strategy.spec.stages };
}

function membersOf(stage: Stage, members: readonly MemberCluster[]): MemberCluster[] {
  const { labelSelector, sortingLabelKey } = stage;
  try {
    checkSelector(labelSelector, "labelSelector");
  } catch (cause) {
    throw new InitializationError(`stage ${stage.name}: ${messageOf(cause)}`, { cause });
  }
  const rankOf = ({ metadata }: MemberCluster) => {
    if (!sortingLabelKey) return 0;
    const value = ownField(metadata.labels, sortingLabelKey) ?? "";
    if (/^\d+$/.test(value)) return Number(value);
    throw new InitializationError(
      `stage ${stage.name} sorts by the label ${sortingLabelKey}, which is not an integer on ${metadata.name}`,
    );
  };
  return members
    .filter(({ metadata }) => labelSelector && matchesSelector(labelSelector, metadata.labels))
    .map((member) => ({ member, rank: rankOf(member) }))
    .sort(
      (a, b) => a.rank - b.rank || compareBytewise(a.member.metadata.name, b.member.metadata.name),
    )
    .map(({ member }) => member);
}

/** Puts each picked cluster in its one stage, in order. Throws an `InitializationError`. */
export function sortIntoStages(reader: Reader, { metadata }: Placement, stages: readonly Stage[]) {
  const picked = reader
    .list(scopeOf(metadata).Binding, belongingTo(metadata))
    .filter(
      (binding) => binding.spec.state !== "Unscheduled" && !binding.metadata.deletionTimestamp,
    )
    .flatMap(({ spec }) => reader.get(MemberCluster, { name: spec.targetCluster }) ?? []);
  const sorted = stages.map((stage) => ({ stage, members: membersOf(stage, picked) }));
  const places = Map.groupBy(
    sorted.flatMap(({ stage, members }) => members.map((member) => ({ stage, member }))),
    ({ member }) => member,
  );
  for (const member of picked) {
    const names = places.get(member)?.map(({ stage }) => stage.name) ?? [];
    if (names.length === 1) continue;
    const where = names.length > 0 ? `several stages: ${names.join(", ")}` : "no stage";
    throw new InitializationError(`the cluster ${member.metadata.name} is in ${where}`);
  }
  return sorted;
}

/** A cluster's overrides as a run's status lists them. */
export function overridesIn({
  clusterResourceOverrideSnapshots: clusterWide = [],
  resourceOverrideSnapshots: namespaced = [],
}: Partial<ClusterStatus>): Partial<ClusterStatus> {
  return {
    clusterResourceOverrideSnapshots: clusterWide.length > 0 ? clusterWide : undefined,
    resourceOverrideSnapshots: namespaced.length > 0 ? namespaced : undefined,
  };
}

/** Freezes what a run will do. Throws an `InitializationError`. */
export function initializeRun(
  reader: Reader,
  runName: string,
  { placement, schedule, stages }: Prerequisites,
  release: Release,
): RunStatus {
  const bindings = reader
    .list(scopeOf(placement.metadata).Binding, belongingTo(placement.metadata))
    .filter(({ metadata }) => !metadata.deletionTimestamp)
    .map(({ spec }) => spec);

  const stagesStatus = sortIntoStages(reader, placement, stages).map(({ stage, members }) => {
    const tasks = (when: "before" | "after") =>
      stage[`${when}StageTasks`]?.map(({ type }) => ({
        type,
        approvalRequestName: type === "Approval" ? `${runName}-${when}-${stage.name}` : undefined,
      }));
    return {
      stageName: stage.name,
      clusters: members.map(({ metadata }) => ({
        clusterName: metadata.name,
        ...overridesIn(desiredRevision(release, metadata)),
      })),
      beforeStageTaskStatus: tasks("before"),
      afterStageTaskStatus: tasks("after"),
    };
  });

  return {
    policySnapshotIndexUsed: `${policyIndexOf(schedule)}`,
    policyObservedClusterCount: stagesStatus.flatMap(({ clusters }) => clusters).length,
    resourceSnapshotIndexUsed: `${release.index}`,
    appliedStrategy: placement.spec.strategy?.applyStrategy,
    stagedUpdateStrategySnapshot: { stages },
    stagesStatus,
    deletionStageStatus: {
      stageName: DELETE_STAGE,
      clusters: bindings
        .filter(({ state }) => state === "Unscheduled")
        .map(({ targetCluster }) => ({ clusterName: targetCluster })),
    },
  };
}
