import { mkdtempDisposable, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { toYaml } from "@keelson/apply/manifests";
import {
  ClusterApprovalRequest,
  ClusterRolloutPolicy,
  ClusterStagedUpdateRun,
  ClusterStagedUpdateStrategy,
  followRollout,
  RolloutPolicy,
  rolloutStatus,
  StagedUpdateRun,
  StagedUpdateStrategy,
} from "@keelson/rollout";
import { eventually } from "@keelson/testing";
import { findCondition } from "@keelson/types";
import { ConfigMap, Deployment, Namespace, Secret } from "@keelson/types/builtin";
import {
  belongingTo,
  ClusterResourceBinding,
  ClusterResourcePlacement,
  ResourceOverride,
  ResourceOverrideSnapshot,
  ResourcePlacement,
} from "@keelson/types/fleet";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { startFleet, type Fleet } from "./fleet.ts";

const NAMES = ["east", "north", "west"] as const;
let fleet: Fleet<(typeof NAMES)[number]>;

beforeAll(async () => {
  fleet = await startFleet({
    members: {
      east: { labels: { environment: "staging" } },
      north: { labels: { environment: "production", order: "2" } },
      west: { labels: { environment: "production", order: "1" } },
    },
  });
}, 240_000);
afterAll(() => fleet?.stop());

const rollout = (...args) =>
  fleet.keelson("rollout", ...args).then(
    (stdout) => ({ code: 0, stdout, stderr: "" }),
    ({ code, stdout, stderr }) => ({ code, stdout, stderr }),
  );

const onMembers = (kind, ref, read) =>
  Promise.all(NAMES.map(async (name) => read(await fleet.members[name].client.find(kind, ref))));

async function placeNamespace(name, strategy) {
  await fleet.hub.client.create(ClusterResourcePlacement, {
    metadata: { name },
    spec: { resourceSelectors: [{ group: "", version: "v1", kind: "Namespace", name }], strategy },
  });
}

describe(
  "a rolling update on real members, whose nodes are simulated",
  { timeout: 120_000 },
  () => {
    const shop = { name: "shop" };
    const web = { name: "web", namespace: "shop" };
    const deployment = (image) => ({
      apiVersion: "apps/v1",
      kind: "Deployment",
      metadata: web,
      spec: {
        selector: { matchLabels: { app: "web" } },
        template: {
          metadata: { labels: { app: "web" } },
          spec: { containers: [{ name: "web", image }] },
        },
      },
    });
    const release = (image) => fleet.hub.client.patch(Deployment, web, deployment(image));
    const imageOf = (live) => live?.spec.template.spec.containers[0].image;
    const images = () => onMembers(Deployment, web, imageOf);
    const setPolicy = (spec) => fleet.hub.client.patch(ClusterRolloutPolicy, shop, { spec });
    const result = () => followRollout(fleet.hub.client, shop);
    const generations = async () => {
      const { items } = await fleet.hub.client.list(ClusterResourceBinding, {
        labelSelector: { matchLabels: belongingTo(shop).labels },
      });
      return Object.fromEntries(
        items.map((item) => [item.spec.targetCluster, item.metadata.generation]),
      );
    };

    test("status follows the first rollout to its end", async () => {
      const { client } = fleet.hub;
      await client.create(Namespace, { metadata: shop });
      await client.create(Deployment, deployment("web:1"));
      await client.create(Secret, { metadata: web, stringData: { token: "first-secret" } });
      await client.create(ResourceOverride, {
        metadata: { name: "bigger", namespace: "shop" },
        spec: {
          resourceSelectors: [{ group: "apps", version: "v1", kind: "Deployment", name: "web" }],
          policy: {
            overrideRules: [
              {
                clusterSelector: {
                  clusterSelectorTerms: [
                    { labelSelector: { matchLabels: { environment: "staging" } } },
                  ],
                },
                jsonPatchOverrides: [{ op: "replace", path: "/spec/replicas", value: 2 }],
              },
            ],
          },
        },
      });
      await client.create(ClusterRolloutPolicy, { metadata: shop, spec: { autoRollback: true } });
      await placeNamespace("shop", { rollingUpdate: { maxUnavailable: 1 } });

      const { code, stdout } = await rollout("status", "shop", "--timeout=90s");

      expect(stdout).toMatch(/shop: Complete: revision 0-\w{6} is ready on 3 of 3 clusters/);
      expect(code).toBe(0);
      expect(await images()).toEqual(["web:1", "web:1", "web:1"]);
    });

    test("plan previews waves and diffs for files, masks Secrets and stores nothing", async () => {
      await using folder = await mkdtempDisposable(join(tmpdir(), "keelson-plan-"));
      const file = join(folder.path, "next.yaml");
      const secret = {
        apiVersion: "v1",
        kind: "Secret",
        metadata: web,
        stringData: { token: "next-secret" },
      };
      await writeFile(file, toYaml([deployment("web:2"), secret]));

      const { stdout, stderr } = await rollout("plan", "shop", "-f", file);

      expect(stderr).toBe("");
      expect(stdout).toContain("  wave 1: east\n  wave 2: north\n  wave 3: west\n");
      expect(stdout).toMatch(/update east, north, west:[^]*image: "?web:1"? -> "?web:2/);
      expect(stdout).toContain("~ Secret shop/web");
      for (const value of ["first-secret", "next-secret"]) {
        expect(stdout).not.toContain(value);
        expect(stdout).not.toContain(btoa(value));
      }
      expect(imageOf(await fleet.hub.client.get(Deployment, web))).toBe("web:1");

      const { apiVersion, kind } = ClusterResourcePlacement;
      const { spec } = await fleet.hub.client.get(ClusterResourcePlacement, shop);
      const planWith = async (fields) => {
        await writeFile(
          file,
          toYaml([{ apiVersion, kind, metadata: shop, spec: { ...spec, ...fields } }]),
        );
        return rollout("plan", "shop", "-f", file);
      };
      const fewer = await planWith({
        policy: { placementType: "PickFixed", clusterNames: ["east", "west"] },
      });
      expect(fewer.stdout).toMatch(/remove north:[^]*- Deployment shop\/web/);
      const mistyped = await planWith({ strategy: { rollingUpdate: { maxUnavailble: 2 } } });
      expect(mistyped.stderr).toMatch(
        /next.yaml.*unknown field spec.strategy.rollingUpdate.maxUnavailble/,
      );
    });

    test("a broken release reaches one cluster and is rolled back, though the operator is killed", async () => {
      const before = await generations();
      await fleet.stopOperator("SIGKILL");
      await release("web:broken");
      expect(await rolloutStatus(fleet.hub.client, shop)).toMatchObject({ phase: "Pending" });
      fleet.startOperator();
      await fleet.members.east.waitFor(Deployment, web, (live) => imageOf(live) === "web:broken");
      await fleet.stopOperator("SIGKILL");
      await fleet.hub.client.delete(ResourceOverride, { name: "bigger", namespace: "shop" });
      await setPolicy({ progressDeadlineSeconds: 2 });
      fleet.startOperator();

      const { code, stdout } = await rollout("status", "shop", "--timeout=90s");

      expect(stdout).toMatch(/RolledBack: revision 1 was rolled back to 0-\w+: it failed on east/);
      expect(code).toBe(2);
      expect(await images()).toEqual(["web:1", "web:1", "web:1"]);
      expect((await fleet.members.east.client.get(Deployment, web)).spec.replicas).toBe(2);
      expect(await generations()).toMatchObject({ north: before.north, west: before.west });
      await eventually(async () =>
        expect(await fleet.hub.kubectl("get", "events", "-A")).toMatch(/RolloutRolledBack.*east/),
      );
    });

    test("the rollback holds across a restart, and ends with the next change", async () => {
      const before = await generations();
      await fleet.stopOperator("SIGKILL");
      const { metadata } = await setPolicy({ progressDeadlineSeconds: 600 });
      fleet.startOperator();
      await fleet.hub.waitFor(
        ClusterRolloutPolicy,
        shop,
        (policy) => findCondition(policy, "Accepted").observedGeneration === metadata.generation,
      );
      expect(await generations()).toEqual(before);

      await release("web:2");

      expect(await result()).toMatchObject({ phase: "Complete", revision: "2" });
      expect(await images()).toEqual(["web:2", "web:2", "web:2"]);
      expect((await generations()).east).toBe(before.east + 1);
    });

    test("pause holds a change until resume", async () => {
      await rollout("pause", "shop");
      await release("web:3");
      await fleet.hub.waitFor(
        ClusterRolloutPolicy,
        shop,
        ({ status }) => status.history[0].revision.id === "3",
      );

      const paused = await rollout("status", "shop", "--timeout=3s");
      expect(paused.code).toBe(3);
      expect(paused.stderr).toContain("no result within 3s");
      expect((await rolloutStatus(fleet.hub.client, shop)).clusters).toMatchObject(
        NAMES.map((name) => ({ name, phase: "Waiting", reason: "Paused" })),
      );
      expect(await images()).toEqual(["web:2", "web:2", "web:2"]);

      await rollout("resume", "shop");
      expect(await result()).toMatchObject({ phase: "Complete", revision: "3" });
      // Two good revisions have followed the one that needed the deleted override.
      await fleet.hub.waitForGone(ResourceOverrideSnapshot, {
        name: "bigger-0",
        namespace: "shop",
      });
    });

    test("undo returns to the previous good revision, and history says so", async () => {
      expect((await rollout("undo", "shop")).stdout).toContain("returns to revision 2");

      expect(await result()).toMatchObject({ phase: "Undone", result: "Succeeded", target: "2" });
      expect(await images()).toEqual(["web:2", "web:2", "web:2"]);
      const { stdout } = await rollout("history", "shop");
      expect(stdout).toMatch(
        /^3 .* Undone .* returned to 2\n2 .* Available .*\n1 .* RolledBack .* failed on east/m,
      );

      await rollout("resume", "shop", "--retry");
      expect(await result()).toMatchObject({ phase: "Complete", target: "3" });
    });
  },
);

test(
  "a namespaced rolling update keeps to its windows, and is undone outside them",
  { timeout: 120_000 },
  async () => {
    const { client } = fleet.hub;
    const ref = { name: "app", namespace: "nightly" };
    const versions = () => onMembers(ConfigMap, ref, (live) => live?.data.version);
    const openAt = (schedule) => {
      const clusterSelector = { matchLabels: { environment: "production" } };
      const maintenanceWindows = [{ schedule, duration: "5m", clusterSelector }];
      return client.apply(RolloutPolicy, { metadata: ref, spec: { maintenanceWindows } });
    };
    const muchLater = `0 ${(new Date().getUTCHours() + 12) % 24} * * *`;
    for (const plane of [fleet.hub, ...Object.values(fleet.members)]) {
      await plane.client.create(Namespace, { metadata: { name: ref.namespace } });
    }
    await client.create(ConfigMap, { metadata: ref, data: { version: "1" } });
    await openAt("* * * * *");
    await client.create(ResourcePlacement, {
      metadata: ref,
      spec: { resourceSelectors: [{ group: "", version: "v1", kind: "ConfigMap", name: "app" }] },
    });
    await followRollout(client, ref);

    await openAt(muchLater);
    await client.patch(ConfigMap, ref, { data: { version: "2" } });
    await eventually(async () =>
      expect((await rolloutStatus(client, ref)).clusters).toMatchObject([
        { phase: "Ready", resourceIndex: 1 },
        { reason: "OutsideWindow" },
        { reason: "OutsideWindow" },
      ]),
    );
    expect(await versions()).toEqual(["2", "1", "1"]);

    await openAt("* * * * *");
    await followRollout(client, ref);
    expect(await versions()).toEqual(["2", "2", "2"]);

    await openAt(muchLater);
    await rollout("undo", ref.name, "-n", ref.namespace);
    expect(await followRollout(client, ref)).toMatchObject({ phase: "Undone" });
    expect(await versions()).toEqual(["1", "1", "1"]);
  },
);

describe("staged runs on real members", { timeout: 120_000 }, () => {
  const settings = { name: "settings", namespace: "bank" };
  const versions = (ref = settings) => onMembers(ConfigMap, ref, (live) => live?.data.version);
  const inStage = (name, more) => ({
    name,
    labelSelector: { matchLabels: { environment: name } },
    ...more,
  });
  const startRun = (name, spec) =>
    fleet.hub.client.create(ClusterStagedUpdateRun, {
      metadata: { name },
      spec: { placementName: "bank", stagedRolloutStrategyName: "careful", state: "Run", ...spec },
    });
  const waitUntil = (name, message) =>
    fleet.hub.waitFor(ClusterStagedUpdateRun, name, (run) =>
      findCondition(run, "Progressing")?.message.includes(message),
    );
  const setState = (name, state) =>
    fleet.hub.client.patch(ClusterStagedUpdateRun, name, { spec: { state } });

  test("a run goes through its waits and approvals, and can be stopped on the way", async () => {
    const { client } = fleet.hub;
    await client.create(Namespace, { metadata: { name: "bank" } });
    await client.create(ConfigMap, { metadata: settings, data: { version: "1" } });
    await startRun("first");
    await placeNamespace("bank", { type: "External" });
    const afterStageTasks = [{ type: "Approval" }, { type: "TimedWait", waitTime: "1s" }];
    await client.create(ClusterStagedUpdateStrategy, {
      metadata: { name: "careful" },
      spec: {
        stages: [
          inStage("staging", { afterStageTasks }),
          inStage("canary", { afterStageTasks }),
          inStage("production", { sortingLabelKey: "order" }),
        ],
      },
    });

    await waitUntil("first", "approval of first-after-staging");
    expect(await versions()).toEqual(["1", undefined, undefined]);
    await setState("first", "Stop");
    await waitUntil("first", "is stopped");
    expect((await rollout("approve", "bank", "--stage=canary")).stderr).toContain(
      "waits at stage staging",
    );
    await rollout("approve", "bank");
    expect(await rolloutStatus(client, { name: "bank" })).toMatchObject({ phase: "Paused" });
    await rollout("resume", "bank");

    const { result, run } = await followRollout(client, { name: "bank" });
    expect(result).toBe("Succeeded");
    expect(run.stages).toMatchObject([
      { phase: "Succeeded" },
      { phase: "Skipped" },
      { phase: "Succeeded", clusters: ["west", "north"] },
    ]);
    expect(await versions()).toEqual(["1", "1", "1"]);
    const request = await client.get(ClusterApprovalRequest, "first-after-staging");
    expect(findCondition(request, "ApprovalAccepted").status).toBe("True");
    await expect(setState("first", "Initialize")).rejects.toThrow("the state can go");
  });

  test("undo starts a run that returns to an older snapshot", async () => {
    const { client } = fleet.hub;
    const stages = [{ name: "all", labelSelector: {}, maxConcurrency: "100%" }];
    await client.create(ClusterStagedUpdateStrategy, {
      metadata: { name: "quick" },
      spec: { stages },
    });
    await client.patch(ConfigMap, settings, { data: { version: "2" } });
    expect((await rolloutStatus(client, { name: "bank" })).message).toContain(
      "has changed since run first",
    );
    await client.delete(ClusterStagedUpdateRun, "first");
    await fleet.hub.waitForGone(ClusterApprovalRequest, "first-after-staging");
    await startRun("second", { stagedRolloutStrategyName: "quick" });
    await followRollout(client, { name: "bank" });
    expect(await versions()).toEqual(["2", "2", "2"]);

    expect((await rollout("undo", "bank")).stdout).toContain("to revision 0");

    expect(await followRollout(client, { name: "bank" })).toMatchObject({
      phase: "Complete",
      revision: "0",
    });
    expect(await versions()).toEqual(["1", "1", "1"]);
  });

  test("a namespaced run applies the overrides of its own placement", async () => {
    const { client } = fleet.hub;
    const team = { name: "team", namespace: "bank-team" };
    for (const plane of [fleet.hub, ...Object.values(fleet.members)]) {
      await plane.client.create(Namespace, { metadata: { name: team.namespace } });
    }
    const resourceSelectors = [{ group: "", version: "v1", kind: "ConfigMap", name: "team" }];
    const jsonPatchOverrides = [
      { op: "replace", path: "/data/version", value: "${MEMBER-CLUSTER-NAME}" },
    ];
    await client.create(ConfigMap, { metadata: team, data: { version: "1" } });
    await client.create(ResourceOverride, {
      metadata: team,
      spec: {
        placement: { name: "team", scope: "Namespaced" },
        resourceSelectors,
        policy: { overrideRules: [{ clusterSelector: {}, jsonPatchOverrides }] },
      },
    });
    await client.create(ResourcePlacement, {
      metadata: team,
      spec: { resourceSelectors, strategy: { type: "External" } },
    });
    await client.create(StagedUpdateStrategy, {
      metadata: team,
      spec: {
        stages: [{ name: "all", labelSelector: {}, beforeStageTasks: [{ type: "Approval" }] }],
      },
    });
    await client.create(StagedUpdateRun, {
      metadata: team,
      spec: { placementName: "team", stagedRolloutStrategyName: "team", state: "Run" },
    });
    await fleet.hub.waitFor(StagedUpdateRun, team, (run) => findCondition(run, "Progressing"));
    expect(await versions(team)).toEqual([undefined, undefined, undefined]);

    await rollout("approve", "team", "-n", team.namespace);

    expect(await followRollout(client, team)).toMatchObject({ result: "Succeeded" });
    expect(await versions(team)).toEqual(NAMES);
  });
});
