// All that the server tells the page. Nothing else of a cluster's objects leaves the process.
import type { ClusterReport, RolloutReport } from "@keelson/rollout";
import type { StringMap } from "@keelson/types";
import type { PatchDetail } from "@keelson/types/fleet";

export interface Hub {
  readonly server: string;
  /** The only namespace that is watched. */
  readonly namespace?: string;
  /** Why the hub does not answer. */
  readonly problem?: string;
}

/** How the watches behind one part of the page are doing. */
export interface Feed {
  readonly table: "placements" | "members" | "registrations" | "instances";
  /** What it reads, in the plural. */
  readonly subject: string;
  readonly state: "loading" | "ready" | "not-installed" | "failed";
  readonly problem?: string;
}

/** Clusters on which a placement stands alike. */
export interface CellGroup extends Pick<ClusterReport, "phase" | "resourceIndex"> {
  readonly isDrifted: boolean;
  readonly clusters: readonly string[];
}

export interface PlacementRow extends Pick<RolloutReport, "phase" | "message" | "target"> {
  readonly key: string;
  readonly groups: readonly CellGroup[];
  /** Changes whenever its `PlacementDetail` does. */
  readonly digest: string;
}

/** One object that differs from the hub's in the same way on these clusters. */
export interface Drift {
  readonly object: string;
  /** `Differs` is for an object that the fleet has not taken over. */
  readonly type: "Drifted" | "Differs";
  readonly fields: readonly PatchDetail[];
  readonly clusters: readonly string[];
}

export interface PlacementDetail {
  readonly report: RolloutReport;
  readonly drifts: readonly Drift[];
}

export interface ConditionRow {
  readonly type: string;
  readonly status: string;
  readonly reason: string;
  readonly message: string;
}

export interface MemberRow {
  readonly name: string;
  readonly state: "Healthy" | "Joining" | "Offline" | "Leaving";
  readonly message?: string;
  readonly labels: StringMap;
  readonly taints: readonly string[];
  readonly nodes?: string;
  readonly lastSeen?: string;
}

export interface RegistrationRow {
  readonly name: string;
  readonly crd: string;
  readonly image: string;
  readonly conditions: readonly ConditionRow[];
}

export interface InstanceRow {
  readonly registration: string;
  readonly key: string;
  readonly conditions: readonly ConditionRow[];
}

/** The row of each table. */
export interface Rows {
  hub: Hub;
  feeds: Feed;
  placements: PlacementRow;
  members: MemberRow;
  registrations: RegistrationRow;
  instances: InstanceRow;
}

export type Table = keyof Rows;

/** Sets a row, or with `null` removes it. Each event is a list of these; the first has every row. */
export type RowChange = readonly [table: Table, key: string, row: Rows[Table] | null];
