import type { ObjectRef } from "@keelson/types";
import type { Hold } from "../plan/observe.ts";
import type { Budget } from "../plan/backlog.ts";
import type { Attempt, Failure } from "../policy/kinds.ts";

/** Where one cluster stands. */
export interface ClusterReport {
  readonly name: string;
  /** The index of the resource snapshot that it is bound to. Absent before the first. */
  readonly resourceIndex?: number;
  /** The override snapshots that it is bound to. */
  readonly overrides: readonly string[];
  /** Whether it is bound to the report's `target`. */
  readonly isUpdated: boolean;
  readonly phase: "Waiting" | "Updating" | "Soaking" | "Ready" | "Failed" | "Offline" | "Removing";
  /** Why it is not `Ready`, for programs. */
  readonly reason?:
    | Hold["reason"]
    | "MaxUnavailable"
    | "MaxSurge"
    | "Next"
    | "EarlierStage"
    | "StageHeld"
    | "MaxConcurrency"
    | "NotInRun"
    | "NotAvailable"
    | "DeadlineExceeded"
    | "Soaking"
    | "Untracked"
    | "Offline"
    | "Dropped";
  /** The same for people. Empty when it is `Ready`. */
  readonly message: string;
  readonly stage?: string;
}

/** Where one stage of a run stands. */
export interface StageReport {
  readonly name: string;
  readonly phase: "Pending" | "Progressing" | "Waiting" | "Succeeded" | "Skipped" | "Failed";
  readonly message: string;
  readonly clusters: readonly string[];
  /** How many of them are done. */
  readonly succeeded: number;
  /** The request that it waits to have approved. */
  readonly approval?: string;
}

/** One earlier or present revision. */
export interface HistoryEntry {
  readonly revision: string;
  readonly time?: string;
  /** Absent where neither a policy nor a run has kept a record. */
  readonly outcome?: Attempt["outcome"] | "Failed";
  readonly overrides: readonly string[];
  /** The staged run that rolled it out. */
  readonly run?: string;
  readonly returnedTo?: string;
  readonly failures?: readonly Failure[];
}

/** All that there is to say about a placement's rollout. It is plain JSON data. */
export interface RolloutReport {
  readonly placement: ObjectRef;
  readonly strategy: "RollingUpdate" | "External";
  readonly phase:
    | "Pending"
    | "Progressing"
    | "Waiting"
    | "Paused"
    | "Complete"
    | "Halted"
    | "RollingBack"
    | "RolledBack"
    | "Undone"
    | "Failed";
  /** Set once nothing more will happen without a new change or command. */
  readonly result?: "Succeeded" | "Failed";
  readonly message: string;
  /** The id of the hub's revision, or of the one that the run rolls out. */
  readonly revision?: string;
  /** The id of the revision that clusters are moved to. It differs after a rollback. */
  readonly target?: string;
  readonly budget?: Budget;
  readonly clusters: readonly ClusterReport[];
  /** The latest staged run. */
  readonly run?: { readonly name: string; readonly stages: readonly StageReport[] };
  /** Newest first. */
  readonly history: readonly HistoryEntry[];
  /** When time alone next changes this report, in milliseconds since 1970. */
  readonly changesAt?: number;
}

/** The part of a report that depends on the placement's strategy. */
export type Progress = Omit<RolloutReport, "placement" | "strategy" | "history">;
