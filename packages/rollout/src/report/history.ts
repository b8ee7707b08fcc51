import { mastersOf, resourceIndexOf, type Reader } from "@keelson/revisions";
import { findCondition } from "@keelson/types";
import type { Placement } from "@keelson/types/fleet";
import { isStaged, policyOf } from "../policy/rules.ts";
import { statusFor } from "../rolling/assess.ts";
import { runsOf } from "../staged/kinds.ts";
import type { UpdateRun } from "../staged/run.ts";
import { overrideNames } from "./cluster.ts";
import type { HistoryEntry } from "./types.ts";

function entryOfRun(run: UpdateRun): HistoryEntry[] {
  const { resourceSnapshotIndexUsed: revision, stagesStatus = [] } = run.status ?? {};
  if (!revision) return [];
  const end = findCondition(run, "Succeeded")?.status;
  const overrides = stagesStatus.flatMap(({ clusters }) => clusters.flatMap(overrideNames));
  return [
    {
      revision,
      time: run.metadata.creationTimestamp,
      outcome: end ? (end === "True" ? "Available" : "Failed") : "Progressing",
      overrides: [...new Set(overrides)],
      run: run.metadata.name,
    },
  ];
}

/** What a placement's policy or runs have recorded, then the snapshots that they say nothing of. */
export function historyOf(reader: Reader, placement: Placement): HistoryEntry[] {
  const { history = [] } = statusFor(placement, policyOf(reader, placement.metadata));
  const recorded = isStaged(placement)
    ? runsOf(reader, placement.metadata).flatMap(entryOfRun)
    : history.map(({ revision, startTime, outcome, returnedTo, failures }) => ({
        revision: revision.id,
        time: startTime,
        outcome,
        overrides: overrideNames(revision),
        returnedTo: returnedTo?.id,
        failures,
      }));
  const known = new Set(recorded.map(({ revision }) => Number.parseInt(revision, 10)));
  const others = mastersOf(reader, placement.metadata)
    .filter((master) => !known.has(resourceIndexOf(master)))
    .map((master) => ({
      revision: `${resourceIndexOf(master)}`,
      time: master.metadata.creationTimestamp,
      overrides: [],
    }));
  return [...recorded, ...others];
}
