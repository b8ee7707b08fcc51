import { isAlreadyExists } from "@keelson/client";
import type { PolicyDecision } from "@keelson/reconcile-policy";
import {
  controllerOf,
  controllerReferenceTo,
  describeObject,
  identityOf,
  type AnyResource,
  type KubeObject,
  type Manifest,
} from "@keelson/types";
import { ChildConflictError } from "../errors.ts";
import type { ChildOptions } from "./context.ts";
import { byOwner, DETACHED_FROM_ANNOTATION, detachedMarkOf, isChildOf } from "./ownership.ts";
import type { Run } from "./run.ts";

/** Where a child keeps the manifest that was last applied to it. */
export const CHILD_RECORD_ANNOTATION = "keelson.dev/last-applied-configuration";

/** One object's children during one run. Every write to them passes the policy here. */
export class Children {
  readonly heldBack: string[] = [];
  readonly #applied = new Set<string>();
  readonly #run: Run;
  readonly #owner: KubeObject;
  readonly #policy: PolicyDecision;

  constructor(run: Run, owner: KubeObject, policy: PolicyDecision) {
    this.#run = run;
    this.#owner = owner;
    this.#policy = policy;
  }

  list(resource: AnyResource): KubeObject[] {
    const reader = this.#run.host.sources.childrenOf(resource);
    const controlled = reader.lookup(byOwner, this.#owner.metadata.uid ?? "");
    const detached = reader.lookup(byOwner, detachedMarkOf(this.#owner));
    return this.#run.cache
      .count([...controlled, ...detached])
      .filter((child) => isChildOf(child, this.#owner));
  }

  async apply(
    resource: AnyResource,
    input: unknown,
    options: ChildOptions = {},
  ): Promise<KubeObject> {
    if (!(input as Manifest<KubeObject>).metadata.name) {
      throw new TypeError(`a ${resource.kind} needs metadata.name to be applied`);
    }
    const manifest = this.#complete(resource, input as Manifest<KubeObject>, options.owned ?? true);
    this.#applied.add(identityOf(manifest));
    const reader = this.#run.host.sources.childrenOf(resource);
    let known = reader.get(reader.keyFor(manifest.metadata, undefined));
    // A merge with part of an object would neither remove our old fields nor keep others' items.
    if (known && reader.isPartial) known = await this.#run.client.find(resource, manifest.metadata);
    try {
      return await this.#applyOver(known, resource, manifest, options);
    } catch (error) {
      if (known || !isAlreadyExists(error)) throw error;
      // The cache lags, or its selector leaves this object out.
      const live = await this.#run.client.get(resource, manifest.metadata);
      return this.#applyOver(live, resource, manifest, options);
    }
  }

  async create(resource: AnyResource, input: unknown): Promise<KubeObject> {
    const manifest = this.#complete(resource, input as Manifest<KubeObject>, true);
    if (!this.#policy.allowsModify) {
      this.heldBack.push(`create a ${resource.kind}`);
      return manifest;
    }
    const created = await this.#run.childClient.create(resource, manifest);
    this.#applied.add(identityOf(created));
    this.#run.host.echoes.wrote(this.#run.key, created);
    return created;
  }

  async prune(resource: AnyResource): Promise<void> {
    for (const child of this.list(resource)) {
      if (this.#applied.has(identityOf(child)) || child.metadata.deletionTimestamp) continue;
      if (this.#policy.allowsModify) await this.#run.client.delete(resource, child.metadata);
      else this.heldBack.push(`delete ${describeObject(child)}`);
    }
  }

  /**
   * The garbage collector knows no policy, and a foreground delete does not wait for finalizers.
   * So children lose their owner reference as soon as a policy protects them, and regain it after.
   */
  async alignOwnership(resource: AnyResource): Promise<void> {
    const { allowsDelete } = this.#policy;
    for (const child of this.list(resource)) {
      if ((controllerOf(child) !== undefined) === allowsDelete) continue;
      const { resourceVersion, ownerReferences = [] } = child.metadata;
      const others = ownerReferences.filter(({ uid }) => uid !== this.#owner.metadata.uid);
      const metadata = {
        resourceVersion,
        ownerReferences: allowsDelete ? [...others, controllerReferenceTo(this.#owner)] : others,
        annotations: {
          [DETACHED_FROM_ANNOTATION]: allowsDelete ? null : detachedMarkOf(this.#owner),
        },
      };
      const patched = await this.#run.client.patch(resource, child.metadata, { metadata });
      this.#run.host.echoes.wrote(this.#run.key, patched);
    }
  }

  #complete(resource: AnyResource, manifest: Manifest<KubeObject>, owned: boolean): KubeObject {
    const { apiVersion, kind, namespaced } = resource;
    const owner = this.#owner;
    const {
      name = "",
      namespace = owner.metadata.namespace,
      ownerReferences = [],
      annotations,
    } = manifest.metadata;
    const metadata = { ...manifest.metadata, name, namespace: namespaced ? namespace : undefined };
    if (!owned) return { ...manifest, apiVersion, kind, metadata };
    if (owner.metadata.namespace && metadata.namespace !== owner.metadata.namespace) {
      const child = describeObject({ kind, metadata });
      throw new TypeError(
        `${describeObject(owner)} cannot own ${child}, which is outside its namespace`,
      );
    }
    const others = ownerReferences.filter(({ uid }) => uid !== owner.metadata.uid);
    const ownership = this.#policy.allowsDelete
      ? { ownerReferences: [...others, controllerReferenceTo(owner)] }
      : {
          ownerReferences: others,
          annotations: { ...annotations, [DETACHED_FROM_ANNOTATION]: detachedMarkOf(owner) },
        };
    return { ...manifest, apiVersion, kind, metadata: { ...metadata, ...ownership } };
  }

  async #applyOver(
    live: KubeObject | undefined,
    resource: AnyResource,
    manifest: KubeObject,
    { adopt, owned = true, ...merging }: ChildOptions,
  ): Promise<KubeObject> {
    if (live && owned && !isChildOf(live, this.#owner)) {
      const controller = controllerOf(live);
      if (controller || !adopt?.(live)) {
        const holder = controller
          ? `belongs to ${controller.kind} ${controller.name}`
          : "has no owner";
        throw new ChildConflictError(`${describeObject(live)} already exists and ${holder}`);
      }
    }
    const { host, key } = this.#run;
    const options = {
      live: live ?? null,
      annotation: CHILD_RECORD_ANNOTATION,
      ...merging,
    };
    if (!this.#policy.allowsModify) return this.#holdBack(live, resource, manifest, options);

    const { applier } = host.cluster;
    const { outcome, object } = await applier.apply(resource, manifest, {
      ...options,
      client: this.#run.childClient,
      fieldManager: this.#run.fieldManager,
    });
    if (outcome !== "unchanged") host.echoes.wrote(key, object);
    return object;
  }

  async #holdBack(
    live: KubeObject | undefined,
    resource: AnyResource,
    manifest: KubeObject,
    options: object,
  ) {
    if (!live) {
      this.heldBack.push(`create ${describeObject(manifest)}`);
      return manifest;
    }
    const { changes } = await this.#run.host.cluster.applier.plan(resource, manifest, options);
    const paths = changes.map(({ path }) => path);
    if (paths.length > 0)
      this.heldBack.push(`update ${describeObject(live)} (${paths.join(", ")})`);
    return live;
  }
}
