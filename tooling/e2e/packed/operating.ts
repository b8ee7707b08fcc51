import { readFileSync, rmSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { eventually, type ControlPlane } from "@keelson/testing";
import { Deployment, Lease } from "@keelson/types/builtin";
import { ClusterResourcePlacement } from "@keelson/types/fleet";
import { expect } from "vitest";
import { Stage } from "../../demo/stage.ts";
import { storefrontOn } from "../../demo/storefront.ts";
import { tellStory } from "../../demo/story.ts";
import { ROOT } from "../tools.ts";
import { startPod } from "./pod.ts";

const OPERATOR = { name: "keelson", namespace: "keelson-system" };

async function expectShardsOnBoth({ client }: ControlPlane): Promise<void> {
  const { items } = await client.list(Lease, { namespace: OPERATOR.namespace });
  const shards = items.filter(({ metadata }) => metadata.name.includes("shard"));
  expect(new Set(shards.map(({ spec }) => spec?.holderIdentity).filter(Boolean)).size).toBe(2);
}

function expectWhatAlertsNeed(metrics: string): void {
  const rules = readFileSync(join(ROOT, "apps/operator/chart/alerts.yaml"), "utf8");
  const names = rules.match(/\b(keelson|controller_runtime|leader_election)_\w+/g) ?? [];
  expect(names.filter((name) => !metrics.includes(`\n${name}{`))).toEqual([]);
  expect(metrics).toContain('keelson_member_healthy{member="east"} 1');
  expect(metrics).toMatch(/^keelson_rollout_phase\{.*placement="shop".*\} 1$/m);
}

async function expectUninstallToLetGo(stage: Stage): Promise<void> {
  const { hub } = stage.planes;
  const uids = () =>
    Promise.all(Object.values(stage.planes).map(async (p) => (await storefrontOn(p)).metadata.uid));
  const finalizers = async () => {
    const { resources } = await hub.client.discover({ refresh: true });
    const custom = resources.filter(({ group }) => /fleet|keelson|scoby|example/.test(group));
    const lists = await Promise.all(custom.map((kind) => hub.client.list(kind)));
    return lists.flatMap(({ items }) => items.flatMap(({ metadata }) => metadata.finalizers ?? []));
  };
  const before = await uids();
  expect(await finalizers()).not.toEqual([]);
  await expect(stage.run("keelson uninstall --delete-crds", { quiet: true })).rejects.toThrow(
    "run keelson leave",
  );
  await stage.run("keelson uninstall");
  expect(await finalizers()).toEqual([]);
  expect(await hub.client.find(Deployment, OPERATOR)).toBeUndefined();
  await hub.client.get(ClusterResourcePlacement, "shop");
  expect(await uids()).toEqual(before);
}

/** Installs, tells the demo's story and uninstalls, with one replica from each of two projects. */
export async function expectTheMainJob(projects: readonly [string, string]): Promise<void> {
  await using stage = new Stage();
  rmSync(join(stage.folder, "keelson"));
  symlinkSync(join(projects[0], "node_modules/.bin/keelson"), join(stage.folder, "keelson"));
  await stage.startClusters();
  const { hub } = stage.planes;
  await stage.run("keelson install --shards 4", { quiet: true });

  const deployment = await hub.client.get(Deployment, OPERATOR);
  const start = (project: string) =>
    startPod(hub, deployment, join(project, "node_modules/keelson/dist/keelson.js"));
  await using first = await start(projects[0]);
  await using second = await start(projects[1]);
  const pods = [first, second];
  const log = () => pods.map((pod) => pod.log()).join("");
  try {
    for (const pod of pods) expect(await pod.get("probes", "/readyz")).toBe("ok");
    await eventually(() => expectShardsOnBoth(hub));
    await tellStory(stage);
  } catch (cause) {
    throw new Error(`the story failed. The operator said:\n${log()}`, { cause });
  }
  const metrics = await Promise.all(pods.map((pod) => pod.get("metrics", "/metrics")));
  expectWhatAlertsNeed(metrics.join(""));

  await Promise.all(pods.map((pod) => pod.stop()));
  const lines = log().trim().split("\n");
  expect(() => lines.map((line) => JSON.parse(line))).not.toThrow();
  // The right to WebApps comes through an aggregated role, a moment after their registration.
  expect(lines.filter((line) => /forbidden/i.test(line) && !/webapp/i.test(line))).toEqual([]);
  await expectUninstallToLetGo(stage);
}
