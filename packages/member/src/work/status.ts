import {
  jsonEqual,
  messageOf,
  stringifyJson,
  timestamp,
  withCondition,
  type Condition,
  type ConditionUpdate,
} from "@keelson/types";
import {
  HELD_BACK,
  isManifestFailure,
  type ManifestCondition,
  type Work,
} from "@keelson/types/fleet";
import type { Verdict } from "../health/verdict.ts";
import { objectKey } from "../identity.ts";
import { onlyReports } from "./directives.ts";
import type { Pruning, Report } from "./outcome.ts";

/** With its manifests a Work must stay under etcd's 1.5 MiB. */
const MAX_WORK_BYTES = 1.35 * 2 ** 20;
const MAX_MESSAGE_LENGTH = 1024;

type WorkStatus = NonNullable<Work["status"]>;

const STATUS_OF = { done: "True", waiting: "False", held: "False", failed: "False" } as const;

const AVAILABILITY = {
  available: { status: "True", reason: "Available" },
  untracked: { status: "True", reason: "NotTrackable" },
  waiting: { status: "False", reason: "ManifestNotAvailableYet" },
  failed: { status: "False", reason: "Failed" },
} as const;

function named({ identifier: { kind, namespace, name } }: Report, message = ""): string {
  return `${kind} ${namespace ? `${namespace}/` : ""}${name ?? "without a name"}: ${message}`;
}

function summaryOfApply(
  reports: readonly Report[],
  { heldPrune, pruneError }: Pruning,
): ConditionUpdate {
  const type = "Applied";
  const first = (result: Report["result"]) => {
    const report = reports.find((item) => item.result === result);
    return report && named(report, report.message);
  };
  const [failed, held, waiting] = [
    first("failed") ?? pruneError?.message,
    first("held") ?? heldPrune,
    first("waiting"),
  ];
  if (failed)
    return { type, status: "False", reason: "SomeManifestsAreNotApplied", message: failed };
  if (held) return { type, status: "False", reason: HELD_BACK, message: held };
  if (waiting) return { type, status: "Unknown", reason: "PreparingToProcess", message: waiting };
  return { type, status: "True", reason: "AllManifestsApplied" };
}

function summaryOfAvailability(reports: readonly Report[]): ConditionUpdate {
  const type = "Available";
  const first = (state: Verdict["state"]) => {
    const report = reports.find((item) => item.verdict?.state === state);
    return report && named(report, report.verdict?.message);
  };
  const [message, untracked] = [first("failed") ?? first("waiting"), first("untracked")];
  if (message) return { type, status: "False", reason: "SomeManifestsAreNotAvailable", message };
  if (untracked) return { type, status: "True", reason: "WorkNotTrackable", message: untracked };
  return { type, status: "True", reason: "AllManifestsAvailable" };
}

function summaryOfDiffs(reports: readonly Report[]): ConditionUpdate {
  const type = "DiffReported";
  const failed = reports.find((report) => report.result !== "done");
  if (!failed) return { type, status: "True", reason: "AllManifestsDiffReported" };
  const message = named(failed, failed.message);
  return { type, status: "False", reason: "SomeManifestsHaveNotReportedDiff", message };
}

function detailsOf(report: Report, before: ManifestCondition | undefined, now: number) {
  const time = timestamp(now);
  const observation = {
    observationTime: time,
    observedInMemberClusterGeneration: report.live?.metadata.generation,
  };
  const { drifts, diffs } = report;
  const { driftDetails, diffDetails } = before ?? {};
  // The same differences keep their times, or each look at them would be a write.
  return {
    driftDetails: !drifts?.length
      ? undefined
      : jsonEqual(drifts, driftDetails?.observedDrifts)
        ? driftDetails
        : {
            ...observation,
            firstDriftedObservedTime: driftDetails?.firstDriftedObservedTime ?? time,
            observedDrifts: drifts,
          },
    diffDetails: !diffs?.length
      ? undefined
      : jsonEqual(diffs, diffDetails?.observedDiffs)
        ? diffDetails
        : {
            ...observation,
            firstDiffedObservedTime: diffDetails?.firstDiffedObservedTime ?? time,
            observedDiffs: diffs,
          },
  };
}

/** Says why an applied Work is not being kept in place. The next full status drops it. */
export function stalledBy(error: unknown): ConditionUpdate {
  const message = messageOf(error).slice(0, MAX_MESSAGE_LENGTH);
  return { type: "Stalled", status: "True", reason: "MemberRefused", message };
}

/** Ever shorter forms of the manifests' conditions. */
const TRIMS: readonly ((all: readonly ManifestCondition[]) => ManifestCondition[])[] = [
  (all) => all.map(({ identifier, conditions }) => ({ identifier, conditions })),
  (all) => {
    const having = (test: (condition: Condition) => boolean) =>
      all.filter(({ conditions }) => conditions?.some(test));
    const unfinished = [...having(isManifestFailure), ...having(({ status }) => status !== "True")];
    return [...new Set(unfinished)].slice(0, 100);
  },
];

/** A Work's status. It equals the old one unless something has changed. */
export function workStatus(
  work: Work,
  reports: readonly Report[],
  { now, ...pruning }: { now: number } & Pruning,
): WorkStatus {
  const observedGeneration = work.metadata.generation;
  const restate = (before: readonly Condition[] | undefined, updates: ConditionUpdate[]) =>
    updates.flatMap(({ message, ...update }) =>
      withCondition(
        before?.filter(({ type }) => type === update.type),
        { ...update, message: message?.slice(0, MAX_MESSAGE_LENGTH), observedGeneration },
        now,
      ),
    );
  const isReport = onlyReports(work);
  const type = isReport ? "DiffReported" : "Applied";

  const previous = new Map(
    work.status?.manifestConditions
      ?.map((item) => [objectKey(item.identifier), item] as const)
      .toReversed(),
  );
  let manifestConditions = reports.map((report): ManifestCondition => {
    const { identifier, result, reason, message, verdict } = report;
    const before =
      reason === "Duplicated"
        ? work.status?.manifestConditions?.[identifier.ordinal]
        : previous.get(objectKey(identifier));
    const updates: ConditionUpdate[] = [{ type, status: STATUS_OF[result], reason, message }];
    if (verdict) {
      updates.push({ type: "Available", ...AVAILABILITY[verdict.state], message: verdict.message });
    }
    const conditions = restate(before?.conditions, updates);
    return { identifier, conditions, ...detailsOf(report, before, now) };
  });

  const summary = isReport ? summaryOfDiffs(reports) : summaryOfApply(reports, pruning);
  const summaries = [summary];
  if (!isReport && summary.status === "True") summaries.push(summaryOfAvailability(reports));

  const bytes = (value: unknown) => Buffer.byteLength(stringifyJson(value));
  const room = MAX_WORK_BYTES - bytes(work.spec);
  const whole = manifestConditions;
  for (const trim of TRIMS) {
    if (bytes(manifestConditions) > room) manifestConditions = trim(manifestConditions);
  }
  if (manifestConditions !== whole) {
    const message = "Details were left out to keep the Work small enough to store";
    summaries.push({ type: "StatusTrimmed", status: "True", reason: "Oversized", message });
  }
  return { conditions: restate(work.status?.conditions, summaries), manifestConditions };
}
