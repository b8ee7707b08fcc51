import { setTimeout as delay } from "node:timers/promises";
import { fieldAt, type AnyResource } from "@keelson/types";
import { unknownKindSchema, type KindSchema } from "../schema/schema.ts";
import { schemasFromOpenApi, type SchemaLookup } from "../schema/sources.ts";
import type { ApplyClient } from "./client.ts";

// A CRD can change at any time, and a built-in kind only when the cluster is upgraded.
const CUSTOM_FRESH_MS = 1000;
const BUILTIN_FRESH_MS = 600_000;
const TIMEOUT_MS = 60_000;
// The server serves a new kind a moment before it publishes the schema.
const PUBLICATION_WAITS_MS = [50, 200, 750, 2000];

interface GroupVersion {
  /** It ends in a hash of the document, so it changes when a CRD does. */
  readonly url: string | undefined;
  readonly lookup: SchemaLookup | undefined;
  readonly checkedAt: number;
}

/** Runs one call per key at a time, and gives its result to all who ask meanwhile. */
function shared<T>(running: Map<string, Promise<T>>, key: string, call: () => Promise<T>) {
  return running.getOrInsertComputed(key, () => call().finally(() => running.delete(key)));
}

/** One cluster's schemas, fetched by group version when first needed. */
export class SchemaCache {
  readonly #client: ApplyClient;
  readonly #groupVersions = new Map<string, GroupVersion>();
  readonly #unpublished = new Set<string>();
  readonly #fetches = new Map<string, Promise<unknown>>();
  readonly #refreshes = new Map<string, Promise<void>>();

  constructor(client: ApplyClient) {
    this.#client = client;
  }

  /** The schema, if no request is needed for it. */
  peek(resource: AnyResource): KindSchema | undefined {
    return (
      this.#groupVersions.get(resource.apiVersion)?.lookup?.(resource) ??
      (this.#unpublished.has(`${resource.apiVersion} ${resource.kind}`)
        ? unknownKindSchema
        : undefined)
    );
  }

  /** The schema, checked against the server unless that was done recently. */
  async current(resource: AnyResource): Promise<KindSchema> {
    const known = this.peek(resource);
    const age = performance.now() - (this.#groupVersions.get(resource.apiVersion)?.checkedAt ?? 0);
    if (known && age < (known.isStrategic ? BUILTIN_FRESH_MS : CUSTOM_FRESH_MS)) return known;
    await this.#refresh(resource);
    for (const waitMs of PUBLICATION_WAITS_MS) {
      if (this.peek(resource)) break;
      await delay(waitMs);
      await this.#refresh(resource);
    }
    if (!this.peek(resource)) this.#unpublished.add(`${resource.apiVersion} ${resource.kind}`);
    return this.peek(resource) ?? unknownKindSchema;
  }

  // Callers share each fetch, so none of their signals may end it.
  #fetch(path: string): Promise<unknown> {
    const get = () => this.#client.getJson(path, { signal: AbortSignal.timeout(TIMEOUT_MS) });
    return shared(this.#fetches, path, get);
  }

  #refresh({ group, apiVersion }: AnyResource): Promise<void> {
    return shared(this.#refreshes, apiVersion, async () => {
      const index = await this.#fetch("/openapi/v3");
      const entry = `${group ? "apis" : "api"}/${apiVersion}`;
      const url = fieldAt(index, ["paths", entry, "serverRelativeURL"]) as string | undefined;
      const known = this.#groupVersions.get(apiVersion);
      // Without the hash, which the server answers with a redirect once it is out of date.
      const lookup =
        url && url !== known?.url
          ? schemasFromOpenApi(await this.#fetch(`/openapi/v3/${entry}`))
          : known?.lookup;
      this.#groupVersions.set(apiVersion, { url, lookup, checkedAt: performance.now() });
    });
  }
}
