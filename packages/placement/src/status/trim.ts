import type { ClusterPlacementStatus, PlacementStatus } from "@keelson/types/fleet";

/** Leaves room for the spec under etcd's limit of 1.5 MiB for one object. */
const MAX_STATUS_BYTES = 1_200_000;

export const fits = (status: object): boolean =>
  Buffer.byteLength(JSON.stringify(status)) <= MAX_STATUS_BYTES;

type Differences = Pick<ClusterPlacementStatus, "driftedPlacements" | "diffedPlacements">;

/** Names the objects that have drifted or differ, but not their fields. */
export function withoutFields<T extends Differences>(entry: T): T {
  const { driftedPlacements: drifted, diffedPlacements: diffed } = entry;
  return {
    ...entry,
    driftedPlacements: drifted?.map((item) => ({ ...item, observedDrifts: undefined })),
    diffedPlacements: diffed?.map((item) => ({ ...item, observedDiffs: undefined })),
  };
}

type Trim = (status: PlacementStatus) => PlacementStatus;

const eachCluster =
  (trim: (entry: ClusterPlacementStatus) => ClusterPlacementStatus): Trim =>
  (status) => ({ ...status, placementStatuses: status.placementStatuses?.map(trim) });

const isDone = ({ conditions }: ClusterPlacementStatus) => conditions?.at(-1)?.status === "True";

/** From the least to the most missed. Bindings and snapshots still hold all of it. */
const TRIMS: readonly (readonly [dropped: string, Trim])[] = [
  ["the fields of drifts and diffs", eachCluster(withoutFields)],
  [
    "all but each cluster's last condition and first reported objects",
    eachCluster((entry) => ({
      ...entry,
      conditions: entry.conditions?.slice(-1),
      failedPlacements: entry.failedPlacements?.slice(0, 1),
      driftedPlacements: entry.driftedPlacements?.slice(0, 1),
      diffedPlacements: entry.diffedPlacements?.slice(0, 1),
    })),
  ],
  [
    "selected resources past the first 1000",
    (status) => ({ ...status, selectedResources: status.selectedResources?.slice(0, 1000) }),
  ],
  [
    "all clusters but 10 that are not done",
    (status) => ({
      ...status,
      placementStatuses: status.placementStatuses?.filter((entry) => !isDone(entry)).slice(0, 10),
    }),
  ],
];

/** A status that the API server can store, and what had to be dropped from it. */
export function trimmed(whole: PlacementStatus): { status: PlacementStatus; dropped: string[] } {
  let status = whole;
  const dropped: string[] = [];
  for (const [what, trim] of TRIMS) {
    if (fits(status)) break;
    status = trim(status);
    dropped.push(what);
  }
  return { status, dropped };
}
