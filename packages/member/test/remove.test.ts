import { CustomResourceDefinition } from "@keelson/types";
import { ConfigMap, Namespace } from "@keelson/types/builtin";
import {
  AppliedWork,
  FleetLabel,
  InternalMemberCluster,
  Work,
  WORK_ANNOTATIONS,
} from "@keelson/types/fleet";
import { describe, expect, onTestFinished, vi } from "vitest";
import { policy, test, widgetKind } from "./fixture.ts";

const inSet = (set) => ({
  labels: { [FleetLabel.binding]: "binding" },
  annotations: { [WORK_ANNOTATIONS.set]: set },
  applyStrategy: { whenToTakeOver: "Never" },
});

describe("pruning", () => {
  test("deletes what was dropped, even if its last apply failed", async ({ member }) => {
    await member.place("a", [member.configMap("app"), member.configMap("old")]);
    await member.send("a", [
      member.configMap("app"),
      member.configMap("old", { "no spaces": "x" }),
    ]);
    await member.untilManifest("a", "ManifestApplyFailed", 1);
    await member.stop();
    await member.send("a", [member.configMap("app")]);
    await member.start();
    await member.until("a", "Applied", "AllManifestsApplied");
    expect(await member.read("old")).toBeUndefined();
  });

  test("keeps an object whose API version changes, even to a wrong one", async ({
    cluster,
    member,
  }) => {
    const { crd, widget, Widget } = widgetKind(cluster);
    await cluster.install(crd);
    await member.place("a", [widget({ size: 1 })]);
    const { uid } = (await cluster.get(Widget, "widget")).metadata;
    await member.send("a", [widget({ size: 2 }, "v9")]);
    await member.untilManifest("a", "DecodingErred");
    await member.place("a", [widget({ size: 2 }, "v2")]);
    expect(await cluster.get(Widget, "widget")).toMatchObject({
      metadata: { uid },
      spec: { size: 2 },
    });
  });

  test("keeps an object while its manifest is mistyped", async ({ member }) => {
    await member.place("a", [member.configMap("app")]);
    const { uid } = (await member.read("app")).metadata;
    for (const mistake of [{ kind: "Configmap" }, { metadata: { name: "app" } }]) {
      await member.send("a", [{ ...member.configMap("app"), ...mistake }]);
      await member.untilManifest("a", "DecodingErred");
    }
    await member.place("a", [member.configMap("app")]);
    expect((await member.read("app")).metadata.uid).toBe(uid);
  });

  test("keeps a dropped CRD while the Work lists its objects", async ({ cluster, member }) => {
    const { crd, widget, Widget } = widgetKind(cluster);
    await member.place("a", [crd, widget({})]);
    await member.place("a", [widget({})]);
    const { metadata } = await cluster.get(CustomResourceDefinition, crd.metadata.name);
    expect(metadata.deletionTimestamp).toBeUndefined();
    expect(await cluster.find(Widget, "widget")).toBeDefined();

    await member.place("a", []);
    await cluster.waitForGone(CustomResourceDefinition, crd.metadata.name);
  });

  test("lets an object move between a binding's Works, in either order", async ({ member }) => {
    const [app, old] = [member.configMap("app"), member.configMap("old")];
    await member.place("a", [app, old], inSet("1/r1"));
    const { uid } = (await member.read("app")).metadata;
    const expectOwner = async (work) =>
      expect((await member.read("app")).metadata).toMatchObject({
        uid,
        ownerReferences: [{ name: member.ref(work).name }],
      });

    await member.place("a", [], inSet("2/r2"));
    await expectOwner("a");
    expect(await member.read("old")).toBeDefined();
    await member.place("b", [app], inSet("2/r2"));
    await expectOwner("b");

    await member.place("a", [app], inSet("1/r3"));
    await member.withdraw("b");
    await expectOwner("a");
    expect(await member.read("old")).toBeUndefined();
  });

  test("spares an object that someone else has made anew", async ({ cluster, member }) => {
    await member.place("a", [member.configMap("app")]);
    await member.stop();
    await cluster.delete(ConfigMap, "app");
    await cluster.create(ConfigMap, member.configMap("app"));
    await member.send("a", []);
    await member.start();
    await member.until("a", "Applied", "AllManifestsApplied");
    expect(await member.read("app")).toBeDefined();
  });
});

describe("deleting a Work", () => {
  test("deletes its objects, and waits for their finalizers", async ({ cluster, member }) => {
    const slow = member.configMap("app", {}, { finalizers: ["example.com/hold"] });
    await member.place("a", [slow, member.configMap("quick")]);
    await cluster.delete(Work, member.ref("a"));
    await cluster.waitFor(ConfigMap, "app", ({ metadata }) => metadata.deletionTimestamp);
    await cluster.waitFor(
      AppliedWork,
      member.ref("a").name,
      ({ status }) => status.appliedResources.length === 1,
    );
    expect(await cluster.find(Work, member.ref("a"))).toBeDefined();
    await member.edit("app", { metadata: { finalizers: null } });
    await cluster.waitForGone(Work, member.ref("a"));
    expect(await cluster.find(AppliedWork, member.ref("a").name)).toBeUndefined();
  });

  for (const [title, metadata] of Object.entries({
    Abandon: { annotations: { [WORK_ANNOTATIONS.abandon]: "true" } },
    "detach-on-delete": policy("detach-on-delete"),
  })) {
    test(`under ${title} leaves them without an owner`, async ({ member }) => {
      await member.place("a", [member.configMap("app")], metadata);
      await member.withdraw("a");
      const left = await member.read("app");
      expect(left.metadata.ownerReferences).toBeUndefined();
      expect(left.metadata.labels).toEqual({ "keelson.dev/placed": "detached" });
    });
  }

  test("spares a protected copy, and the Namespace around it", async ({ cluster, member }) => {
    const namespace = `${cluster.namespace}-new`;
    const [kept, lost] = ["kept", "lost"].map((name) =>
      member.configMap(name, { name }, { namespace }),
    );
    await member.place("home", [
      { apiVersion: "v1", kind: "Namespace", metadata: { name: namespace } },
    ]);
    await member.place("a", [kept, lost]);
    await cluster.patch(ConfigMap, kept.metadata, { metadata: policy("detach-on-delete") });
    await member.withdraw("a");
    await member.withdraw("home");
    expect((await cluster.get(Namespace, namespace)).status.phase).toBe("Active");
    expect(
      (await cluster.list(ConfigMap, { namespace, labelSelector: "keelson.dev/placed" })).items,
    ).toMatchObject([kept]);
  });

  test("deletes nothing once the member is leaving", async ({ cluster, member }) => {
    await member.place("a", [member.configMap("app")]);
    const { name, namespace } = member;
    await cluster.patch(InternalMemberCluster, { name, namespace }, { spec: { state: "Leave" } });
    await member.withdraw("a");
    expect(await member.read("app")).toBeDefined();
    expect(await cluster.find(AppliedWork, member.ref("a").name)).toBeDefined();
  });

  test("waits while the member's record is missing, and then deletes", async ({
    cluster,
    member,
  }) => {
    await member.place("a", [member.configMap("app")]);
    const metadata = { name: member.name, namespace: member.namespace };
    const { spec } = await cluster.get(InternalMemberCluster, metadata);
    await cluster.delete(InternalMemberCluster, metadata);
    await cluster.delete(Work, member.ref("a"));
    // A restart lets the run that saw the deletion finish.
    await member.stop();
    await member.start();
    expect(await member.read("app")).toBeDefined();

    await cluster.create(InternalMemberCluster, { metadata, spec });
    await cluster.waitForGone(ConfigMap, "app");
  });

  test("deletes nothing when the member's namespace on the hub goes", async ({
    cluster,
    member,
  }) => {
    await member.place("a", [member.configMap("app")]);
    await cluster.delete(Namespace, member.namespace);
    await member.withdraw("a");
    expect(await member.read("app")).toBeDefined();
  });
});

describe("what another placement needs", () => {
  /** A Namespace in the Work `home`, and a ConfigMap inside it in the Work `guest`. */
  async function share({ cluster, member }, guestOptions?) {
    const name = `${cluster.namespace}-shared`;
    const guest = member.configMap("app", {}, { namespace: name });
    await member.place("home", [{ apiVersion: "v1", kind: "Namespace", metadata: { name } }]);
    await member.place("guest", [guest], guestOptions);
    return {
      phase: async () => (await cluster.get(Namespace, name)).status.phase,
      untilDeleted: () =>
        cluster.waitFor(Namespace, name, ({ metadata }) => metadata.deletionTimestamp),
    };
  }

  /** Puts this process's clock past the wait for other placements. */
  function losePatience() {
    vi.useFakeTimers({ toFake: ["Date"], now: Date.now() + 20_000, shouldAdvanceTime: true });
    onTestFinished(() => void vi.useRealTimers());
  }

  test("a Namespace outlives its placement", async ({ cluster, member }) => {
    const { phase } = await share({ cluster, member });
    losePatience();
    await member.withdraw("home");
    expect(await phase()).toBe("Active");
  });

  test("a CRD outlives its placement", async ({ cluster, member }) => {
    const { crd, widget, Widget } = widgetKind(cluster);
    await member.place("home", [crd]);
    await member.place("guest", [widget({})]);
    losePatience();
    await member.withdraw("home");
    const { metadata } = await cluster.get(CustomResourceDefinition, crd.metadata.name);
    expect([metadata.deletionTimestamp, metadata.ownerReferences]).toEqual([undefined, undefined]);
    expect(await cluster.find(Widget, "widget")).toBeDefined();
  });

  test("a Namespace goes if both placements are deleted", async ({ cluster, member }) => {
    const { untilDeleted } = await share({ cluster, member });
    await cluster.delete(Work, member.ref("home"));
    await member.withdraw("guest");
    await untilDeleted();
  });

  test("a dropped Namespace goes only after its last placed object", async ({
    cluster,
    member,
  }) => {
    const { phase, untilDeleted } = await share({ cluster, member });
    await member.place("home", []);
    expect(await phase()).toBe("Active");
    await member.place("guest", []);
    await untilDeleted();
  });

  test("a Namespace stays around abandoned objects", async ({ cluster, member }) => {
    const abandoned = { annotations: { [WORK_ANNOTATIONS.abandon]: "true" } };
    const { phase } = await share({ cluster, member }, abandoned);
    await member.withdraw("guest");
    await member.withdraw("home");
    expect(await phase()).toBe("Active");
  });

  test("a CRD stays around an object that its Namespace protects", async ({ cluster, member }) => {
    const { crd, widget } = widgetKind(cluster);
    await cluster.patch(Namespace, cluster.namespace, { metadata: policy("detach-on-delete") });
    await member.place("a", [crd, widget({})]);
    await member.withdraw("a");
    const { metadata } = await cluster.get(CustomResourceDefinition, crd.metadata.name);
    expect(metadata.deletionTimestamp).toBeUndefined();
  });

  test("an object that both list is handed over, not made anew", async ({ member }) => {
    await member.place("old", [member.configMap("app")]);
    const { uid } = (await member.read("app")).metadata;
    await member.send("new", [member.configMap("app", { color: "red" })]);
    await member.untilManifest("new", "FailedToTakeOver");
    await member.withdraw("old");
    await member.until("new", "Applied", "AllManifestsApplied");
    expect(await member.read("app")).toMatchObject({ metadata: { uid }, data: { color: "red" } });
  });
});
