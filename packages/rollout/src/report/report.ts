import { latestRelease, readerOf, type Reader } from "@keelson/revisions";
import { compareBytewise, currentCondition, type KubeObject, type ObjectRef } from "@keelson/types";
import { belongingTo, scopeOf, type Placement } from "@keelson/types/fleet";
import { healthOf } from "../plan/health.ts";
import { isStaged, policyOf } from "../policy/rules.ts";
import { runsOf } from "../staged/kinds.ts";
import { runningOn } from "./cluster.ts";
import { historyOf } from "./history.ts";
import { rollingProgress } from "./rolling.ts";
import { stagedProgress } from "./staged.ts";
import type { ClusterReport, Progress, RolloutReport } from "./types.ts";

/** The clusters of a placement that has no revision to move them to. */
function idleClusters(reader: Reader, { metadata }: Placement, message: string): ClusterReport[] {
  return reader
    .list(scopeOf(metadata).Binding, belongingTo(metadata))
    .map((binding): ClusterReport => {
      const { ready } = healthOf(binding, { now: 0, unavailablePeriodSeconds: 0 });
      const standing = ready ? ({ phase: "Ready", message: "" } as const) : undefined;
      return { ...runningOn(binding), isUpdated: false, phase: "Waiting", message, ...standing };
    })
    .sort((a, b) => compareBytewise(a.name, b.name));
}

function progressOf(reader: Reader, placement: Placement, now: number): Progress {
  const { metadata } = placement;
  const idle = (message: string, phase: Progress["phase"] = "Pending") => ({
    phase,
    message,
    clusters: idleClusters(reader, placement, message),
  });
  if (metadata.deletionTimestamp) {
    return { ...idle("the placement is being deleted", "Failed"), result: "Failed" };
  }
  const scheduled = currentCondition(placement, `${placement.kind}Scheduled`);
  if (scheduled?.status === "False" && scheduled.reason.startsWith("Invalid")) {
    return idle(`the placement is invalid: ${scheduled.message}`);
  }
  if (scheduled?.reason === "SelectedKindLost") return idle(scheduled.message);
  if (isStaged(placement)) {
    const [run] = runsOf(reader, metadata);
    if (!run) return idle("the strategy is External, and there is no staged run");
    const { clusters, ...progress } = stagedProgress(reader, placement, run, now);
    return { ...progress, clusters: clusters ?? idle(progress.message).clusters };
  }
  const source = latestRelease(reader, metadata);
  if (!source) return idle("the snapshots of the latest change are still to be made");
  return rollingProgress({ reader, placement, policy: policyOf(reader, metadata), source, now });
}

/**
 * Says where a placement's rollout stands and why each cluster waits, or gives `undefined` if there
 * is no such placement. It reads the kinds in `rolloutSources`; snapshots may be outlines.
 */
export function rolloutReport(
  objects: readonly KubeObject[] | Reader,
  { name, namespace }: ObjectRef,
  now = Date.now(),
): RolloutReport | undefined {
  const reader = "list" in objects ? objects : readerOf(objects);
  const ref = namespace ? { name, namespace } : { name };
  const placement = reader.get(scopeOf(ref).Placement, ref);
  if (!placement) return undefined;
  const { changesAt = Infinity, ...progress } = progressOf(reader, placement, now);
  return {
    placement: ref,
    strategy: isStaged(placement) ? "External" : "RollingUpdate",
    ...progress,
    history: historyOf(reader, placement),
    ...(changesAt < Infinity && { changesAt }),
  };
}
