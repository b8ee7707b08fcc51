import { eventually } from "@keelson/testing/vitest";
import { findCondition } from "@keelson/types";
import {
  ClusterRole,
  ConfigMap,
  Deployment,
  Namespace,
  Secret,
  ValidatingWebhookConfiguration,
} from "@keelson/types/builtin";
import { AppliedWork, FleetLabel, Work, workProgress } from "@keelson/types/fleet";
import { describe, expect } from "vitest";
import { deployment, policy, test, widgetKind } from "./fixture.ts";

const RED = { data: { color: "red" } };
const COLOR = [{ path: "/data/color", valueInHub: "blue", valueInMember: "red" }];

describe("applying", () => {
  test("places, records, repairs drift and keeps foreign fields", async ({ cluster, member }) => {
    await member.send("a", [member.configMap("app", { color: "blue", size: "m" })]);
    await member.until("a", "Available", "AllManifestsAvailable");
    const placed = await member.read("app");
    const owner = await cluster.get(AppliedWork, member.ref("a").name);
    expect(placed.metadata.ownerReferences).toMatchObject([{ uid: owner.metadata.uid }]);
    expect(owner.status.appliedResources).toMatchObject([
      { name: "app", uid: placed.metadata.uid },
    ]);

    await member.edit("app", { data: { color: "red", mine: "kept" } });
    await cluster.waitFor(ConfigMap, "app", ({ data }) => data.color === "blue");
    await member.edit("app", { metadata: { labels: null, ownerReferences: null } });
    await cluster.waitFor(ConfigMap, "app", ({ metadata }) => metadata.ownerReferences);
    await member.place("a", [member.configMap("app")]);
    expect((await member.read("app")).data).toEqual({ color: "blue", mine: "kept" });

    await cluster.delete(ConfigMap, "app");
    await cluster.waitFor(ConfigMap, "app", ({ metadata }) => metadata.uid !== placed.metadata.uid);
  });

  test("says why drift is not repaired, and stays applied meanwhile", async ({
    cluster,
    member,
  }) => {
    const manifest = member.configMap("app");
    await member.place("a", [manifest]);
    const { namespace } = cluster;
    const webhook = {
      name: "absent.example.com",
      clientConfig: { service: { name: "absent", namespace } },
      namespaceSelector: { matchLabels: { "kubernetes.io/metadata.name": namespace } },
      rules: [
        { operations: ["CREATE"], apiGroups: [""], apiVersions: ["v1"], resources: ["configmaps"] },
      ],
      admissionReviewVersions: ["v1"],
      sideEffects: "None",
    };
    await cluster.create(ValidatingWebhookConfiguration, {
      metadata: { name: namespace },
      webhooks: [webhook],
    });
    await eventually(async () => {
      const probe = cluster.create(ConfigMap, member.configMap("probe"), { dryRun: true });
      await expect(probe).rejects.toThrow(webhook.name);
      return true;
    });

    await cluster.delete(ConfigMap, "app");
    const stalled = await member.until("a", "Stalled", "MemberRefused");
    expect(findCondition(stalled, "Stalled").message).toContain(webhook.name);
    expect(findCondition(stalled, "Applied").status).toBe("True");

    await cluster.delete(ValidatingWebhookConfiguration, namespace);
    await cluster.waitFor(Work, member.ref("a"), (work) => !findCondition(work, "Stalled"));
    expect((await member.read("app")).data).toEqual(manifest.data);
  });

  test("brings a Namespace and a CRD first, with no failure on the way", async ({
    cluster,
    member,
  }) => {
    const { crd, widget } = widgetKind(cluster);
    const namespace = `${cluster.namespace}-new`;
    const home = { apiVersion: "v1", kind: "Namespace", metadata: { name: namespace } };
    const instance = { ...widget({}), metadata: { name: "widget", namespace } };
    const { metadata } = await member.send("a", [instance, crd, home]);

    const { resourceVersion } = metadata;
    for await (const { object } of cluster.watch(Work, {
      namespace: member.namespace,
      resourceVersion,
    })) {
      expect(workProgress(object, "Applied")).not.toBe("failed");
      if (workProgress(object, "Available") === "untracked") break;
    }
  });

  test("names each bad manifest and applies the rest", async ({ cluster, member }) => {
    await member.send("a", [
      member.configMap("good"),
      member.configMap("good"),
      member.configMap(undefined, {}, { generateName: "x-" }),
      { apiVersion: "nowhere.example.com/v1", kind: "Ghost", metadata: { name: "x" } },
      member.configMap("bad", { "no spaces": "x" }),
      member.configMap("homeless", {}, { namespace: undefined }),
      member.configMap("late", {}, { namespace: `${cluster.namespace}-late` }),
    ]);
    const work = await member.until("a", "Applied", "SomeManifestsAreNotApplied");
    expect(work.status.manifestConditions.map(({ conditions }) => conditions[0].reason)).toEqual([
      "Applied",
      "Duplicated",
      "FoundGenerateName",
      "DecodingErred",
      "ManifestApplyFailed",
      "DecodingErred",
      "ManifestApplyFailed",
    ]);
    await cluster.create(Namespace, { metadata: { name: `${cluster.namespace}-late` } });
    await member.untilManifest("a", "Applied", 6);
  });

  test("keeps a ResourcePlacement inside its namespace", async ({ cluster, member }) => {
    const { namespace } = cluster;
    const role = { apiVersion: ClusterRole.apiVersion, kind: "ClusterRole" };
    await member.send(
      "a",
      [
        member.configMap("inside"),
        member.configMap(namespace, {}, { namespace: "default" }),
        { ...role, metadata: { name: namespace } },
        { ...role, metadata: { name: namespace, namespace } },
      ],
      { labels: { [FleetLabel.placementNamespace]: namespace } },
    );
    const work = await member.until("a", "Applied", "SomeManifestsAreNotApplied");
    const statuses = work.status.manifestConditions.map(({ conditions }) => conditions[0].status);
    expect(statuses).toEqual(["True", "False", "False", "False"]);
    expect(await cluster.find(ClusterRole, namespace)).toBeUndefined();
    expect(
      await cluster.find(ConfigMap, { name: namespace, namespace: "default" }),
    ).toBeUndefined();
  });

  test("leaves an aggregated role's rules to the member", async ({ cluster, member }) => {
    const name = cluster.namespace;
    const aggregationRule = { clusterRoleSelectors: [{ matchLabels: { part: name } }] };
    const rules = [{ apiGroups: [""], resources: ["pods"], verbs: ["get"] }];
    const { apiVersion, kind } = ClusterRole;
    await member.place("a", [{ apiVersion, kind, metadata: { name }, aggregationRule, rules }]);
    expect(await cluster.get(ClusterRole, name)).toMatchObject({ aggregationRule, rules: null });
  });

  test("server-side apply follows client-side, and forces only when told", async ({ member }) => {
    await member.place("a", [member.configMap("app", { color: "green", old: "x" })]);
    const applyStrategy = { type: "ServerSideApply" };
    await member.place("a", [member.configMap("app")], { applyStrategy });
    expect((await member.read("app")).data).toEqual({ color: "blue" });

    await member.edit("app", RED);
    const { conditions } = await member.untilManifest("a", "ManifestApplyFailed");
    expect(conditions[0].message).toContain("human");
    await member.place("a", [member.configMap("app")], {
      applyStrategy: { ...applyStrategy, serverSideApplyConfig: { force: true } },
    });
    expect((await member.read("app")).data).toEqual({ color: "blue" });
  });

  test("a restart writes nothing but its heartbeat", async ({ cluster, member }) => {
    await cluster.create(ConfigMap, member.configMap("theirs", RED.data));
    const policies = { apiVersion: "networking.k8s.io/v1", kind: "NetworkPolicy" };
    const metadata = { name: "web", namespace: cluster.namespace };
    await member.place("client", [
      deployment(cluster.namespace, "nginx"),
      { apiVersion: "v1", kind: "Secret", metadata, stringData: { key: "value" } },
      { ...policies, metadata, spec: { podSelector: {}, ingress: [{ ports: [{ port: 80 }] }] } },
      member.configMap("marker"),
    ]);
    await member.place("server", [member.configMap("app")], {
      applyStrategy: { type: "ServerSideApply" },
    });
    await member.send("report", [member.configMap("theirs")], {
      applyStrategy: { type: "ReportDiff" },
    });
    await member.untilManifest("report", "FoundDiff");
    // A repair shows that a run is under way, and the next one that it has ended.
    const repairTwice = async () => {
      for (const _round of [1, 2]) {
        await member.edit("marker", RED);
        await cluster.waitFor(ConfigMap, "marker", ({ data }) => data.color === "blue");
      }
    };
    await repairTwice();
    await member.stop();

    const before = member.writes();
    await member.start();
    await repairTwice();
    await member.stop();
    expect(member.writes() - before).toBe(2);
  });
});

describe("objects that are already there", () => {
  test("are taken over as the strategy says", async ({ cluster, member }) => {
    const { metadata } = await cluster.create(ConfigMap, member.configMap("app", RED.data));
    await member.send("a", [member.configMap("app")], {
      applyStrategy: { whenToTakeOver: "Never" },
    });
    await member.untilManifest("a", "NotTakenOver");
    await member.send("a", [member.configMap("app")], {
      applyStrategy: { whenToTakeOver: "IfNoDiff" },
    });
    expect((await member.untilManifest("a", "FailedToTakeOver")).diffDetails.observedDiffs).toEqual(
      COLOR,
    );
    expect((await member.read("app")).metadata.resourceVersion).toBe(metadata.resourceVersion);

    await member.edit("app", { data: { color: "blue" } });
    await member.untilManifest("a", "Applied");
    expect((await member.read("app")).metadata.ownerReferences).toHaveLength(1);
  });

  test("are shared with other owners only if allowed, and then outlive the Work", async ({
    cluster,
    member,
  }) => {
    const parent = await cluster.create(ConfigMap, member.configMap("parent"));
    const ownerReferences = [
      { apiVersion: "v1", kind: "ConfigMap", name: "parent", uid: parent.metadata.uid },
    ];
    await cluster.create(ConfigMap, member.configMap("app", RED.data, { ownerReferences }));
    await member.send("a", [member.configMap("app")]);
    await member.untilManifest("a", "FailedToTakeOver");

    await member.place("a", [member.configMap("app")], {
      applyStrategy: { allowCoOwnership: true },
    });
    expect((await member.read("app")).metadata.ownerReferences).toHaveLength(2);
    await member.withdraw("a");
    expect((await member.read("app")).metadata.ownerReferences).toEqual(ownerReferences);
  });

  test("belong to one placement at a time", async ({ cluster, member }) => {
    await member.place("a", [member.configMap("app")]);
    await member.send("b", [member.configMap("app", RED.data)], {
      applyStrategy: { allowCoOwnership: true },
    });
    await member.untilManifest("b", "FailedToTakeOver");
    expect((await member.read("app")).data.color).toBe("blue");

    await member.withdraw("a");
    await cluster.waitFor(ConfigMap, "app", ({ data }) => data.color === "red");
  });

  test("ReportDiff reports at once, and adopts and deletes nothing", async ({
    cluster,
    member,
  }) => {
    await member.place("a", [member.configMap("placed")]);
    const { metadata } = await cluster.create(ConfigMap, member.configMap("app", RED.data));
    const manifests = [member.configMap("app"), member.configMap("absent")];
    await member.send("a", manifests, { applyStrategy: { type: "ReportDiff" } });
    const { status } = await member.until("a", "DiffReported", "AllManifestsDiffReported");
    expect(status.conditions).toHaveLength(1);
    expect(status.manifestConditions.map(({ diffDetails }) => diffDetails.observedDiffs)).toEqual([
      COLOR,
      [{ path: "/", valueInHub: "(the whole object)" }],
    ]);
    await cluster.create(ConfigMap, member.configMap("absent"));
    await member.untilManifest("a", "NoDiffFound", 1);

    await member.withdraw("a");
    expect((await member.read("app")).metadata.resourceVersion).toBe(metadata.resourceVersion);
    expect((await member.read("placed")).metadata.ownerReferences).toBeUndefined();
  });
});

describe("drift", () => {
  test("IfNotDrifted reports it until the manifest changes", async ({ member }) => {
    const applyStrategy = { whenToApply: "IfNotDrifted" };
    await member.place("a", [member.configMap("app")], { applyStrategy });
    await member.edit("app", { data: { color: "red", mine: "x" } });
    expect((await member.untilManifest("a", "FoundDrifts")).driftDetails.observedDrifts).toEqual(
      COLOR,
    );
    expect((await member.read("app")).data.color).toBe("red");

    await member.place("a", [member.configMap("app", { color: "green" })], { applyStrategy });
    expect((await member.read("app")).data.color).toBe("green");
  });

  test("FullComparison reports the fields that an apply leaves", async ({ cluster, member }) => {
    await member.place("a", [member.configMap("app")], {
      applyStrategy: { comparisonOption: "FullComparison" },
    });
    await member.edit("app", {
      data: { mine: "x" },
      metadata: { labels: { "example.k8s.io/a": "b" } },
    });
    await eventually(async () => {
      const { status } = await cluster.get(Work, member.ref("a"));
      expect(status.manifestConditions[0].driftDetails.observedDrifts).toEqual([
        { path: "/data/mine", valueInMember: "x" },
      ]);
    });
  });

  for (const comparisonOption of ["PartialComparison", "FullComparison"]) {
    test(`${comparisonOption} shows no Secret value`, async ({ cluster, member }) => {
      const metadata = { name: "login", namespace: cluster.namespace };
      const secret = {
        apiVersion: "v1",
        kind: "Secret",
        type: "Opaque",
        metadata,
        stringData: { password: "hub-value" },
      };
      const broken = {
        ...secret,
        metadata: { ...metadata, name: "broken" },
        stringData: undefined,
        data: { key: "not base64!" },
      };
      await member.send("a", [secret, broken], {
        applyStrategy: { whenToApply: "IfNotDrifted", comparisonOption },
      });
      await member.untilManifest("a", "Applied");
      await cluster.patch(Secret, "login", { stringData: { password: "member-value" } });

      const { driftDetails } = await member.untilManifest("a", "FoundDrifts");
      expect(driftDetails.observedDrifts.map(({ path }) => path)).toEqual(["/data/password"]);
      const text = JSON.stringify((await cluster.get(Work, member.ref("a"))).status);
      for (const value of ["hub-value", "member-value", "not base64!"]) {
        expect(text).not.toContain(value);
        expect(text).not.toContain(btoa(value));
      }
    });
  }
});

describe("the reconcile policy", () => {
  test("skip on a copy lets it be patched by hand, and the Work says so", async ({
    cluster,
    member,
  }) => {
    await member.place("a", [member.configMap("app"), member.configMap("other")]);
    await member.edit("app", { ...RED, metadata: policy("skip") });
    const work = await member.until("a", "Applied", "ChangesHeldBack");
    expect(workProgress(work, "Applied")).toBe("held");
    expect(workProgress(work, "Available")).toBe("pending");
    expect(work.status.manifestConditions[0].driftDetails.observedDrifts).toEqual(COLOR);

    await member.send("a", [member.configMap("app"), member.configMap("other", RED.data)]);
    await cluster.waitFor(ConfigMap, "other", ({ data }) => data.color === "red");
    expect((await member.read("app")).data.color).toBe("red");
    await member.edit("app", { metadata: policy(null) });
    await member.until("a", "Available", "AllManifestsAvailable");
    expect((await member.read("app")).data.color).toBe("blue");
  });

  test("a misspelt value on the member's Namespace counts as skip", async ({ cluster, member }) => {
    await member.place("a", [deployment(cluster.namespace, "nginx:1")]);
    await cluster.patch(Namespace, cluster.namespace, { metadata: policy("Skip") });
    await member.stop();
    await member.start();
    await member.send("a", [deployment(cluster.namespace, "nginx:2")]);
    const { conditions } = await member.untilManifest("a", "ChangesHeldBack");
    expect(conditions[0].message).toContain('"Skip" is not a known reconcile policy');
    expect((await cluster.get(Deployment, "web")).metadata.generation).toBe(1);

    await cluster.patch(Namespace, cluster.namespace, { metadata: policy(null) });
    await member.until("a", "Applied", "AllManifestsApplied");
  });

  test("skip on the placement holds back creating, changing and pruning", async ({ member }) => {
    await member.place("a", [member.configMap("app"), member.configMap("old")]);
    await member.send("a", [member.configMap("app")], policy("skip"));
    const { status } = await member.until("a", "Applied", "ChangesHeldBack");
    expect(status.conditions[0].message).toContain("holds back its deletion");

    const next = [member.configMap("app", RED.data), member.configMap("new")];
    await member.send("a", next, policy("skip"));
    await member.untilManifest("a", "ChangesHeldBack", 1);
    const read = async () =>
      (await Promise.all(["app", "old", "new"].map(member.read))).map((it) => it?.data.color);
    expect(await read()).toEqual(["blue", "blue", undefined]);
    await member.place("a", next);
    expect(await read()).toEqual(["red", undefined, "blue"]);
  });
});
