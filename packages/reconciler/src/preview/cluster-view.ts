import { isNotFound, type Client } from "@keelson/client";
import { isChildOf } from "@keelson/runtime";
import {
  keyOf,
  type AnyResource,
  type KubeObject,
  type ObjectMeta,
  type ObjectOf,
  type ObjectRef,
} from "@keelson/types";
import { ConfigMap } from "@keelson/types/builtin";
import { asLabelValue } from "../names.ts";
import { INSTANCE_LABEL, WORKLOAD_LABEL } from "../object.ts";
import type { Lookups, Referent } from "../render/address.ts";

/** A cluster as one preview reads it. Nothing is asked for twice. */
export class ClusterView implements Lookups {
  readonly #client: Client;
  readonly #namespaces: readonly (string | undefined)[];
  readonly #answers = new Map<string, Promise<unknown>>();

  /** `namespaces` is empty for all. */
  constructor(client: Client, namespaces: readonly string[]) {
    this.#client = client;
    this.#namespaces = namespaces.length > 0 ? namespaces : [undefined];
  }

  /** The objects of a kind, of which there are none if it is not installed. */
  async list<R extends AnyResource>(resource: R, labelSelector = {}): Promise<ObjectOf<R>[]> {
    try {
      const scopes = resource.namespaced ? this.#namespaces : [undefined];
      const lists = scopes.map((namespace) =>
        this.#client.list(resource, { namespace, labelSelector }),
      );
      return (await Promise.all(lists)).flatMap(({ items }) => items);
    } catch (error) {
      if (isNotFound(error)) return [];
      throw error;
    }
  }

  /** The objects of a kind that are labelled as workloads, by `namespace/name`. */
  workloads(resource: AnyResource): Promise<ReadonlyMap<string, KubeObject>> {
    return this.#once(resource, "", async () => {
      const objects = await this.list(resource, { matchLabels: WORKLOAD_LABEL });
      return new Map(objects.map((object) => [keyOf(object.metadata), object]));
    });
  }

  /** The workloads of a kind that belong to an instance. */
  async childrenOf(instance: KubeObject, resource: AnyResource): Promise<KubeObject[]> {
    const labelled = ({ namespace, labels }: Partial<ObjectMeta>) =>
      `${namespace}/${labels?.[INSTANCE_LABEL]}`;
    const byInstance = await this.#once(resource, "by instance", async () =>
      Map.groupBy((await this.workloads(resource)).values(), ({ metadata }) => labelled(metadata)),
    );
    const { name, namespace } = instance.metadata;
    const candidates = byInstance.get(`${namespace}/${asLabelValue(name)}`) ?? [];
    return candidates.filter((child) => isChildOf(child, instance));
  }

  find<R extends AnyResource>(resource: R, ref: ObjectRef): Promise<ObjectOf<R> | undefined> {
    return this.#once(resource, keyOf(ref), () => this.#client.find(resource, ref));
  }

  async addressable(referent: Referent): Promise<KubeObject | undefined> {
    return this.find(await this.#client.resolve(referent), referent);
  }

  configMap(ref: ObjectRef): Promise<KubeObject | undefined> {
    return this.find(ConfigMap, ref);
  }

  #once<T>({ apiVersion, kind }: AnyResource, question: string, ask: () => Promise<T>): Promise<T> {
    const key = `${apiVersion} ${kind} ${question}`;
    return this.#answers.getOrInsertComputed(key, ask) as Promise<T>;
  }
}
