import { changed, controller, TerminalError, type Controller } from "@keelson/runtime";
import { messageOf, ownField } from "@keelson/types";
import { Secret } from "@keelson/types/builtin";
import { NodeCluster } from "../api/node-cluster.ts";
import { NodePool } from "../api/node-pool.ts";
import { createAws, type AwsOptions } from "../aws/index.ts";
import type { ClusterDefaults, Config } from "../config.ts";
import { InvalidInputError, NotReadyError } from "../errors.ts";
import { folderSuffix } from "../plan.ts";
import { checkDefaults } from "../settings.ts";
import { TCCPN } from "../tccpn.ts";
import { clusterMissing, TCNP } from "../tcnp.ts";
import { KeysSecrets, type Searchers } from "./keys-secret.ts";
import { followSecret, textsOf } from "./secrets.ts";
import { bucketOf, deleteUploads, upload, type ConfigsContext } from "./uploads.ts";

/** Options of `cloudconfigControllers`: defaults for every cluster, and how to reach AWS. */
export interface CloudConfigOptions extends ClusterDefaults {
  readonly aws?: AwsOptions;
}

const FINALIZER = "keelson.dev/cloudconfig";

// AWS sends no events, so these waits end only by trying again.
const RETRIED = ["BucketMissing", "KMSKeyMissing", "StoredConfigAltered", "UploadContended"];

async function reportingProblems({ status }: ConfigsContext, work: () => Promise<void>) {
  try {
    await work();
  } catch (error) {
    if (error instanceof InvalidInputError) {
      throw new TerminalError(error.message, { reason: "InvalidInput" });
    }
    const isWait = error instanceof NotReadyError;
    status.notReady(isWait ? error.reason : "RequestFailed", messageOf(error));
    if (!isWait || RETRIED.includes(error.reason)) throw error;
  }
}

/** The controllers that keep the configs of NodeClusters and NodePools in S3. */
export function cloudconfigControllers({
  aws: awsOptions,
  ...defaults
}: CloudConfigOptions = {}): Controller[] {
  checkDefaults(defaults);
  const aws = createAws(awsOptions);
  const keysSecrets = new KeysSecrets();

  function configFor(
    cluster: NodeCluster,
    context: ConfigsContext,
    findKeys: () => Promise<Searchers>,
  ): Config {
    let keys: Promise<Searchers> | undefined;
    const searchers = () => (keys ??= findKeys());
    return {
      ...defaults,
      certsSearcher: {
        searchCerts: async (of) => (await searchers()).certsSearcher.searchCerts(of),
      },
      randomKeysSearcher: {
        searchKeys: async (of) => (await searchers()).randomKeysSearcher.searchKeys(of),
      },
      encrypter: aws.encrypter(context.signal),
      event: context.events,
      logger: context.log,
      k8sClient: {
        getCluster: () => cluster,
        getSecretValue: async (ref, key) =>
          ownField(textsOf(await followSecret(context, ref)), key),
      },
    };
  }

  const clusters = controller("node-clusters")
    .for(NodeCluster)
    .may(Secret, ["get", "list", "watch", "create"])
    .governed()
    .finalize(FINALIZER, ({ metadata }, context) =>
      reportingProblems(context, () => deleteUploads(context, aws, folderSuffix(metadata))),
    )
    .onStop(() => aws.close())
    .reconcile((cluster, context) =>
      reportingProblems(context, async () => {
        const bucket = bucketOf(cluster);
        const store = aws.store(bucket, context.signal);
        const findKeys = () => keysSecrets.forCluster(cluster, context, store);
        const maker = new TCCPN({ config: configFor(cluster, context, findKeys) });
        await upload(await maker.plan(cluster), context, { maker, bucket, store });
      }),
    );

  const pools = controller("node-pools")
    .for(NodePool)
    .watches(NodeCluster, {
      referencedBy: (pool) => pool.spec.cluster,
      predicate: changed(({ metadata, status }) => [metadata.generation, !status, status?.keysID]),
    })
    .may(Secret, ["list", "watch"])
    .governed()
    .finalize(FINALIZER, ({ metadata, spec }, context) => {
      const suffix = folderSuffix({ name: spec.cluster, namespace: metadata.namespace }, metadata);
      return reportingProblems(context, () => deleteUploads(context, aws, suffix));
    })
    .onStop(() => aws.close())
    .reconcile((pool, context) =>
      reportingProblems(context, async () => {
        const cluster = context.cache.get(NodeCluster, pool.spec.cluster);
        if (!cluster) throw clusterMissing(pool);
        // A new cluster's first status is moments away, and wakes its pools.
        if (!cluster.status) return;
        const bucket = bucketOf(cluster);
        const store = aws.store(bucket, context.signal);
        const findKeys = () => keysSecrets.forPool(cluster, context);
        const maker = new TCNP({ config: configFor(cluster, context, findKeys) });
        await upload(await maker.plan(pool), context, { maker, bucket, store });
      }),
    );

  return [clusters, pools];
}
