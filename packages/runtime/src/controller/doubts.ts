import { isForbidden, type CompletedWrite } from "@keelson/client";
import { keyOf, qualifiedName, stringifyJson } from "@keelson/types";
import type { CachedCluster } from "../cluster.ts";

type Write = Pick<CompletedWrite, "resource" | "target">;

/**
 * Writes that got no answer. One may have been carried out while the watch lags or is stalled, so
 * the key that sent it runs again only once the caches show what became of it.
 */
export class Doubts {
  readonly #cluster: CachedCluster;
  readonly #byKey = new Map<string, Map<string, Write>>();

  constructor(cluster: CachedCluster) {
    this.#cluster = cluster;
  }

  add(key: string, write: Write): void {
    if (!write.target.name) return;
    const writes = this.#byKey.getOrInsert(key, new Map());
    writes.set(`${qualifiedName(write.resource)} ${keyOf(write.target)}`, write);
  }

  has(key: string): boolean {
    return this.#byKey.has(key);
  }

  /** Reads the objects that this key's writes were for, and shows them in the caches. */
  async resolve(key: string, signal: AbortSignal): Promise<void> {
    const { client, informers } = this.#cluster;
    const writes = this.#byKey.get(key);
    for (const [id, { resource, target }] of writes ?? []) {
      try {
        const object = await client.find(resource, target, { signal });
        const verb = object ? "update" : "delete";
        // Without a uid, absence could hide an object that the watch has delivered since.
        if (object ?? target.uid)
          informers.recordWrite({
            resource,
            verb,
            target,
            object,
            text: stringifyJson(object ?? {}),
          });
      } catch (error) {
        // The right to write a kind does not imply the right to read it.
        if (!isForbidden(error)) throw error;
      }
      writes?.delete(id);
    }
    this.#byKey.delete(key);
  }
}
