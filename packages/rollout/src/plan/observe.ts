import {
  desiredRevision,
  isCurrent,
  type Reader,
  type Release,
  type Revision,
} from "@keelson/revisions";
import { compareBytewise } from "@keelson/types";
import {
  belongingTo,
  HELD_BACK,
  MemberCluster,
  offlineReason,
  rollingUpdateOf,
  scopeOf,
  type Binding,
  type Placement,
} from "@keelson/types/fleet";
import { isStaged, type Rules } from "../policy/rules.ts";
import { gatedClusters, type Gate } from "./gate.ts";
import { healthOf, updatedAt, type Health } from "./health.ts";
import type { PlannedBinding } from "./backlog.ts";

/** Why a cluster must not be changed now, whatever the budgets allow. */
export interface Hold {
  readonly reason:
    | "InvalidPolicy"
    | "Paused"
    | "Halted"
    | "Scheduling"
    | "OutsideWindow"
    | "OldBindingDeleting"
    | "ConflictingBindings"
    | "ClusterMissing";
  readonly message: string;
  /** When time alone ends it. */
  readonly until?: number;
}

/** One binding, as rolling updates, staged runs and reports all see it. */
export interface ClusterView extends PlannedBinding, Health {
  readonly ready: boolean;
  readonly failed: boolean;
  readonly unavailable: boolean;
  readonly diffMode: boolean;
  readonly binding: Binding;
  /** What it should run. Absent for a cluster that is being dropped. */
  readonly desired?: Revision;
  /** Whether it is Bound to that. */
  readonly isUpdated: boolean;
  readonly hold?: Hold;
  /** Why its last report cannot be trusted. */
  readonly offline?: string;
  /** Offline, and left out of every count until it returns. */
  readonly skipped: boolean;
  /** When it counts as failed, unless it is available by then. */
  readonly failsAt?: number;
}

/** What clusters are judged against. */
export interface Yardstick {
  readonly release: Release;
  readonly rules: Rules;
  readonly now: number;
  /** A hold on every cluster. */
  readonly hold?: Hold;
  /** No deadline runs from before this time. */
  readonly judgedSince?: number;
}

const GATE_HOLDS: Record<Gate, Hold> = {
  wait: { reason: "OldBindingDeleting", message: "its earlier binding is still being deleted" },
  error: { reason: "ConflictingBindings", message: "it has several bindings: delete all but one" },
};

/** An edit of both what and where must not send the new objects to the old clusters. */
export const SCHEDULING: Hold = {
  reason: "Scheduling",
  message: "the placement's latest edit has not been scheduled",
};

const MISSING: Hold = {
  reason: "ClusterMissing",
  message: "its MemberCluster is missing, so its overrides cannot be chosen",
};

/** The hold that a policy puts on every cluster, if it puts one. */
export function policyHold({ problem, paused }: Rules): Hold | undefined {
  if (problem) return { reason: "InvalidPolicy", message: `the policy is invalid: ${problem}` };
  return paused ? { reason: "Paused", message: "the rollout is paused" } : undefined;
}

function windowHold(rules: Rules, member: MemberCluster | undefined): Hold | undefined {
  const until = rules.nextOpening?.(member?.metadata.labels);
  if (until === undefined) return undefined;
  const message = `its next maintenance window opens at ${new Date(until).toISOString()}`;
  return { reason: "OutsideWindow", message, until };
}

function deadlineOf(binding: Binding, { obstacle }: Health, yardstick: Yardstick) {
  const { deadlineSeconds, soakSeconds } = yardstick.rules;
  if (deadlineSeconds === undefined || !obstacle) return undefined;
  // Under the reconcile policy `skip`, the revision has not been tried there.
  if (obstacle.reason === HELD_BACK) return undefined;
  const deadlineMs = deadlineSeconds * 1000;
  const start = Math.max(updatedAt(binding), yardstick.judgedSince ?? 0);
  const troubleSince = Date.parse(obstacle.lastTransitionTime);
  // Flapping does not restart the clock, but a cluster that has proved itself gets a new one.
  const isOnProbation = troubleSince <= start + deadlineMs + soakSeconds * 1000;
  return (isOnProbation ? start : troubleSince) + deadlineMs;
}

/** A placement's bindings in the order of their clusters' names, each with all that is known of it. */
export function observeClusters(
  reader: Reader,
  placement: Placement,
  yardstick: Yardstick,
): ClusterView[] {
  const { release, rules, now } = yardstick;
  const bindings = reader
    .list(scopeOf(placement.metadata).Binding, belongingTo(placement.metadata))
    .map((binding) => ({
      binding,
      cluster: binding.spec.targetCluster,
      state: binding.spec.state,
      deleting: binding.metadata.deletionTimestamp !== undefined,
    }))
    .sort((a, b) => compareBytewise(a.cluster, b.cluster));
  const gates = gatedClusters(bindings);
  const everywhere = policyHold(rules) ?? yardstick.hold;
  const unavailablePeriodSeconds = isStaged(placement)
    ? 0
    : rollingUpdateOf(placement).unavailablePeriodSeconds;

  return bindings.map(({ binding, cluster, state, deleting }) => {
    const member = reader.get(MemberCluster, { name: cluster });
    const isWanted = state !== "Unscheduled" && !deleting;
    const isUnknown = isWanted && !member && release.overrides.length > 0;
    const desired =
      isWanted && !isUnknown
        ? desiredRevision(release, member?.metadata ?? { name: cluster })
        : undefined;
    const isUpdated = state === "Bound" && desired !== undefined && isCurrent(binding, desired);
    const soakSeconds = isUpdated ? rules.soakSeconds : 0;
    const health = healthOf(binding, { now, unavailablePeriodSeconds, soakSeconds });
    const offline = member && offlineReason(member);
    // A cluster that fell silent after applying this revision may be its victim.
    const isSuspect = isUpdated && health.obstacle?.type === "Available";
    const gate = gates.get(cluster);
    const hold =
      everywhere ?? (gate && GATE_HOLDS[gate]) ?? (isUnknown ? MISSING : windowHold(rules, member));
    return {
      binding,
      cluster,
      state,
      deleting,
      ...health,
      ready: health.ready && !offline,
      desired,
      isUpdated,
      outdated: state === "Bound" && !isUpdated,
      hold,
      held: hold !== undefined,
      offline,
      skipped: offline !== undefined && rules.skipOfflineClusters && !isSuspect,
      failsAt: isUpdated ? deadlineOf(binding, health, yardstick) : undefined,
    };
  });
}

/** The next time at which something about these clusters changes by time alone, or `Infinity`. */
export function nextChangeAt(clusters: readonly ClusterView[], now: number): number {
  let soonest = Infinity;
  for (const { readyInMs = Infinity, failsAt = Infinity, hold, isUpdated } of clusters) {
    const opensAt = isUpdated ? Infinity : (hold?.until ?? Infinity);
    soonest = Math.min(soonest, now + readyInMs, failsAt > now ? failsAt : Infinity, opensAt);
  }
  return soonest;
}
