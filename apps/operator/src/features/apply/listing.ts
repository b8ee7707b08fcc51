import type { Client } from "@keelson/client";
import type { KubeObject, Resource, Unstructured } from "@keelson/types";

const MIN_OBJECTS = 20;
const MAX_PAGE_SIZE = 2000;

interface Page {
  readonly objects: ReadonlyMap<string, KubeObject>;
  readonly isComplete: boolean;
}

/** Reads many live objects of one kind and namespace with one request instead of one each. */
export class Listing {
  readonly #client: Client;
  readonly #wanted: ReadonlyMap<string, readonly Unstructured[]>;
  readonly #pages = new Map<string, Promise<Page | undefined>>();

  constructor(client: Client, objects: readonly Unstructured[]) {
    this.#client = client;
    this.#wanted = Map.groupBy(objects, (object) => this.#collectionOf(object));
  }

  /** The object as listed, `null` if it was absent, or `undefined` if it needs a read of its own. */
  async find(resource: Resource, object: Unstructured): Promise<KubeObject | null | undefined> {
    const collection = this.#collectionOf(object);
    const count = this.#wanted.get(collection)?.length ?? 0;
    // Secrets that the input does not name are never read.
    if (count < MIN_OBJECTS || resource.kind === "Secret") return undefined;
    const page = await this.#pages.getOrInsertComputed(collection, () =>
      this.#list(resource, object, count),
    );
    return page?.objects.get(object.metadata.name) ?? (page?.isComplete ? null : undefined);
  }

  #namespaceOf({ metadata }: Unstructured): string {
    return metadata.namespace || this.#client.namespace;
  }

  #collectionOf(object: Unstructured): string {
    return `${object.apiVersion} ${object.kind} ${this.#namespaceOf(object)}`;
  }

  // One page only, so that a crowded namespace costs no more than the input is worth.
  async #list(resource: Resource, object: Unstructured, count: number): Promise<Page | undefined> {
    const namespace = resource.namespaced ? this.#namespaceOf(object) : undefined;
    const pageSize = Math.min(2 * count, MAX_PAGE_SIZE);
    try {
      for await (const { items } of this.#client.pages(resource, { namespace, pageSize })) {
        const objects = new Map(items.map((item) => [item.metadata.name, item]));
        // If a short page is not the last after all, a create is refused and the object is read.
        return { objects, isComplete: items.length < pageSize };
      }
    } catch {
      // Whoever may not list can still get, and any other fault shows again on each object.
    }
    return undefined;
  }
}
