import type { Context } from "@keelson/runtime";
import { Secret } from "@keelson/types/builtin";
import type { NodeCluster } from "../api/node-cluster.ts";
import type { NodePool } from "../api/node-pool.ts";
import type { S3Store } from "../aws/index.ts";
import { NotReadyError } from "../errors.ts";
import { checkKeys, generateKeys, keysID, searchersFor } from "../keys.ts";
import { folderOf } from "../plan.ts";
import { followSecret, textsOf } from "./secrets.ts";

export type Searchers = ReturnType<typeof searchersFor>;

const secretOf = ({ metadata: { name, namespace } }: NodeCluster) => ({
  name: `${name}-pki`,
  namespace,
});

/** Keeps each cluster's keys in a Secret, which it creates once and never changes or deletes. */
export class KeysSecrets {
  // Checking keys takes longer than planning a pool, and a cluster's pools wake together.
  #last?: { version: string; id: string; searchers: Searchers };

  #open(cluster: NodeCluster, secret: Secret): { id: string; searchers: Searchers } {
    const { name, uid, resourceVersion } = secret.metadata;
    const version = `${uid}/${resourceVersion}`;
    if (this.#last?.version !== version) {
      const keys = checkKeys(textsOf(secret), `Secret ${name}`);
      this.#last = { version, id: keysID(keys), searchers: searchersFor(keys) };
    }
    if ((cluster.status?.keysID ?? this.#last.id) === this.#last.id) return this.#last;
    const message = `Secret ${name} holds other keys than the configs were made with. Restore it`;
    throw new NotReadyError("KeysChanged", message);
  }

  async #create(cluster: NodeCluster, context: Context<NodeCluster>, store: S3Store) {
    const metadata = secretOf(cluster);
    // The watch may not have shown it yet.
    const live = await context.client.find(Secret, metadata);
    if (live) return live;
    const folder = folderOf(cluster);
    if (cluster.status?.keysID || (await store.holdsAny(folder))) {
      throw new NotReadyError(
        "KeysMissing",
        `Secret ${metadata.name} is missing, and new keys would not fit the nodes that were ` +
          `booted from ${store.urlOf(folder)}. Restore it`,
      );
    }
    if (!context.policy.allowsModify) {
      context.heldBack.push(`create Secret ${metadata.name}`);
      throw new NotReadyError("ChangesHeldBack", `the policy holds back Secret ${metadata.name}`);
    }
    // It has no owner, so that no deletion of the NodeCluster can take the keys with it.
    const labels = { "keelson.dev/node-cluster": cluster.metadata.name };
    const manifest = { metadata: { ...metadata, labels }, immutable: true };
    const secret = await context.client.create(Secret, {
      ...manifest,
      stringData: await generateKeys(),
    });
    context.events.normal("KeysCreated", `Created Secret ${metadata.name}. Back it up`);
    return secret;
  }

  /** A cluster's keys, made if it has never had any. */
  async forCluster(cluster: NodeCluster, context: Context<NodeCluster>, store: S3Store) {
    const secret =
      (await followSecret(context, secretOf(cluster))) ??
      (await this.#create(cluster, context, store));
    const { id, searchers } = this.#open(cluster, secret);
    context.status.set({ keysID: id });
    return searchers;
  }

  /** The keys that the pool's cluster has settled on. */
  async forPool(cluster: NodeCluster, context: Context<NodePool>): Promise<Searchers> {
    const secret = await followSecret(context, secretOf(cluster));
    if (secret && cluster.status?.keysID) return this.#open(cluster, secret).searchers;
    throw new NotReadyError(
      "KeysMissing",
      `waiting for the keys of NodeCluster ${cluster.metadata.name}`,
    );
  }
}
