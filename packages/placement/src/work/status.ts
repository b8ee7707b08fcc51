import { OverrideError } from "@keelson/revisions";
import {
  currentCondition,
  messageOf,
  withCondition,
  type Condition,
  type ConditionUpdate,
} from "@keelson/types";
import {
  HELD_BACK,
  workProgress,
  type Binding,
  type Work,
  type WorkConditionType,
} from "@keelson/types/fleet";
import { firstUnmet, objectReports } from "./reports.ts";

/** How far a binding's Works are: all written, held up for a while, or failed. */
export type Outcome =
  | { readonly works: readonly Work[] }
  | { readonly delay: string }
  | { readonly error: unknown };

type Progress = ReturnType<typeof workProgress>;
type Verdict = readonly [status: Condition["status"], reason: string, message: string];

/** Of several Works, the one whose progress comes first here speaks for the binding. */
const WORST_FIRST: readonly Progress[] = ["failed", "held", "pending", "progressing", "untracked"];

const VERDICTS: Record<WorkConditionType, { [P in Progress]?: Verdict } & { pending: Verdict }> = {
  Applied: {
    pending: ["Unknown", "ApplyPending", "The member has yet to apply the objects"],
    held: ["Unknown", HELD_BACK, "The reconcile policy skip holds changes back"],
    failed: ["False", "NotAllWorkHaveBeenApplied", "Some objects are not applied"],
    done: ["True", "AllWorkHaveBeenApplied", "All objects are applied"],
  },
  Available: {
    pending: ["False", "ResourceNotAvailableYet", "Some objects are not available yet"],
    failed: ["False", "NotAllWorkAreAvailable", "Some objects have failed"],
    untracked: [
      "True",
      "NotAllWorkAreAvailabilityTrackable",
      "All objects whose health is tracked are available",
    ],
    done: ["True", "AllWorkAreAvailable", "All objects are available"],
  },
  DiffReported: {
    pending: ["Unknown", "DiffReportInProgress", "The member has yet to compare the objects"],
    failed: ["False", "NotAllWorkHaveDiffReported", "Some objects could not be compared"],
    done: ["True", "AllWorkHaveDiffReported", "All objects are compared"],
  },
};

/** The conditions that a member reports under the binding's apply strategy, in order. */
export function reportedTypes({ spec }: Binding): [WorkConditionType, ...WorkConditionType[]] {
  return spec.applyStrategy?.type === "ReportDiff" ? ["DiffReported"] : ["Applied", "Available"];
}

function verdictOn(works: readonly Work[], type: WorkConditionType): Verdict {
  const byProgress = Map.groupBy(works, (work) => workProgress(work, type));
  const progress = WORST_FIRST.find((candidate) => byProgress.has(candidate)) ?? "done";
  const [status, reason, message] = VERDICTS[type][progress] ?? VERDICTS[type].pending;
  const [work] = byProgress.get(progress) ?? [];
  if (!work || progress === "pending" || progress === "untracked") return [status, reason, message];
  if (progress === "held")
    return [status, reason, currentCondition(work, type)?.message || message];
  const culprit = firstUnmet(work, type, progress === "failed");
  return [status, reason, culprit ? `${message}, such as ${culprit}` : message];
}

function* steps(
  binding: Binding,
  outcome: Outcome,
): Generator<readonly [string, Verdict], void, void> {
  const { resourceSnapshotName, clusterResourceOverrideSnapshots, resourceOverrideSnapshots } =
    binding.spec;
  yield ["RolloutStarted", ["True", "RolloutStarted", `Rolling out ${resourceSnapshotName}`]];

  if ("error" in outcome && outcome.error instanceof OverrideError) {
    return yield ["Overridden", ["False", "OverriddenFailed", outcome.error.message]];
  }
  yield clusterResourceOverrideSnapshots?.length || resourceOverrideSnapshots?.length
    ? ["Overridden", ["True", "OverriddenSucceeded", "No override has failed"]]
    : ["Overridden", ["True", "NoOverrideSpecified", "No override applies"]];

  if ("error" in outcome) {
    return yield ["WorkSynchronized", ["False", "SyncWorkFailed", messageOf(outcome.error)]];
  }
  if ("delay" in outcome) {
    return yield ["WorkSynchronized", ["False", "WorkNotSynchronizedYet", outcome.delay]];
  }
  yield ["WorkSynchronized", ["True", "AllWorkSynced", "All Work is up to date"]];

  for (const type of reportedTypes(binding)) {
    const verdict = verdictOn(outcome.works, type);
    yield [type, verdict];
    if (verdict[0] !== "True") return;
  }
}

/** A binding's status. Its conditions end with the first that is not True. */
export function bindingStatus(binding: Binding, outcome: Outcome, now = Date.now()) {
  const observedGeneration = binding.metadata.generation;
  const conditions = [...steps(binding, outcome)].flatMap(([type, [status, reason, message]]) => {
    const update: ConditionUpdate = { type, status, reason, message, observedGeneration };
    // A new generation starts the clock again, since the wait for untracked objects reads it.
    const previous = currentCondition(binding, type);
    return withCondition(previous && [previous], update, now);
  });
  return { conditions, ...("works" in outcome && objectReports(outcome.works)) };
}

const PASSING_REASONS = new Set(Object.values(VERDICTS).map(({ pending }) => pending[1]));

/** Whether these conditions only say that the member is still at work. */
export function isUnderWay(conditions: readonly Condition[]): boolean {
  return PASSING_REASONS.has(conditions.at(-1)?.reason ?? "");
}
