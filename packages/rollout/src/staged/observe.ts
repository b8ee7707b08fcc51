import type { Reader, Release } from "@keelson/revisions";
import type { Placement } from "@keelson/types/fleet";
import { isStrategyOf } from "../apply-strategy.ts";
import { observeClusters, SCHEDULING } from "../plan/observe.ts";
import { finishedSchedule } from "../plan/schedule.ts";
import { policyOf, rulesOf } from "../policy/rules.ts";
import { releaseAcross } from "../revision-record.ts";
import { placementOfRun } from "./kinds.ts";
import type { UpdateRun } from "./run.ts";

/** What an initialized run rolls out, if its snapshots still exist. */
export function releaseOfRun(reader: Reader, run: UpdateRun): Release | undefined {
  const { resourceSnapshotIndexUsed: index, stagesStatus = [] } = run.status ?? {};
  const clusters = stagesStatus.flatMap((stage) => stage.clusters);
  const master = `${run.spec.placementName}-${index}-snapshot`;
  return releaseAcross(reader, placementOfRun(run), master, clusters);
}

/** A placement's clusters as a run of this release sees them. */
export function observeForRun(
  reader: Reader,
  placement: Placement,
  { release, now, judgedSince }: { release: Release; now: number; judgedSince?: number },
) {
  const rules = rulesOf(placement, policyOf(reader, placement.metadata)?.spec, now);
  const hold = finishedSchedule(reader, placement) ? undefined : SCHEDULING;
  const clusters = observeClusters(reader, placement, {
    release,
    rules,
    now,
    hold,
    judgedSince,
  }).map((view) =>
    // Only runs carry a new apply strategy to these bindings.
    !view.isUpdated || isStrategyOf(placement, view.binding.spec.applyStrategy)
      ? view
      : { ...view, isUpdated: false, outdated: true },
  );
  return { rules, clusters };
}
