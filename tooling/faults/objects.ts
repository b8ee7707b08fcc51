// The manifests that the run's user writes.
import { CustomResourceDefinition, resource, type KubeObject } from "@keelson/types";
import type { Deployment } from "@keelson/types/builtin";
import type { Member } from "./world.ts";

export const PLANTED_SECRET = "planted-4f1c9b7e2d8a6035";
export const FOREIGN_PREFIX = "foreign.example.com/";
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
} as const;
export type PlacementName = keyof typeof PLACEMENTS;
export const PLACEMENT_NAMES = Object.keys(PLACEMENTS) as PlacementName[];

/** Holds the instances that are not placed. */
export const HOME = "home";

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
      policy: name === "everywhere" ? undefined : { placementType: "PickFixed", clusterNames },
      strategy: { rollingUpdate: { maxUnavailable, maxSurge } },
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
