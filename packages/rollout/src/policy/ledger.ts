import { timestamp } from "@keelson/types";
import {
  FAILURE_LIMIT,
  HISTORY_LIMIT,
  type Attempt,
  type Failure,
  type PolicySpec,
  type PolicyStatus,
  type RevisionRecord,
} from "./kinds.ts";

/** A policy's status with at least one rollout on record. The first is of the hub's revision. */
export type Ledger = PolicyStatus & { readonly history: readonly [Attempt, ...Attempt[]] };

function withHead(ledger: Ledger, head: Attempt): Ledger {
  return { ...ledger, history: [head, ...ledger.history.slice(1)] };
}

function begin(revision: RevisionRecord, now: number): Attempt {
  return { revision, outcome: "Progressing", startTime: timestamp(now) };
}

function obey(ledger: Ledger, request: NonNullable<PolicySpec["request"]>, now: number): Ledger {
  const [head] = ledger.history;
  const { to } = request;
  if (!to) return withHead(ledger, begin(head.revision, now));
  const wasAvailable = ledger.history.some(
    ({ revision, outcome }) => revision.id === to.id && outcome === "Available",
  );
  // What was undone must not come back through a later rollback.
  const isUndone = ledger.lastAvailable?.id === head.revision.id;
  return {
    ...withHead(ledger, { ...head, outcome: "Undone", returnedTo: to, endTime: timestamp(now) }),
    ...(isUndone && { lastAvailable: wasAvailable ? to : undefined }),
  };
}

/** Brings the record up to date with the hub's revision and the user's request. */
export function openLedger(
  status: PolicyStatus,
  { source, request, now }: { source: RevisionRecord; request: PolicySpec["request"]; now: number },
): Ledger {
  const [head, ...older] = status.history ?? [];
  const superseded = (attempt: Attempt): Attempt =>
    attempt.outcome === "Progressing"
      ? { ...attempt, outcome: "Superseded", endTime: timestamp(now) }
      : attempt;
  const isNew = head?.revision.id !== source.id;
  const earlier = head ? [superseded(head), ...older].slice(0, HISTORY_LIMIT - 1) : [];
  const ledger: Ledger = {
    ...status,
    history: isNew ? [begin(source, now), ...earlier] : [head, ...older],
  };
  if (!request || request.time === status.observedRequestTime) return ledger;
  const observed = { ...ledger, observedRequestTime: request.time };
  if (request.revision === source.id) return obey(observed, request, now);
  // It may be about a revision that is yet to be seen, so only the next change ends it.
  return isNew ? observed : ledger;
}

/** Records that every cluster is ready. Only a revision that really runs can be returned to. */
export function recordCompletion(
  ledger: Ledger,
  { isRunning, now }: { isRunning: boolean; now: number },
): Ledger {
  const [head] = ledger.history;
  const settled =
    head.returnedTo || head.outcome === "Available"
      ? ledger
      : withHead(ledger, { ...head, outcome: "Available", endTime: timestamp(now) });
  return isRunning ? { ...settled, lastAvailable: head.returnedTo ?? head.revision } : settled;
}

/** Records that the rollout failed, and what the clusters return to, if anything. */
export function recordFailure(
  ledger: Ledger,
  {
    failures,
    returnedTo,
    now,
  }: { failures: readonly Failure[]; returnedTo: RevisionRecord | undefined; now: number },
): Ledger {
  return withHead(ledger, {
    ...ledger.history[0],
    outcome: returnedTo ? "RolledBack" : "Halted",
    endTime: timestamp(now),
    failures: failures.slice(0, FAILURE_LIMIT),
    returnedTo,
  });
}

/** The newest revision that was available everywhere and is not one of these. */
export function previousAvailable(
  { lastAvailable, history = [] }: PolicyStatus,
  except: readonly string[],
): RevisionRecord | undefined {
  const available = history.filter(({ outcome }) => outcome === "Available");
  return [lastAvailable, ...available.map(({ revision }) => revision)].find(
    (revision) => revision && !except.includes(revision.id),
  );
}

/** One sentence on a rollout that was halted, rolled back or undone. */
export function describeSetback({ revision, outcome, failures = [], returnedTo }: Attempt): string {
  if (outcome === "Undone") return `revision ${revision.id} was undone, back to ${returnedTo?.id}`;
  const where = failures.map(({ cluster, message }) => `${cluster} (${message})`).join(", ");
  const result = returnedTo ? `was rolled back to ${returnedTo.id}` : "was halted";
  return `revision ${revision.id} ${result}: it failed on ${where}`;
}
