import type { Client } from "@keelson/client";
import { namedRelease, renderManifests, type Release } from "@keelson/revisions";
import { messageOf, type ObjectRef, type Unstructured } from "@keelson/types";
import { MemberCluster, scopeOf } from "@keelson/types/fleet";
import type { ClusterView } from "../plan/observe.ts";
import { planWaves } from "../plan/waves.ts";
import { isStaged, policyOf } from "../policy/rules.ts";
import { recordOf } from "../revision-record.ts";
import { assess, limitsOf } from "../rolling/assess.ts";
import { concurrencyOf } from "../staged/clusters.ts";
import { sortIntoStages } from "../staged/initialize.ts";
import { runsOf, stagedKindsIn } from "../staged/kinds.ts";
import { observeForRun } from "../staged/observe.ts";
import { differ, type ObjectDiff } from "./differences.ts";
import { propose, type Edits, type Proposal } from "./proposal.ts";

/** What a rollout would do to one cluster. */
export interface ClusterPreview {
  readonly name: string;
  readonly action: "place" | "update" | "remove";
  /** Against what the hub last sent it. */
  readonly diffs: readonly ObjectDiff[];
  /** Why its manifests cannot be rendered. */
  readonly problem?: string;
  /** What it waits for besides its wave. */
  readonly waits?: string;
}

/** Clusters that change together. */
export interface Wave {
  readonly clusters: readonly string[];
  readonly stage?: string;
}

/** What a rollout would do. */
export interface RolloutPreview {
  readonly revision: string;
  readonly waves: readonly Wave[];
  /** Those that would change. */
  readonly clusters: readonly ClusterPreview[];
}

/** Options of `previewRollout`. */
export interface PreviewOptions extends Edits {
  /** For an External placement, the stages to use. By default those of its latest run. */
  readonly strategy?: string;
}

type Course = { target: Release; clusters: readonly ClusterView[]; waves: Wave[] };

function rollingCourse({ reader, placement, release: source }: Proposal, now: number): Course {
  const policy = policyOf(reader, placement.metadata);
  const { target, clusters } = assess({ reader, placement, policy, source, now });
  const counted = clusters
    .filter(({ skipped }) => !skipped)
    .map((view) => ({ ...view, held: false }));
  const waves = planWaves(counted, limitsOf(placement, clusters));
  return { target, clusters, waves: waves.map((names) => ({ clusters: names })) };
}

function stagedCourse(proposal: Proposal, now: number, strategyName?: string): Course {
  const { reader, placement, release } = proposal;
  const { metadata } = placement;
  const { Strategy } = stagedKindsIn(scopeOf(metadata));
  const name = strategyName ?? runsOf(reader, metadata)[0]?.spec.stagedRolloutStrategyName;
  if (!name) throw new Error("the placement has had no staged run: name a strategy");
  const strategy = reader.get(Strategy, { name, namespace: metadata.namespace });
  if (!strategy) throw new Error(`${Strategy.kind} ${name} does not exist`);

  const { clusters } = observeForRun(reader, placement, { release, now });
  const changing = new Set(clusters.filter((view) => !view.isUpdated).map((view) => view.cluster));
  const waves = sortIntoStages(reader, placement, strategy.spec.stages).flatMap(
    ({ stage, members }) => {
      const size = concurrencyOf(stage, members.length);
      const names = members
        .map((member) => member.metadata.name)
        .filter((item) => changing.has(item));
      const batches = Map.groupBy(names, (_, index) => Math.floor(index / size));
      return [...batches.values()].map((batch) => ({ clusters: batch, stage: stage.name }));
    },
  );
  const dropped = clusters.filter(({ state, deleting }) => state === "Unscheduled" && !deleting);
  const last = dropped.length > 0 ? [{ clusters: dropped.map(({ cluster }) => cluster) }] : [];
  return { target: release, clusters, waves: [...waves, ...last] };
}

/** The waves of a rollout and each cluster's diff, for the hub as it is or with some edits. */
export async function previewRollout(
  client: Client,
  ref: ObjectRef,
  options: PreviewOptions = {},
): Promise<RolloutPreview> {
  const proposal = await propose(client, ref, options);
  const { reader, placement } = proposal;
  const { target, clusters, waves } = isStaged(placement)
    ? stagedCourse(proposal, Date.now(), options.strategy)
    : rollingCourse(proposal, Date.now());
  const inWaves = new Set(waves.flatMap((wave) => wave.clusters));
  const diff = differ(client, proposal.applier);

  const previews: ClusterPreview[] = [];
  for (const { cluster: name, state, binding, isUpdated, deleting, hold, offline } of clusters) {
    if (isUpdated || deleting) continue;
    const stuck = inWaves.has(name) ? undefined : "maxUnavailable or maxSurge leaves it no room";
    const action = ({ Scheduled: "place", Bound: "update", Unscheduled: "remove" } as const)[state];
    const summary = { name, action, waits: offline ?? hold?.message ?? stuck };
    const running = namedRelease(reader, ref, binding.spec);
    const member = reader.get(MemberCluster, { name })?.metadata ?? { name };
    const before = rendered(() => (running ? renderManifests(running, binding) : []));
    const after = rendered(() => (action === "remove" ? [] : renderManifests(target, member)));
    const diffs = after.problem ? [] : await diff(before.manifests, after.manifests);
    previews.push({ ...summary, diffs, problem: after.problem });
  }
  return { revision: recordOf(target).id, waves, clusters: previews };
}

function rendered(render: () => Unstructured[]): { manifests: Unstructured[]; problem?: string } {
  try {
    return { manifests: render() };
  } catch (error) {
    return { manifests: [], problem: messageOf(error) };
  }
}
