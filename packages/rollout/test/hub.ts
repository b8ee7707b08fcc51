import { latestRelease, readerOf } from "@keelson/revisions";
import { timestamp } from "@keelson/types";
import { FleetAnnotation, FleetLabel } from "@keelson/types/fleet";
import { decide } from "../src/rolling/assess.ts";

// Builders of the objects that a hub holds for one placement, for tests of the pure functions.

export const NOW = Date.parse("2030-01-07T12:00:00Z");
export const APP = { name: "app" };

const labels = { [FleetLabel.placement]: "app" };
const object = (kind, metadata, rest = {}) => ({ apiVersion: "test/v1", kind, metadata, ...rest });

export const condition = (
  type,
  status,
  reason,
  { ageSeconds = 0, observedGeneration = 1 } = {},
) => ({
  type,
  status,
  reason,
  message: "",
  observedGeneration,
  lastTransitionTime: timestamp(NOW - ageSeconds * 1000),
});

/** A binding's conditions in each state of health. */
export const REPORTS = {
  silent: () => [],
  ready: (when) => [condition("Available", "True", "AllWorkAreAvailable", when)],
  untracked: (when) => [condition("Available", "True", "NotAllWorkAreAvailabilityTrackable", when)],
  applying: (when) => [condition("Applied", "Unknown", "ApplyPending", when)],
  skipping: (when) => [condition("Applied", "Unknown", "ChangesHeldBack", when)],
  starting: (when) => [condition("Available", "False", "ResourceNotAvailableYet", when)],
  failed: (when) => [condition("Applied", "False", "NotAllWorkHaveBeenApplied", when)],
  diffed: (when) => [condition("DiffReported", "True", "AllWorkHaveDiffReported", when)],
};

/** A placement that the scheduler has finished with. */
export function placement(spec = {}) {
  return [
    object("ClusterResourcePlacement", { name: "app", uid: "app-uid", generation: 1 }, { spec }),
    object(
      "ClusterSchedulingPolicySnapshot",
      { name: "app-0", generation: 1, labels: { ...labels, [FleetLabel.policyIndex]: "0" } },
      {
        status: { observedCRPGeneration: 1, conditions: [condition("Scheduled", "True", "Done")] },
      },
    ),
  ];
}

export function rolling(rollingUpdate = {}, policy?) {
  const defaults = { maxUnavailable: 1, maxSurge: 1, unavailablePeriodSeconds: 60 };
  return placement({ policy, strategy: { rollingUpdate: { ...defaults, ...rollingUpdate } } });
}

export function snapshot(index) {
  const metadata = {
    name: `app-${index}-snapshot`,
    labels: { ...labels, [FleetLabel.resourceIndex]: `${index}` },
    annotations: {
      [FleetAnnotation.resourceHash]: `hash-${index}`,
      [FleetAnnotation.numberOfSnapshots]: "1",
    },
  };
  const placed = {
    apiVersion: "v1",
    kind: "ConfigMap",
    metadata: { name: "a", namespace: "shop" },
  };
  return object("ClusterResourceSnapshot", metadata, { spec: { selectedResources: [placed] } });
}

/** An override of the placed object, and its snapshot, which has the given name. */
export function override({ name, namespace, matchLabels = {} }) {
  const kind = namespace ? "ResourceOverride" : "ClusterResourceOverride";
  const clusterSelector = { clusterSelectorTerms: [{ labelSelector: { matchLabels } }] };
  const spec = {
    ...(namespace
      ? { resourceSelectors: [{ group: "", version: "v1", kind: "ConfigMap", name: "a" }] }
      : {
          clusterResourceSelectors: [{ group: "", version: "v1", kind: "Namespace", name: "shop" }],
        }),
    policy: { overrideRules: [{ clusterSelector, overrideType: "Delete" }] },
  };
  const [, parent, index] = /(.*)-(\d+)/.exec(name);
  const history = { [FleetLabel.override]: parent, [FleetLabel.overrideIndex]: index };
  return [
    object(kind, { name: parent, namespace }, { spec }),
    object(
      `${kind}Snapshot`,
      { name, namespace, labels: history },
      { spec: { overrideSpec: spec, overrideHash: name } },
    ),
  ];
}

export function member(name, { labels: own = {}, offline = false } = {}) {
  const healthy = condition("Healthy", offline ? "Unknown" : "True", "NoHeartbeat");
  return object("MemberCluster", { name, labels: own }, { status: { conditions: [healthy] } });
}

/** A binding that runs snapshot `on`, and was moved to it `movedSecondsAgo`. */
export function binding(cluster, on?, health = "ready", more = {}) {
  const {
    state = on === undefined ? "Scheduled" : "Bound",
    deleting,
    name,
    spec,
    wasAvailable,
  } = more;
  const { movedSecondsAgo = 3600, ageSeconds = movedSecondsAgo, observedGeneration } = more;
  const metadata = {
    name: name ?? `app-${cluster}`,
    generation: 1,
    labels,
    annotations: {
      "keelson.dev/updated-at": timestamp(NOW - movedSecondsAgo * 1000),
      [FleetAnnotation.wasAvailable]: wasAvailable && "true",
    },
    deletionTimestamp: deleting ? timestamp(NOW) : undefined,
  };
  const resourceSnapshotName = on === undefined ? undefined : `app-${on}-snapshot`;
  const conditions = on === undefined ? [] : REPORTS[health]({ ageSeconds, observedGeneration });
  return object("ClusterResourceBinding", metadata, {
    spec: { state, targetCluster: cluster, resourceSnapshotName, clusterDecision: {}, ...spec },
    status: { conditions },
  });
}

export const record = (index) => ({
  id: `${index}`,
  resourceSnapshotName: `app-${index}-snapshot`,
  clusterResourceOverrideSnapshots: [],
  resourceOverrideSnapshots: [],
});

/** A policy. By default it has seen snapshot 0 become available, and snapshot 1 start long ago. */
export function policy(spec, status?) {
  const startTime = timestamp(NOW - 86_400_000);
  const history = [
    { revision: record(1), outcome: "Progressing", startTime },
    { revision: record(0), outcome: "Available", startTime },
  ];
  return object("ClusterRolloutPolicy", APP, {
    spec,
    status: status ?? { placementUID: "app-uid", lastAvailable: record(0), history },
  });
}

/** Decides one round from these objects, as the controller does. Later objects replace earlier. */
export function round(objects, options = {}) {
  const reader = readerOf(objects.flat());
  const decision = decide({
    reader,
    placement: reader.get({ kind: "ClusterResourcePlacement" }, APP),
    policy: reader.get({ kind: "ClusterRolloutPolicy" }, APP),
    source: latestRelease(reader, APP),
    now: NOW,
    ...options,
  });
  return {
    ...decision,
    picked: clustersOf(decision.plan.picked),
    head: decision.ledger.history[0],
  };
}

export const clustersOf = (views) => views.map(({ cluster }) => cluster);
