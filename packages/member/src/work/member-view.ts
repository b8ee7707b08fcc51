import { type Client, type DiscoveredResource } from "@keelson/client";
import { createPolicyResolver, type PolicyDecision } from "@keelson/reconcile-policy";
import type { Cluster, GoneContext } from "@keelson/runtime";
import {
  CustomResourceDefinition,
  nameSelector,
  qualifiedName,
  type KubeObject,
  type ObjectRef,
  type Resource,
  type Unstructured,
} from "@keelson/types";
import { Namespace } from "@keelson/types/builtin";
import type { WorkResourceIdentifier } from "@keelson/types/fleet";

/** `true` on what the fleet manages, so that one watch for each kind sees those objects alone. */
export const PLACED_LABEL = "keelson.dev/placed";

export const policies = createPolicyResolver();

const PLACED = { matchLabels: { [PLACED_LABEL]: "true" } };

function withoutSchemas(definition: CustomResourceDefinition): CustomResourceDefinition {
  const versions = definition.spec.versions.map((version) => ({ ...version, schema: undefined }));
  const metadata = { ...definition.metadata, annotations: undefined };
  return { ...definition, metadata, spec: { ...definition.spec, versions } };
}

/** The member, as one reconcile sees it. A change to anything read here wakes that Work again. */
export class MemberView {
  readonly cluster: Cluster;
  readonly client: Client;
  readonly #context: GoneContext;
  readonly #asked = new Map<string, Promise<unknown>>();

  constructor(context: GoneContext, cluster: Cluster) {
    this.cluster = cluster;
    this.client = context.clientFor(cluster);
    this.#context = context;
  }

  /** Asks once for all the objects of a run. */
  #once<T>(key: string, ask: () => Promise<T>): Promise<T> {
    return this.#asked.getOrInsertComputed(key, ask) as Promise<T>;
  }

  /** Throws an `UnknownKindError` if the member does not serve this version. */
  resolve({ apiVersion, kind }: KubeObject): Promise<DiscoveredResource> {
    return this.#once(`${apiVersion} ${kind}`, () => this.client.resolve({ apiVersion, kind }));
  }

  /** Any served version of a kind, or `undefined` if it is certain that there is none. */
  async resolveAnyVersion({ group = "", kind = "" }: WorkResourceIdentifier) {
    const { resources, failed } = await this.discover();
    const found = resources.find((it) => it.group === group && it.kind === kind && it.preferred);
    if (found || !failed.some((version) => version.startsWith(`${group}/`))) return found;
    throw new Error(`the member cannot say whether it serves ${kind}.${group}`);
  }

  /** What the member serves now, whatever was known before. */
  discover() {
    return this.#once("discovery", () => this.client.discover({ refresh: true }));
  }

  /** An object, if the fleet has placed it. */
  async placed(resource: Resource, ref: ObjectRef): Promise<Unstructured | undefined> {
    const watch = await this.#once(`placed ${resource.apiVersion} ${resource.kind}`, () =>
      this.#context.follow(resource, { cluster: this.cluster, labelSelector: PLACED }),
    );
    return watch.get(ref);
  }

  /** Any object. This needs a wider watch, so it is for objects that stay unadopted. */
  async observe(resource: Resource, ref: ObjectRef): Promise<Unstructured | undefined> {
    const { name, namespace } = ref;
    const scope = namespace ? { namespace } : { fieldSelector: nameSelector(name) };
    const watch = await this.#once(
      `${resource.apiVersion} ${resource.kind} ${namespace ?? name}`,
      () => this.#context.follow(resource, { cluster: this.cluster, ...scope }),
    );
    return watch.get(ref);
  }

  async namespace(name: string): Promise<KubeObject | undefined> {
    const watch = await this.#once("namespaces", () =>
      this.#context.follow(Namespace, { cluster: this.cluster, metadataOnly: true }),
    );
    return watch.get(name);
  }

  /** The policy on the member's copy, or else on its Namespace there. */
  async policyOf(object: KubeObject): Promise<PolicyDecision> {
    const { namespace = "" } = object.metadata;
    const holder = namespace
      ? ((await this.namespace(namespace)) ?? (await this.client.find(Namespace, namespace)))
      : undefined;
    return policies.resolve(object, holder ?? { metadata: {} }) as PolicyDecision;
  }

  /** The CRD behind a kind, if there is one. */
  async definitionOf(resource: Resource): Promise<CustomResourceDefinition | undefined> {
    if (!resource.group.includes(".")) return undefined;
    const name = qualifiedName(resource);
    const watch = await this.#once(`definition ${name}`, () =>
      this.#context.follow(CustomResourceDefinition, {
        cluster: this.cluster,
        fieldSelector: nameSelector(name),
        transform: withoutSchemas,
      }),
    );
    return watch.get(name);
  }

  /** Wakes the Work when any CRD changes. */
  async awaitDefinitions(): Promise<void> {
    await this.#once("definitions", async () => {
      const options = { cluster: this.cluster, metadataOnly: true };
      (await this.#context.follow(CustomResourceDefinition, options)).list();
    });
  }
}
