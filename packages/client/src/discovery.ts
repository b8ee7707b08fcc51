import { parseApiVersion } from "@keelson/types";
import type { DiscoveredResource, Discovery } from "./api.ts";
import { ApiError, UnknownKindError } from "./errors.ts";
import { parseReply } from "./replies.ts";
import type { Reply } from "./transport/exchange.ts";

const ACCEPT =
  "application/json;g=apidiscovery.k8s.io;v=v2;as=APIGroupDiscoveryList,application/json";

type Get = (path: string, headers: Record<string, string>) => Promise<Reply>;
type Kind = Pick<
  DiscoveredResource,
  "kind" | "plural" | "namespaced" | "verbs" | "subresources" | "shortNames"
>;
/** Without `kinds` if it could not be read. A group's versions come most preferred first. */
type GroupVersion = { apiVersion: string; kinds?: Kind[] };

type AggregatedReply = {
  items?: {
    metadata?: { name?: string };
    versions?: {
      version: string;
      freshness?: string;
      resources?: {
        resource: string;
        responseKind?: { kind?: string };
        scope: string;
        verbs?: string[];
        shortNames?: string[];
        subresources?: { subresource: string }[];
      }[];
    }[];
  }[];
};
type LegacyRoot = { versions?: string[]; groups?: { versions: { groupVersion: string }[] }[] };
type LegacyList = {
  resources?: {
    name: string;
    kind: string;
    namespaced: boolean;
    verbs?: string[];
    shortNames?: string[];
  }[];
};

function readAggregated({ items }: AggregatedReply): GroupVersion[] {
  return (items ?? []).flatMap(({ metadata, versions = [] }) =>
    versions.map(({ version, freshness, resources = [] }) => {
      const apiVersion = metadata?.name ? `${metadata.name}/${version}` : version;
      if (freshness === "Stale") return { apiVersion };
      const kinds = resources.map((entry) => ({
        kind: entry.responseKind?.kind ?? "",
        plural: entry.resource,
        namespaced: entry.scope === "Namespaced",
        verbs: entry.verbs ?? [],
        shortNames: entry.shortNames ?? [],
        subresources: entry.subresources?.map(({ subresource }) => subresource) ?? [],
      }));
      return { apiVersion, kinds: kinds.filter(({ kind }) => kind) };
    }),
  );
}

async function readLegacy(get: Get, root: string, apiVersion: string): Promise<GroupVersion> {
  const reply = await get(`${root}/${apiVersion}`, {}).catch(() => undefined);
  if (!reply) return { apiVersion };
  const all = parseReply<LegacyList>(reply.text).resources ?? [];
  const kinds = all
    .filter(({ name }) => !name.includes("/"))
    .map(({ name: plural, kind, namespaced, verbs = [], shortNames = [] }) => {
      const below = all.filter(({ name }) => name.startsWith(`${plural}/`));
      const subresources = below.map(({ name }) => name.slice(plural.length + 1));
      return { kind, plural, namespaced, verbs, shortNames, subresources };
    });
  return { apiVersion, kinds };
}

function combine(groupVersions: GroupVersion[]): Discovery {
  const seen = new Set<string>();
  const resources = groupVersions.flatMap(({ apiVersion, kinds = [] }) => {
    const { group, version } = parseApiVersion(apiVersion);
    return kinds.map((kind) => {
      const key = `${group}/${kind.plural}`;
      const preferred = !seen.has(key);
      seen.add(key);
      return { group, version, apiVersion, ...kind, preferred };
    });
  });
  const failed = groupVersions.filter(({ kinds }) => !kinds).map(({ apiVersion }) => apiVersion);
  return { resources, failed };
}

/** What one cluster serves, read once and shared by all its clients. */
export class DiscoveryCache {
  readonly #get: Get;
  readonly #roots = new Map<string, { etag: string; groupVersions: GroupVersion[] }>();
  #latest: Promise<Discovery> | undefined;

  constructor(get: Get) {
    this.#get = get;
  }

  discover(refresh = false): Promise<Discovery> {
    if (this.#latest && !refresh) return this.#latest;
    const reading = Promise.all([this.#read("/api"), this.#read("/apis")]).then((roots) =>
      combine(roots.flat()),
    );
    reading.catch(() => {
      if (this.#latest === reading) this.#latest = undefined;
    });
    return (this.#latest = reading);
  }

  async resolve(type: { apiVersion: string; kind: string }): Promise<DiscoveredResource> {
    const { apiVersion, kind } = type;
    const isIt = (found: DiscoveredResource) =>
      found.kind === kind && found.apiVersion === apiVersion;
    const cached = this.discover();
    const known = (await cached).resources.find(isIt);
    if (known) return known;
    // Callers that miss together share one refresh.
    const { resources, failed } = await this.discover(this.#latest === cached);
    const found = resources.find(isIt);
    if (found) return found;
    // A kind that cannot be read must not pass for one that is gone.
    if (!failed.includes(apiVersion)) throw new UnknownKindError(type);
    const message = `the cluster cannot list the kinds of ${apiVersion} at the moment`;
    throw new ApiError({ code: 503, reason: "ServiceUnavailable", message });
  }

  async #read(root: string): Promise<GroupVersion[]> {
    const previous = this.#roots.get(root);
    const { code, headers, text } = await this.#get(root, {
      accept: ACCEPT,
      ...(previous && { "if-none-match": previous.etag }),
    });
    if (previous && code === 304) return previous.groupVersions;
    if (headers["content-type"]?.includes("APIGroupDiscoveryList")) {
      const groupVersions = readAggregated(parseReply(text));
      if (headers.etag) this.#roots.set(root, { etag: headers.etag, groupVersions });
      return groupVersions;
    }
    const { versions = [], groups = [] } = parseReply<LegacyRoot>(text);
    const named = groups.flatMap((group) => group.versions.map(({ groupVersion }) => groupVersion));
    return Promise.all([...versions, ...named].map((name) => readLegacy(this.#get, root, name)));
  }
}
