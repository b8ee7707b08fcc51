// A real API server. AWS is moto.
import { createHash } from "node:crypto";
import { eventually, test } from "@keelson/testing/vitest";
import { currentCondition, findCondition } from "@keelson/types";
import { Event, Secret } from "@keelson/types/builtin";
import { afterAll, beforeEach, expect } from "vitest";
import { createAws } from "../src/aws/index.ts";
import { cloudconfigControllers } from "../src/controller/index.ts";
import { NodeCluster, NodePool, TCCPN } from "../src/index.ts";
import { REGION, startMoto, type Moto } from "./support/moto.ts";
import { configFor, keys, nodeCluster, nodePool, plan, readable } from "./support/objects.ts";
import { tools } from "../../../tooling/e2e/tools.ts";

let moto: Moto;
beforeEach(async ({ skip }) => {
  if (moto) return;
  moto = await startMoto(await tools({ skip }, "moto"));
  await moto.createBucket("configs");
  await moto.createKey("alias/prod");
});
afterAll(() => moto?.stop());

const Bucket = "configs";
const POLICY = "keelson.dev/reconcile-policy";
const reason = (expected) => (object) => currentCondition(object, "Ready")?.reason === expected;
const uploaded = reason("Uploaded");
const keyOf = ({ url }) => url.replace(`s3://${Bucket}/`, "");
const awsWrites = () => moto.calls.filter((call) => !call.startsWith("GET"));
const operate = (cluster) => cluster.run(...cloudconfigControllers({ aws: moto.options }));
const download = async (config) =>
  (await moto.s3.getObject({ Bucket, Key: keyOf(config) })).Body.transformToString();

async function storedKeys({ namespace }) {
  const { Contents = [] } = await moto.s3.listObjectsV2({
    Bucket,
    Prefix: `cloudconfig/${namespace}/`,
  });
  return Contents.map(({ Key }) => Key);
}

/** A cluster and a pool with their configs in S3. */
async function converge(cluster, spec = {}) {
  await cluster.install(NodeCluster, NodePool);
  const operator = await operate(cluster);
  await cluster.create(NodePool, nodePool());
  await cluster.waitFor(NodePool, "general", reason("ClusterMissing"));
  await cluster.create(NodeCluster, nodeCluster({ storage: { bucket: Bucket }, ...spec }));
  const masters = await cluster.waitFor(NodeCluster, "prod", uploaded);
  return { operator, masters, pool: await cluster.waitFor(NodePool, "general", uploaded) };
}

test("uploads sealed configs, and pins each one's stored bytes in status", async ({ cluster }) => {
  await cluster.create(Secret, { metadata: { name: "hub" }, stringData: { token: "me:hunter2" } });
  const registry = { dockerhubToken: { secret: "hub" } };
  const { masters, pool } = await converge(cluster, { tags: { team: "a b+c" }, registry });
  const configs = [...masters.status.configs, ...pool.status.configs];
  expect(configs.map(({ masterID }) => masterID)).toEqual([1, 2, 3, undefined]);
  expect(pool.status.locations[0].arn).toBe(
    `arn:aws:s3:::configs/cloudconfig/${cluster.namespace}/prod/tcnp/general/*`,
  );

  const secret = await cluster.get(Secret, "prod-pki");
  expect([secret.immutable, secret.metadata.ownerReferences]).toEqual([true, undefined]);
  const events = await eventually(async () => {
    const { items } = await cluster.list(Event, { namespace: cluster.namespace });
    return items.some((event) => event.reason === "Uploaded") && items;
  });
  for (const config of configs) {
    const text = await download(config);
    const hash = `sha512-${createHash("sha512").update(text).digest("hex")}`;
    expect(JSON.parse(config.userData).ignition.config.replace).toEqual({
      source: config.url,
      verification: { hash },
    });
    expect(config.userData.length).toBeLessThan(400);
    const visible = readable(text) + JSON.stringify([masters, pool, events]);
    for (const value of [
      "PRIVATE KEY",
      "hunter2",
      btoa("me:hunter2"),
      atob(secret.data["encryption.key"]),
    ]) {
      expect(visible).not.toContain(value);
    }
    const { TagSet } = await moto.s3.getObjectTagging({ Bucket, Key: keyOf(config) });
    expect(TagSet).toEqual([{ Key: "team", Value: "a b+c" }]);
  }

  await cluster.patch(Secret, "hub", { stringData: { token: "me:rotated" } });
  await cluster.waitFor(
    NodePool,
    "general",
    ({ status }) => status.configs[0].url !== configs[3].url,
  );
});

test("a restart writes nothing, and an edit touches only its role", async ({ cluster }) => {
  const { operator, masters, pool } = await converge(cluster);
  await operator.stop();
  moto.calls.length = 0;
  const restarted = await operate(cluster);
  await eventually(() => moto.calls.length >= 4);
  await restarted.stop();
  expect(awsWrites()).toEqual([]);
  expect([await cluster.get(NodeCluster, "prod"), await cluster.get(NodePool, "general")]).toEqual([
    masters,
    pool,
  ]);

  await operate(cluster);
  await cluster.patch(NodePool, "general", { spec: { labels: { tier: "b" } } });
  const edited = await cluster.waitFor(NodePool, "general", uploaded);
  expect(awsWrites()).toEqual([
    "TrentService.Encrypt",
    expect.stringContaining(keyOf(edited.status.configs[0])),
  ]);
  expect(await storedKeys(cluster)).toContain(keyOf(pool.status.configs[0]));

  await cluster.patch(NodeCluster, "prod", { spec: { tags: { team: "b" } } });
  const tagged = await cluster.waitFor(
    NodePool,
    "general",
    ({ status }) => status.tags.team === "b",
  );
  expect(tagged.status.configs).toEqual(edited.status.configs);
  const { TagSet } = await moto.s3.getObjectTagging({
    Bucket,
    Key: keyOf(tagged.status.configs[0]),
  });
  expect(TagSet).toEqual([{ Key: "team", Value: "b" }]);
  const { status } = await cluster.waitFor(NodeCluster, "prod", uploaded);
  expect(status.configs[0].fingerprint).not.toBe(masters.status.configs[0].fingerprint);
});

test("keys that are lost or swapped are never replaced or used", async ({ cluster }) => {
  const { masters } = await converge(cluster);
  const { data } = await cluster.get(Secret, "prod-pki");
  await cluster.delete(Secret, "prod-pki");
  await cluster.waitFor(NodeCluster, "prod", reason("KeysMissing"));
  await cluster.create(Secret, { metadata: { name: "prod-pki" }, stringData: keys });
  await cluster.waitFor(NodeCluster, "prod", reason("KeysChanged"));
  await cluster.waitFor(NodePool, "general", reason("KeysChanged"));
  await cluster.patch(Secret, "prod-pki", { data });
  expect((await cluster.waitFor(NodeCluster, "prod", uploaded)).status.configs).toEqual(
    masters.status.configs,
  );

  // As after restoring a backup that has neither status nor Secrets.
  await cluster.patch(NodeCluster, "prod", {
    metadata: { annotations: { [POLICY]: "detach-on-delete" } },
  });
  await cluster.delete(NodeCluster, "prod");
  await cluster.waitForGone(NodeCluster, "prod");
  await cluster.delete(Secret, "prod-pki");
  await cluster.create(NodeCluster, nodeCluster({ storage: { bucket: Bucket } }));
  await cluster.waitFor(NodeCluster, "prod", reason("KeysMissing"));
  expect(await cluster.find(Secret, "prod-pki")).toBeUndefined();
  expect(await storedKeys(cluster)).toHaveLength(4);
});

test("skip holds back uploads and deletion; manage deletes an object's own configs", async ({
  cluster,
}) => {
  const { masters, pool } = await converge(cluster);
  await cluster.create(NodePool, nodePool({}, "general-2"));
  const neighbour = await cluster.waitFor(NodePool, "general-2", uploaded);
  moto.calls.length = 0;
  const skip = { annotations: { [POLICY]: "skip" } };
  await cluster.patch(NodePool, "general", { metadata: skip, spec: { maxPods: 9 } });
  const held = await cluster.waitFor(NodePool, "general", reason("ChangesHeldBack"));
  expect(findCondition(held, "ReconcilePolicy").message).toContain(
    "upload cluster-prod-tcnp-general",
  );
  expect(held.status.configs).toEqual(pool.status.configs);
  await cluster.patch(NodePool, "general-2", { metadata: skip });
  await cluster.delete(NodePool, "general-2");
  await cluster.waitForGone(NodePool, "general-2");
  expect(awsWrites()).toEqual([]);

  await cluster.patch(NodePool, "general", { metadata: { annotations: { [POLICY]: null } } });
  await cluster.waitFor(NodePool, "general", uploaded);
  expect(await storedKeys(cluster)).toHaveLength(masters.status.configs.length + 3);
  for (const [kind, name] of [
    [NodeCluster, "prod"],
    [NodePool, "general"],
  ]) {
    await cluster.delete(kind, name);
    await cluster.waitForGone(kind, name);
  }
  expect(await storedKeys(cluster)).toEqual([keyOf(neighbour.status.configs[0])]);
  expect(await cluster.find(Secret, "prod-pki")).toBeDefined();
});

test("an upload is on record before its reply, and goes with its object", async ({
  cluster,
  onTestFinished,
}) => {
  await converge(cluster);
  const before = await storedKeys(cluster);
  const loss = Promise.withResolvers();
  moto.faults.loseUploadRepliesAt = loss.promise;
  onTestFinished(() => {
    loss.resolve();
    moto.faults.loseUploadRepliesAt = undefined;
  });
  await cluster.create(NodePool, nodePool({}, "unlucky"));
  await eventually(async () => (await storedKeys(cluster)).length > before.length);

  // This is all that an operator would leave behind if it were killed now.
  expect((await cluster.get(NodePool, "unlucky")).status?.locations).toHaveLength(1);

  await cluster.delete(NodePool, "unlucky");
  loss.resolve();
  await cluster.waitForGone(NodePool, "unlucky");
  expect(await storedKeys(cluster)).toEqual(before);
});

test("an altered object is never pinned, and a deleted one is made again", async ({ cluster }) => {
  const { operator, pool } = await converge(cluster);
  const [config] = pool.status.configs;
  await operator.stop();
  await moto.s3.putObject({
    Bucket,
    Key: keyOf(config),
    Body: (await download(config)).replace("420", "438"),
  });
  await operate(cluster);
  expect(
    (await cluster.waitFor(NodePool, "general", reason("StoredConfigAltered"))).status.configs,
  ).toEqual([config]);

  await moto.s3.deleteObject({ Bucket, Key: keyOf(config) });
  const [again] = (await cluster.waitFor(NodePool, "general", uploaded)).status.configs;
  expect([again.url === config.url, again.userData === config.userData]).toEqual([true, false]);
});

test("waits for its bucket and key, and puts bad input in that object's status", async ({
  cluster,
}) => {
  await cluster.install(NodeCluster, NodePool);
  await operate(cluster);
  const storage = { bucket: "later", kmsKey: "alias/later" };
  await expect(
    cluster.create(NodeCluster, nodeCluster({ controlPlane: { replicas: 2 } })),
  ).rejects.toThrow("spec.controlPlane.replicas");
  await cluster.create(NodeCluster, nodeCluster({ storage }));
  await cluster.create(NodePool, nodePool({ kubeletExtraArgs: ["--node-ip=1"] }, "bad"));
  await cluster.create(NodePool, nodePool());
  await cluster.waitFor(NodeCluster, "prod", reason("BucketMissing"));
  await moto.createBucket(storage.bucket);
  await cluster.waitFor(NodeCluster, "prod", reason("KMSKeyMissing"));
  await moto.createKey(storage.kmsKey);
  await cluster.waitFor(NodeCluster, "prod", uploaded);
  await cluster.waitFor(NodePool, "general", uploaded);

  const bad = await cluster.waitFor(NodePool, "bad", reason("InvalidInput"));
  expect(findCondition(bad, "Ready").message).toContain(
    "spec.kubeletExtraArgs[0]: --node-ip is managed",
  );
  await expect(
    cluster.patch(NodeCluster, "prod", { spec: { controlPlane: { replicas: 1 } } }),
  ).rejects.toThrow("cannot be changed");
});

test("two writers of one config agree on its bytes", async () => {
  const aws = createAws(moto.options);
  const store = aws.store({ region: REGION, bucket: Bucket });
  const { master } = await plan();
  const maker = new TCCPN({ config: configFor([]) });
  let first;
  // The other writer finishes between this one's read and its write.
  const render = async () => {
    first = await maker.publish(master, store);
    return master.render();
  };
  expect(await maker.publish({ ...master, render }, store)).toEqual({ ...first, written: false });
  await aws.close();
});
