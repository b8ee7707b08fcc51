// The pure functions that decide what a fleet runs, where and when.
import { schedule } from "@keelson/placement";
import { desiredRevision, previewRelease, renderManifests } from "@keelson/revisions";
import { gatedClusters, planRound, planWaves } from "@keelson/rollout";
import { timestamp } from "@keelson/types";
import { MemberCluster, ResourceOverride, type SchedulingPolicy } from "@keelson/types/fleet";
import { table } from "../growth.ts";
import { settings, times } from "./inputs.ts";

function member(index: number): MemberCluster {
  const [name, now] = [`cluster-${index}`, timestamp()];
  const conditions = ["Joined", "Healthy"].map(
    (type) =>
      ({ type, status: "True", reason: type, message: "", lastTransitionTime: now }) as const,
  );
  return MemberCluster.schema.parse({
    apiVersion: MemberCluster.apiVersion,
    kind: MemberCluster.kind,
    metadata: { name, labels: { region: `r${index % 11}`, site: `s${index >> 2}` } },
    spec: { identity: { kind: "User", name } },
    status: { agentStatus: [{ type: "MemberAgent", lastReceivedHeartbeat: now, conditions }] },
  });
}

const limits = (maxUnavailable: number | string) => ({
  maxUnavailable,
  maxSurge: 1,
  unavailablePeriodSeconds: 60,
});

const manyClusters = table({
  of: "clusters",
  sizes: [110, 2200],
  input(size) {
    const clusters = times(size, member);
    const clusterNames = clusters.map(({ metadata }) => metadata.name);
    const pick = (policy: SchedulingPolicy) =>
      schedule({ policy, clusters, now: Date.now() }).picked.length;
    const half = size >> 1;
    return {
      pick,
      clusterNames,
      picksHalf: (...topologyKeys: string[]) =>
        pick({
          placementType: "PickN",
          numberOfClusters: half,
          topologySpreadConstraints: topologyKeys.map((topologyKey) => ({
            topologyKey,
            maxSkew: 1,
            whenUnsatisfiable: "DoNotSchedule",
          })),
        }) === half,
      bindings: clusterNames.map(
        (cluster) => ({ cluster, state: "Bound", outdated: true, ready: true }) as const,
      ),
    };
  },
  rows: {
    "placement: schedule, PickAll": ({ pick }) => pick({ placementType: "PickAll" }),
    "placement: schedule, PickFixed": ({ pick, clusterNames }) =>
      pick({ placementType: "PickFixed", clusterNames }),
    "placement: schedule, half": ({ picksHalf }) => picksHalf(),
    "placement: schedule, half over 11 regions": ({ picksHalf }) => picksHalf("region"),
    "placement: schedule, half over sites of 4": ({ picksHalf }) => picksHalf("site"),
    "rollout: planRound": ({ bindings }) => planRound(bindings, limits("100%")).picked.length,
    "rollout: gatedClusters": ({ bindings }) => gatedClusters([...bindings, ...bindings]).size,
    "rollout: planWaves, by 25%": ({ bindings }) =>
      planWaves(bindings, limits("25%")).flat().length,
    "rollout: planWaves, one by one": ({ bindings }) => planWaves(bindings, limits(1)).length,
  },
});

function overrideOf({ metadata }: ReturnType<typeof settings>): ResourceOverride {
  const patch = { op: "replace", path: "/data/value", value: "${MEMBER-CLUSTER-NAME}" };
  const rule = { clusterSelector: { clusterSelectorTerms: [] }, jsonPatchOverrides: [patch] };
  return ResourceOverride.schema.parse({
    apiVersion: ResourceOverride.apiVersion,
    kind: ResourceOverride.kind,
    metadata,
    spec: {
      resourceSelectors: [{ group: "", version: "v1", kind: "ConfigMap", name: metadata.name }],
      policy: { overrideRules: [rule] },
    },
  });
}

const paris = { name: "paris", labels: { region: "eu" } };

const manyOverrides = table({
  of: "overrides",
  sizes: [5, 100],
  input(size) {
    const objects = times(30 * size, settings);
    const overrides = objects.slice(-size).map(overrideOf);
    const preview = () => previewRelease({ name: "shop" }, objects, overrides);
    return { preview, release: preview() };
  },
  rows: {
    "revisions: previewRelease": ({ preview }) => preview().overrides.length,
    "revisions: desiredRevision": ({ release }) =>
      desiredRevision(release, paris).resourceOverrideSnapshots.length,
    "revisions: renderManifests": ({ release }) =>
      renderManifests(release, paris).filter(({ data }) => JSON.stringify(data).includes("paris"))
        .length,
  },
});

export const planningTables = [manyClusters, manyOverrides];
