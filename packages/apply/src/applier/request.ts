import type { AnyResource, JsonObject, KubeObject, Resource, Unstructured } from "@keelson/types";
import { ApplyError } from "../errors.ts";
import type { Patch } from "../merge/patch.ts";
import { metadataOf } from "../record.ts";
import type { ApplyOptions } from "./api.ts";
import type { ApplyClient } from "./client.ts";

/** One manifest on its way to a cluster: every request that applying it can take. */
export class ApplyRequest {
  readonly resource: Resource;
  /** With its kind, and with a namespace exactly if the kind has them. */
  readonly manifest: KubeObject & JsonObject;
  readonly options: ApplyOptions;
  readonly #client: ApplyClient;

  constructor(client: ApplyClient, resource: AnyResource, input: unknown, options: ApplyOptions) {
    this.resource = resource as Resource;
    this.options = options;
    this.#client = options.client ?? client;
    const { apiVersion, kind, namespaced } = resource;
    const metadata = { ...metadataOf(input as JsonObject) };
    if (!metadata.name) {
      const hint = metadata.generateName ? ": generateName would make a new object each time" : "";
      throw new ApplyError(`metadata.name is missing${hint}`);
    }
    if (namespaced) metadata.namespace ||= this.#client.namespace;
    else delete metadata.namespace;
    this.manifest = {
      ...(input as JsonObject),
      apiVersion,
      kind,
      metadata,
    } as typeof this.manifest;
  }

  async live(): Promise<KubeObject | null> {
    const { live, signal } = this.options;
    if (live !== undefined) return live;
    return (await this.#client.find(this.resource, this.manifest.metadata, { signal })) ?? null;
  }

  create(object: JsonObject): Promise<KubeObject> {
    const { signal, fieldManager, dryRun } = this.options;
    const options = { signal, fieldManager, dryRun };
    return this.#client.create(this.resource, object as Unstructured, options);
  }

  /** Sends a patch that was computed for `live`, and for no other object of that name. */
  patch(live: KubeObject, patch: Patch, dryRun = this.options.dryRun): Promise<KubeObject> {
    const { signal, fieldManager } = this.options;
    const { uid, resourceVersion } = live.metadata;
    const metadata = {
      uid,
      ...((patch.carriesMergedLists || this.options.ifUnchanged) && { resourceVersion }),
      ...metadataOf(patch.body),
    };
    const options = { type: patch.type, signal, fieldManager, dryRun };
    const body = { ...patch.body, metadata };
    return this.#client.patch(this.resource, live.metadata, body, options);
  }

  applyOnServer(live: KubeObject | null): Promise<KubeObject> {
    const { signal, fieldManager, dryRun, force } = this.options;
    const options = { type: "apply", signal, fieldManager, dryRun, force } as const;
    const { resource } = this;
    // No object has version 1, and the server ignores the version of an object that it creates.
    const resourceVersion = live?.metadata.resourceVersion ?? "1";
    const manifest = this.options.ifUnchanged
      ? { ...this.manifest, metadata: { ...this.manifest.metadata, resourceVersion } }
      : this.manifest;
    return this.#client.patch(resource, manifest.metadata, manifest, options);
  }
}
