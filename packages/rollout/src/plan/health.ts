import { currentCondition, type Condition } from "@keelson/types";
import { FleetAnnotation, type Binding } from "@keelson/types/fleet";

/** When the rollout last changed what a binding runs. Deadlines and soak times count from it. */
export const UPDATED_AT_ANNOTATION = "keelson.dev/updated-at";

const STEPS = ["Overridden", "WorkSynchronized", "Applied", "Available"];
const UNTRACKED = new Set(["NotAllWorkAreAvailabilityTrackable", "WorkNotTrackable"]);
const STILL_PROGRESSING = new Set([
  "OverriddenPending",
  "WorkNotSynchronizedYet",
  "ApplyPending",
  "ResourceNotAvailableYet",
]);

/** What a binding's conditions say about its present generation. */
export interface Health {
  readonly ready: boolean;
  /** The time until it turns ready unaided, if only time stands in the way. */
  readonly readyInMs?: number;
  /** Whether that time is the soak time, rather than the wait for untracked objects. */
  readonly soaking?: boolean;
  readonly failed: boolean;
  readonly unavailable: boolean;
  readonly diffMode: boolean;
  /** The first step that is not done. */
  readonly obstacle?: Condition;
}

/** The waits between being available and counting as ready. */
export interface ReadinessOptions {
  readonly now: number;
  readonly unavailablePeriodSeconds: number;
  readonly soakSeconds?: number;
}

/** When the rollout last changed a binding, or 0 if that is not on record. */
export function updatedAt({ metadata }: Pick<Binding, "metadata">): number {
  return Date.parse(metadata.annotations?.[UPDATED_AT_ANNOTATION] ?? "") || 0;
}

/** Whether a cluster that is yet to report is known to have run the placement well. */
export function wasAvailable({ metadata }: Pick<Binding, "metadata">): boolean {
  return metadata.annotations?.[FleetAnnotation.wasAvailable] !== undefined;
}

/** Judges a binding. Conditions of an older generation count for nothing. */
export function healthOf(
  binding: Pick<Binding, "metadata" | "status">,
  { now, unavailablePeriodSeconds, soakSeconds = 0 }: ReadinessOptions,
): Health {
  const diff = currentCondition(binding, "DiffReported");
  const available = currentCondition(binding, "Available");
  const steps = STEPS.flatMap((type) => currentCondition(binding, type) ?? []);
  const refused = steps.filter(({ status }) => status === "False");
  const failed = refused.some(({ reason }) => !STILL_PROGRESSING.has(reason));
  const obstacle = [...steps, diff].find((step) => step && step.status !== "True");
  // A revision that hangs the apply gets no verdict, yet has to go.
  const isHanging = obstacle !== undefined && !wasAvailable(binding);
  const unavailable = failed || available?.status === "False" || isHanging;
  const health = { failed, unavailable, diffMode: diff !== undefined, obstacle };
  if (diff?.status === "True") return { ...health, ready: true };
  if (available?.status !== "True") return { ...health, ready: false };

  const untrackedSeconds = UNTRACKED.has(available.reason) ? unavailablePeriodSeconds : 0;
  const waitMs = Math.max(untrackedSeconds, soakSeconds) * 1000;
  const since = Math.max(Date.parse(available.lastTransitionTime), updatedAt(binding));
  const readyInMs = since + waitMs - now;
  return waitMs > 0 && readyInMs > 0
    ? { ...health, ready: false, readyInMs, soaking: soakSeconds >= untrackedSeconds }
    : { ...health, ready: true };
}

/** Says what keeps a binding from being available, naming the object where it can. */
export function describeObstacle(binding: Binding, { obstacle }: Health): string {
  if (!obstacle) return "no report on this revision yet";
  const [first, ...others] = binding.status?.failedPlacements ?? [];
  if (!first) return obstacle.message || obstacle.reason;
  const name = [first.namespace, first.name].filter(Boolean).join("/");
  const more = others.length > 0 ? ` (and ${others.length} more)` : "";
  return `${first.kind} ${name}: ${first.condition.message || first.condition.reason}${more}`;
}
