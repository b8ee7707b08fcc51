import { createApplier, type Applier } from "@keelson/apply";
import type { Client } from "@keelson/client";
import type { Logger } from "pino";
import type { RecentEntries } from "./cache/entry.ts";
import { InformerPool } from "./cache/informer-pool.ts";
import type { CacheOptions } from "./cache/selection.ts";

/** A cluster that a manager works on. Its controllers share its caches. */
export interface Cluster {
  readonly name: string;
  /** Writes through it show in the caches at once. In a reconcile, use `clientFor(cluster)`. */
  readonly client: Client;
  readonly applier: Applier;
}

export class CachedCluster implements Cluster {
  readonly name: string;
  readonly client: Client;
  readonly applier: Applier;
  readonly informers: InformerPool;

  constructor(
    name: string,
    client: Client,
    {
      namespace,
      ...shared
    }: { log: Logger; recent: RecentEntries; namespace?: CacheOptions["namespace"] },
  ) {
    this.name = name;
    this.informers = new InformerPool(
      { ...shared, client, traits: { streamsLists: true } },
      namespace,
    );
    this.client = client.with({ afterWrite: (write) => this.informers.recordWrite(write) });
    this.applier = createApplier(this.client);
  }
}
