// The manifests that the run's user writes.
import {
  CustomResourceDefinition,
  resource,
  type AnyResource,
  type KubeObject,
} from "@keelson/types";
import type { Deployment } from "@keelson/types/builtin";
import { FleetLabel } from "@keelson/types/fleet";
import type { Member } from "./world.ts";

export const PLANTED_SECRET = "planted-4f1c9b7e2d8a6035";
export const FOREIGN_PREFIX = "foreign.example.com/";
/** A label that an override sets to ever higher numbers. */
export const TUNING = "example.com/tuning";
/** Longer than any fault holds a good revision up. */
export const DEADLINE_SECONDS = 600;
export const DETACH = { "keelson.dev/reconcile-policy": "detach-on-delete" };

type Instance = KubeObject & { readonly spec: { revision: number; broken?: boolean } };

const instanceKind = (kind: string) =>
  resource<Instance>({ apiVersion: "example.com/v1", kind, namespaced: true });

export const App = instanceKind("App");
/** Its CRD comes and goes. */
export const Gadget = instanceKind("Gadget");

export function definitionOf({ kind, plural, group }: typeof App): CustomResourceDefinition {
  const open = { type: "object", "x-kubernetes-preserve-unknown-fields": true };
  const conditions = { type: "array", items: open };
  const status = { type: "object", properties: { conditions } };
  const schema = { openAPIV3Schema: { type: "object", properties: { spec: open, status } } };
  return {
    apiVersion: CustomResourceDefinition.apiVersion,
    kind: CustomResourceDefinition.kind,
    metadata: { name: `${plural}.${group}` },
    spec: {
      group,
      scope: "Namespaced",
      names: { kind, plural },
      versions: [{ name: "v1", served: true, storage: true, subresources: { status: {} }, schema }],
    },
  } as CustomResourceDefinition;
}

export const registrationOf = ({ kind, plural, group }: typeof App, hookUrl?: string) => ({
  metadata: { name: kind.toLowerCase() },
  spec: {
    crd: `${plural}.${group}`,
    workload: {
      fromImage: { repo: "example.com/app:1" },
      formFactor: { deployment: { replicas: 1, service: { port: 80, targetPort: 8080 } } },
    },
    hook: hookUrl && {
      version: "v1",
      address: { uri: hookUrl },
      timeout: "PT2S",
      capabilities: ["pre-reconcile", "finalize"],
    },
  },
});

/** Each placement selects the namespace of its own name. */
export const PLACEMENTS = {
  /** On every member, one at a time. Some of its releases are broken. */
  everywhere: { maxUnavailable: 1, maxSurge: 0 },
  /** Moves between two members, and may never be on both. */
  moving: { target: 1, maxUnavailable: 1, maxSurge: 0 },
  /** Moves between two members, and may never be on neither. */
  surging: { target: 1, maxUnavailable: 0, maxSurge: 1 },
  /** Is deleted and made again. */
  passing: { target: 2, maxUnavailable: 1, maxSurge: 0 },
  /** The same, under `detach-on-delete`. */
  detached: { target: 2, maxUnavailable: 1, maxSurge: 0 },
  /** Has a rollout policy, and is rolled back and undone. */
  guarded: { target: 2, maxUnavailable: 1, maxSurge: 0 },
  /** Is moved by staged runs, with one member in each stage. */
  staged: { target: 2, maxUnavailable: 1, maxSurge: 0 },
  /** Is evicted under a disruption budget, and picks the same members again. */
  evicted: { target: 2, maxUnavailable: 1, maxSurge: 0 },
} as const;
export type PlacementName = keyof typeof PLACEMENTS;
export const PLACEMENT_NAMES = Object.keys(PLACEMENTS) as PlacementName[];

/** Holds the instances that are not placed. */
export const HOME = "home";

/** Holds the namespaced placements, and exists on their members already. */
export const TEAM = "team";

export const selectorOf = ({ group, version, kind }: AnyResource, name: string) => ({
  group,
  version,
  kind,
  name,
});

const named = (...values: readonly Member[]) => ({
  labelSelector: { matchExpressions: [{ key: FleetLabel.memberName, operator: "In", values }] },
});

export const STAGES = [
  { name: "east", ...named("east"), afterStageTasks: [{ type: "Approval" }] },
  { name: "west", ...named("west") },
];

/** The spec of an override that gives an object these labels on every member. */
export const labelOverride = (selector: object, value: object) => ({
  resourceSelectors: [selector],
  policy: {
    overrideRules: [
      { clusterSelector: {}, jsonPatchOverrides: [{ op: "add", path: "/metadata/labels", value }] },
    ],
  },
});

function policyOf(name: PlacementName, clusterNames: readonly Member[]) {
  if (name === "everywhere") return undefined;
  if (name !== "evicted") return { placementType: "PickFixed", clusterNames };
  const required = { clusterSelectorTerms: [named(...clusterNames)] };
  const clusterAffinity = { requiredDuringSchedulingIgnoredDuringExecution: required };
  return { placementType: "PickN", numberOfClusters: 2, affinity: { clusterAffinity } };
}

export function placementOn(name: PlacementName, clusterNames: readonly Member[]) {
  const { maxUnavailable, maxSurge } = PLACEMENTS[name];
  const selectors = [
    { kind: "Namespace", name, selectionScope: "NamespaceWithResourceSelectors" },
    { kind: "Deployment", group: "apps" },
    { kind: "Service" },
    { kind: "Secret" },
  ];
  return {
    metadata: { name, annotations: name === "detached" ? DETACH : undefined },
    spec: {
      resourceSelectors: selectors.map((selector) => ({ group: "", version: "v1", ...selector })),
      policy: policyOf(name, clusterNames),
      strategy:
        name === "staged" ? { type: "External" } : { rollingUpdate: { maxUnavailable, maxSurge } },
      revisionHistoryLimit: 3,
    },
  };
}

export const NODE_CLUSTER = {
  metadata: { name: "nodes", namespace: HOME },
  spec: {
    region: "eu-west-1",
    domain: "example.com",
    kubernetes: { version: "v1.34.3", sysext: { amd64: { sha256: "0".repeat(64) } } },
    controlPlane: { replicas: 1, availabilityZones: ["eu-west-1a"] },
    network: { vpcCIDR: "10.1.0.0/16", serviceCIDR: "10.96.0.0/16" },
    storage: { bucket: "configs" },
  },
};

/** What an instance's Deployment runs. */
export function releaseIn({ spec }: Deployment) {
  const container = spec?.template.spec?.containers[0];
  return {
    revision: Number(container?.env?.find(({ name }) => name === "REVISION")?.value),
    isBroken: container?.image?.endsWith(":broken") ?? false,
  };
}
