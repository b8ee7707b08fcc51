import type { Context } from "@keelson/runtime";
import { describeObject, jsonEqual } from "@keelson/types";
import type { NodeCluster } from "../api/node-cluster.ts";
import type { NodePool } from "../api/node-pool.ts";
import type { Aws, Bucket, S3Store } from "../aws/index.ts";
import type { CloudConfig } from "../cloud-config.ts";
import { InvalidInputError, NotReadyError } from "../errors.ts";
import { partitionOf } from "../partition.ts";
import type { PlannedConfig } from "../plan.ts";
import { findStored, type StoredConfig } from "../store.ts";

/** The context of either controller. Their statuses share all that is written here. */
export type ConfigsContext = Context<NodeCluster> | Context<NodePool>;

export function bucketOf(cluster: NodeCluster): Bucket {
  const { region, storage } = cluster.spec;
  if (storage) return { region, bucket: storage.bucket };
  throw new InvalidInputError(describeObject(cluster), "spec.storage: is required by the operator");
}

/** Returns whether the location is new. */
function recordLocation({ status }: ConfigsContext, { region, bucket }: Bucket, prefix: string) {
  const { locations = [] } = status.current;
  const arn = `arn:${partitionOf(region)}:s3:::${bucket}/${prefix}*`;
  if (locations.some((location) => location.arn === arn)) return false;
  status.set({ locations: [...locations, { region, bucket, prefix, arn }] });
  return true;
}

function statusEntry(
  { master }: PlannedConfig,
  { name, url, fingerprint, userData }: StoredConfig,
) {
  const place = master && { masterID: master.id, availabilityZone: master.availabilityZone };
  return { name, url, fingerprint, userData, ...place };
}

/** Brings S3 and the status in line with the plans, as far as the policy allows. */
export async function upload(
  plans: readonly PlannedConfig[],
  context: ConfigsContext,
  {
    maker,
    bucket,
    store,
  }: { maker: Pick<CloudConfig<never>, "publish">; bucket: Bucket; store: S3Store },
): Promise<void> {
  const { status, policy, heldBack, events } = context;
  const configs = [];
  for (const planned of plans) {
    // On record first, so that an upload goes with its object even if this process dies next.
    const write: S3Store["write"] = async (...request) => {
      if (recordLocation(context, bucket, planned.folder)) await status.flush();
      return store.write(...request);
    };
    const stored = await (policy.allowsModify
      ? maker.publish(planned, { ...store, write })
      : findStored(planned, store));
    if (!stored) {
      heldBack.push(`upload ${planned.name} (${planned.fingerprint})`);
      continue;
    }
    recordLocation(context, bucket, planned.folder);
    configs.push(statusEntry(planned, stored));

    const earlier = status.current.configs?.find(({ url }) => url === stored.url);
    if (earlier && earlier.userData !== stored.userData) {
      events.warning(
        "UserDataChanged",
        `${stored.url} was lost and made again. Update its launch template`,
      );
    }
    // Tags are not part of a worker's config, so they can change under one fingerprint.
    if (stored.written || (earlier && jsonEqual(status.current.tags, planned.tags))) continue;
    if (policy.allowsModify) await store.tag(planned.path, planned.tags);
    else heldBack.push(`tag ${planned.name}`);
  }
  if (heldBack.length > 0) {
    return status.notReady("ChangesHeldBack", `the policy holds back: ${heldBack.join("; ")}`);
  }
  status.set({ configs, tags: plans[0]?.tags });
  status.ready("Uploaded");
}

/** Deletes every config that the object ever had, if the policy allows it. */
export async function deleteUploads(context: ConfigsContext, aws: Aws, ownSuffix: string) {
  if (!context.policy.allowsDelete) return;
  // A status that was copied from another object names that object's configs.
  const own = context.status.current.locations?.filter(({ prefix }) => prefix.endsWith(ownSuffix));
  for (const location of own ?? []) {
    try {
      await aws.store(location, context.signal).deleteAll(location.prefix);
    } catch (error) {
      if (!(error instanceof NotReadyError && error.reason === "BucketMissing")) throw error;
    }
  }
}
