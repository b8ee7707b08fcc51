import type { Discovery } from "@keelson/client";
import type { Cluster, GoneContext } from "@keelson/runtime";
import { CustomResourceDefinition, findCondition, resource, type KubeObject } from "@keelson/types";
import { bareMetadata } from "./bare-metadata.ts";

type ApiService = KubeObject & {
  readonly spec: { readonly group?: string; readonly version: string; readonly service?: object };
};

const ApiService = resource<ApiService>({
  apiVersion: "apiregistration.k8s.io/v1",
  kind: "APIService",
  namespaced: false,
});

const apiServices = {
  transform: (item: ApiService): ApiService => ({ ...bareMetadata(item), spec: item.spec }),
};

const crds = {
  transform(crd: CustomResourceDefinition): CustomResourceDefinition {
    const isServed = findCondition(crd, "Established")?.status === "True";
    const versions = crd.spec.versions
      .filter(({ served }) => served && isServed)
      .map(({ name, served, storage }) => ({ name, served, storage }));
    const { group, scope, names } = crd.spec;
    return { ...bareMetadata(crd), spec: { group, scope, names, versions } };
  },
};

const MIN_RETRY_MS = 100;
const MAX_RETRY_MS = 30_000;

interface Memo {
  /** Changes with any CRD or APIService. */
  readonly fingerprint: string;
  readonly changedAt: number;
  readonly discovery: Promise<Discovery>;
  /** When to ask again. It stays infinite for an answer that is complete. */
  retryAt: number;
}

const memos = new WeakMap<Cluster, Memo>();

/** Discovery, with whatever it should list but does not counted as failed: it lags behind CRDs. */
async function discover(
  { client }: Cluster,
  definitions: readonly CustomResourceDefinition[],
  services: readonly ApiService[],
): Promise<Discovery> {
  const { resources, failed } = await client.discover({ refresh: true });
  const listed = new Set(
    resources.flatMap(({ apiVersion, kind }) => [apiVersion, `${apiVersion} ${kind}`]),
  );
  const lagging = definitions
    .filter(({ metadata }) => !metadata.deletionTimestamp)
    .flatMap(({ spec: { group, versions, names } }) =>
      versions
        .map(({ name }) => `${group}/${name}`)
        .filter((at) => !listed.has(`${at} ${names.kind}`)),
    );
  const silent = services
    .flatMap(({ spec }) => (spec.service ? `${spec.group}/${spec.version}` : []))
    .filter((apiVersion) => !listed.has(apiVersion));
  const missing = new Set([...failed, ...lagging, ...silent]);
  // Often down, and nothing of it is ever placed.
  return { resources, failed: [...missing].filter((name) => !name.startsWith("metrics.k8s.io/")) };
}

/** Discovery, and the metadata of the CRDs behind it. */
export interface ServedKinds extends Discovery {
  readonly definitions: readonly KubeObject[];
}

/** The kinds that the hub serves. A change to them wakes the object being reconciled. */
export async function followKinds(context: GoneContext): Promise<ServedKinds> {
  const { cluster, follow, requeueAfter } = context;
  const definitions = (await follow(CustomResourceDefinition, crds)).list();
  const services = (await follow(ApiService, apiServices)).list();
  const fingerprint = [...definitions, ...services]
    .map(({ metadata }) => metadata.resourceVersion)
    .join();
  const now = performance.now();
  let memo = memos.get(cluster);
  if (memo?.fingerprint !== fingerprint || memo.retryAt <= now) {
    const changedAt = memo?.fingerprint === fingerprint ? memo.changedAt : now;
    const discovery = discover(cluster, definitions, services);
    memos.set(cluster, (memo = { fingerprint, changedAt, discovery, retryAt: Infinity }));
  }
  const discovery = await memo.discovery.catch((error: unknown) => {
    forgetKinds(cluster);
    throw error;
  });
  if (discovery.failed.length > 0) {
    // No event tells when discovery catches up, so ask again, less and less often.
    const delayMs = Math.min(Math.max(now - memo.changedAt, MIN_RETRY_MS), MAX_RETRY_MS);
    memo.retryAt = Math.min(memo.retryAt, now + delayMs);
    requeueAfter(delayMs);
  }
  return { ...discovery, definitions };
}

/** Makes the next `followKinds` ask the server. */
export function forgetKinds(cluster: Cluster): void {
  memos.delete(cluster);
}
