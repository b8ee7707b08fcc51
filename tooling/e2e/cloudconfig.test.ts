import {
  existsSync,
  readdirSync,
  readFileSync,
  renameSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { join } from "node:path";
import { NodeCluster, NodePool } from "@keelson/cloudconfig";
import { test as clusterTest } from "@keelson/testing/vitest";
import { findCondition } from "@keelson/types";
import { expect, onTestFinished, test, vi } from "vitest";
import { startMoto } from "../../packages/cloudconfig/test/support/moto.ts";
import { scratch, tools } from "./tools.ts";
import { asInstalled, installCrds, keelson, startOperator } from "./keelson.ts";

const EXAMPLE = join(import.meta.dirname, "../../apps/operator/examples/nodes.yaml");
const POOL = "cluster-demo-tcnp-general.ign";

/** The example with one edit, and the commands on it. */
function workspace() {
  const folder = scratch();
  const [file, out] = [join(folder, "nodes.yaml"), join(folder, "out")];
  const run = (verb, from = "", to = "") => {
    writeFileSync(file, readFileSync(EXAMPLE, "utf8").replace(from, to));
    return keelson("cloudconfig", verb, "-f", file, "--out", out);
  };
  const configs = () => {
    const names = readdirSync(out).filter((name) => name.endsWith(".ign"));
    return Object.fromEntries(names.map((name) => [name, readFileSync(join(out, name), "utf8")]));
  };
  return { file, out, run, configs };
}

test("render keeps its keys and rewrites only what changed; diff and show mask secrets", async () => {
  const { out, run, configs } = workspace();
  await run("render");
  const first = configs();
  expect(Object.keys(first)).toEqual(
    [1, 2, 3].map((id) => `cluster-demo-tccpn-${id}.ign`).concat(POOL),
  );
  expect(statSync(join(out, "secrets/demo/master.key")).mode & 0o777).toBe(0o600);
  expect(await run("diff")).toBe("");

  const diff = await run("diff", "tier: general", "tier: batch").catch((error) => error);
  expect([diff.code, diff.stdout.match(/^==> .*/gm)]).toEqual([1, [`==> ${join(out, POOL)}`]]);
  expect(diff.stdout).toMatch(/^\+ .*example.com\/tier=batch/m);
  expect(configs()).toEqual(first);

  await run("render", "tier: general", "tier: batch");
  expect(Object.keys(first).filter((name) => configs()[name] !== first[name])).toEqual([POOL]);

  const shown = await keelson("cloudconfig", "show", join(out, "cluster-demo-tccpn-1.ign"));
  expect(shown).toContain("==> sealed /etc/kubernetes/pki/ca.key\n***\n");
  expect(shown).toContain('"token": "k00001.***"');
  expect(shown).toContain("==> unit var-lib-etcd.mount\n[Unit]");

  expect(await run("render", "name: general", "name: other")).toContain(
    `${POOL} is not in the input`,
  );
  expect(Object.keys(configs())).toHaveLength(5);
});

test("render writes nothing for bad input, or where it would break a cluster", async () => {
  const { file, out, run, configs } = workspace();
  await expect(run("render", "cluster: demo", "cluster: dmeo")).rejects.toThrow(
    `${file}: NodePool general: spec.cluster: no NodeCluster dmeo`,
  );
  expect(existsSync(out)).toBe(false);

  await run("render");
  const before = configs();
  await expect(run("render", "replicas: 3", "replicas: 1")).rejects.toThrow(
    "spec.controlPlane.replicas: was 3",
  );
  renameSync(join(out, "secrets"), join(out, "elsewhere"));
  await expect(run("render")).rejects.toThrow("restore them");
  expect(configs()).toEqual(before);
});

clusterTest(
  "the operator takes over render's keys, and uploads the example to simulated AWS",
  async ({ cluster, skip }) => {
    const moto = await startMoto(await tools({ skip }, "moto"));
    onTestFinished(() => moto.stop());
    await moto.createBucket("example-node-configs");
    await moto.createKey("alias/demo");
    await installCrds(cluster.plane, "cloudconfig");
    const account = await asInstalled(cluster.plane, "cloudconfig");

    for (const name of Object.keys(process.env).filter((name) => name.startsWith("AWS_")))
      vi.stubEnv(name, undefined);
    const environment = {
      AWS_ENDPOINT_URL: moto.options.endpoint,
      AWS_ACCESS_KEY_ID: "simulated",
      AWS_SECRET_ACCESS_KEY: "simulated",
      AWS_CONFIG_FILE: "/dev/null",
      AWS_SHARED_CREDENTIALS_FILE: "/dev/null",
      AWS_EC2_METADATA_DISABLED: "true",
    };
    for (const [name, value] of Object.entries(environment)) vi.stubEnv(name, value);
    const fragments = scratch();
    writeFileSync(
      join(fragments, "motd.yaml"),
      "storage: {files: [{path: /etc/motd, contents: {inline: Hello}}]}",
    );
    const operator = startOperator(account, "cloudconfig", "--ignition-path", fragments);
    vi.unstubAllEnvs();
    onTestFinished(() => operator.stop());

    const { out, run } = workspace();
    await run("render");
    await cluster.kubectl(
      "create",
      "secret",
      "generic",
      "demo-pki",
      "--from-file",
      join(out, "secrets/demo"),
    );
    await cluster.kubectl("apply", "-f", EXAMPLE);
    const isReady = (object) => findCondition(object, "Ready")?.status === "True";
    await cluster.waitFor(NodeCluster, "demo", isReady);
    const { status } = await cluster.waitFor(NodePool, "general", isReady);
    const { host: Bucket, pathname } = new URL(status.configs[0].url);
    const file = join(scratch(), POOL);
    writeFileSync(
      file,
      await (await moto.s3.getObject({ Bucket, Key: pathname.slice(1) })).Body.transformToString(),
    );
    const shown = await keelson("cloudconfig", "show", file);
    expect(shown).toContain("==> file /etc/motd\n# mode 0644\nHello\n");
    expect(shown).toContain("==> sealed /etc/keelson/kubeadm.json\n***\n");

    await cluster.kubectl("delete", "-f", EXAMPLE);
    expect(
      (await moto.s3.listObjectsV2({ Bucket, Prefix: `cloudconfig/${cluster.namespace}/` }))
        .KeyCount,
    ).toBe(0);
  },
);
