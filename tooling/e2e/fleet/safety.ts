import { eventually } from "@keelson/testing";
import { matchesSelector } from "@keelson/types";
import { ClusterRole, ConfigMap, Event, Secret } from "@keelson/types/builtin";
import {
  ClusterResourceBinding,
  ClusterResourcePlacement,
  ClusterResourceSnapshot,
  FleetLabel,
  MemberCluster,
  memberNamespace,
  ResourcePlacement,
  ResourceSnapshot,
  Work,
} from "@keelson/types/fleet";
import { expect, test } from "vitest";
import type { Fleet } from "../fleet.ts";
import {
  namespaceSelector,
  placeNamespace,
  setColour,
  settingsIn,
  waitForColour,
} from "./objects.ts";

const allAtOnce = { rollingUpdate: { maxUnavailable: "100%" } };

export function safety(fleet: () => Fleet<"pushed" | "pulled">) {
  test("no placement can select the operator's namespace", async () => {
    const { hub, waitForPlacement } = fleet();
    const inside = { name: "credentials", namespace: "keelson-system" };
    await hub.client.create(ClusterResourcePlacement, {
      metadata: { name: "credentials" },
      spec: { resourceSelectors: [namespaceSelector("keelson-system")] },
    });
    await hub.client.create(ResourcePlacement, {
      metadata: inside,
      spec: { resourceSelectors: [{ group: "", version: "v1", kind: "Secret" }] },
    });

    for (const ref of ["credentials", inside]) {
      const { status } = await waitForPlacement(ref, "Scheduled", "False");
      expect(status.conditions).toMatchObject([
        { reason: "InvalidResourceSelectors", message: expect.stringContaining("keelson-system") },
      ]);
    }
    for (const kind of [ClusterResourceSnapshot, ResourceSnapshot]) {
      expect(
        (await hub.client.list(kind, { labelSelector: `${FleetLabel.placement}=credentials` }))
          .items,
      ).toEqual([]);
    }
  });

  test("a Secret's drift is reported without its values", async () => {
    const { hub, members, agents, operator } = fleet();
    const token = { name: "token", namespace: "vault" };
    const values = ["value-on-the-hub", "value-on-a-member"];
    await placeNamespace(hub, "vault", {
      strategy: { applyStrategy: { whenToApply: "IfNotDrifted" } },
    });
    await hub.client.create(Secret, { metadata: token, stringData: { key: values[0] } });
    for (const member of Object.values(members)) await member.waitFor(Secret, token);
    for (const { client } of Object.values(members))
      await client.patch(Secret, token, { stringData: { key: values[1] } });

    const placement = await hub.waitFor(ClusterResourcePlacement, "vault", ({ status }) =>
      status.placementStatuses.every(({ driftedPlacements }) => driftedPlacements),
    );
    expect(placement.status.placementStatuses[0].driftedPlacements).toMatchObject([
      { kind: "Secret", observedDrifts: [{ path: "/data/key" }] },
    ]);
    const statuses = async (kind) =>
      (await hub.client.list(kind)).items.map(({ status }) => status);
    const shown = JSON.stringify([
      placement.status,
      await statuses(Work),
      await statuses(ClusterResourceBinding),
      await hub.client.list(Event),
      operator.log(),
      agents.pulled.log(),
    ]);
    for (const value of values) {
      expect(shown).not.toContain(value);
      expect(shown).not.toContain(btoa(value));
    }
  });

  test("a member that stops answering delays no other, and shows as offline", async () => {
    const { hub, members, waitForPlacement } = fleet();
    await placeNamespace(hub, "outage", { strategy: allAtOnce });
    await waitForPlacement("outage");
    const setHeartbeat = (heartbeatPeriodSeconds) =>
      hub.client.patch(MemberCluster, "pushed", { spec: { heartbeatPeriodSeconds } });

    process.kill(members.pushed.pid, "SIGSTOP");
    try {
      await setHeartbeat(1);
      await setColour(hub, "outage", "green");
      await waitForColour(members.pulled, "outage", "green");
      await hub.waitFor(
        ClusterResourcePlacement,
        "outage",
        ({ status }) =>
          status.placementStatuses[1].conditions.at(-1).reason === "MemberClusterOffline",
      );
    } finally {
      process.kill(members.pushed.pid, "SIGCONT");
      await setHeartbeat(60);
    }
    await waitForColour(members.pushed, "outage", "green");
    await waitForPlacement("outage");
  });

  test("a pull member repairs drift while the hub is away, and a restart changes nothing", async () => {
    const { hub, members, waitForPlacement, stopOperator, startOperator } = fleet();
    await placeNamespace(hub, "alone");
    await waitForPlacement("alone");
    const versions = async () => {
      const lists = [ClusterResourceBinding, ClusterResourceSnapshot].map((kind) =>
        hub.client.list(kind, { labelSelector: `${FleetLabel.placement}=alone` }),
      );
      const objects = [
        ...(await Promise.all(lists)).flatMap(({ items }) => items),
        await members.pushed.client.get(ConfigMap, settingsIn("alone")),
      ];
      return objects.map(({ metadata }) => [
        metadata.uid,
        metadata.generation ?? metadata.resourceVersion,
      ]);
    };
    const before = await versions();

    await stopOperator("SIGKILL");
    process.kill(hub.pid, "SIGSTOP");
    try {
      await setColour(members.pulled, "alone", "drifted");
      await waitForColour(members.pulled, "alone", "red");
    } finally {
      process.kill(hub.pid, "SIGCONT");
      startOperator();
    }

    await placeNamespace(hub, "afterwards");
    await waitForPlacement("afterwards");
    expect(await versions()).toEqual(before);
  });

  test("the agent's hub credentials reach only its own namespace", async () => {
    const { hub } = fleet();
    const { identity } = (await hub.client.get(MemberCluster, "pulled")).spec;
    const agent = await hub.clientFor(identity);
    const own = memberNamespace("pulled");

    expect((await agent.list(Work, { namespace: own })).items).not.toEqual([]);
    for (const [kind, namespace] of [
      [Work, memberNamespace("pushed")],
      [Work],
      [Secret, "keelson-system"],
      [ConfigMap, "default"],
      [ClusterResourceSnapshot],
      [MemberCluster],
    ]) {
      await expect(agent.list(kind, { namespace })).rejects.toMatchObject({ code: 403 });
    }
  });

  test("no role of a user can read what holds Secrets", async () => {
    const { hub, keelson } = fleet();
    const { items } = JSON.parse(await keelson("install", "--dry-run", "-o", "json"));
    const { items: builtIn } = await hub.client.list(ClusterRole);
    const feeding = builtIn
      .filter(({ metadata }) => ["view", "edit", "admin"].includes(metadata.name))
      .flatMap(({ aggregationRule }) => aggregationRule.clusterRoleSelectors);
    expect(feeding).toHaveLength(3);

    const groups = items
      .filter(({ metadata }) => feeding.some((item) => matchesSelector(item, metadata.labels)))
      .flatMap(({ rules }) => rules.flatMap(({ apiGroups }) => apiGroups));
    expect(groups.filter((group) => ["*", Work.group].includes(group))).toEqual([]);
    const subjects = items.flatMap(({ subjects = [] }) => subjects.map(({ name }) => name));
    expect(new Set(subjects)).toEqual(new Set(["keelson"]));
  });

  test("the operator's skip and allow lists hold, and a mistyped one changes nothing", async () => {
    const { hub, members, keelson, waitForPlacement, stopOperator, startOperator } = fleet();
    const token = { name: "token", namespace: "listed" };
    async function refusalUnder(...flags) {
      await stopOperator();
      startOperator(...flags);
      return (await waitForPlacement("listed", "Scheduled", "False")).status.conditions[0].message;
    }
    await expect(keelson("run", "--skipped-apis=Secret", "--skipped-apis=Job")).rejects.toThrow(
      "Give the flag once",
    );
    await placeNamespace(hub, "listed", { strategy: allAtOnce });
    await hub.client.create(Secret, { metadata: token });
    await members.pulled.waitFor(Secret, token);

    expect(await refusalUnder("--allowed-apis=Secret,ConfigMaps")).toContain("allow ConfigMaps");
    await members.pulled.client.get(ConfigMap, settingsIn("listed"));

    await stopOperator();
    startOperator("--skipped-apis=Secret,*.example.com");
    await members.pulled.waitForGone(Secret, token);
    await members.pulled.client.get(ConfigMap, settingsIn("listed"));

    expect(await refusalUnder("--skipped-namespaces=listed")).toContain("listed is reserved");

    await stopOperator();
    startOperator();
    await members.pulled.waitFor(Secret, token);
  });

  test("after an uninstall, a pull member keeps its objects whatever is deleted", async () => {
    const { hub, members, keelson, waitForPlacement, ...operator } = fleet();
    await placeNamespace(hub, "orphaned");
    await waitForPlacement("orphaned");
    await operator.stopOperator();
    await expect(keelson("uninstall", "--delete-crds")).rejects.toThrow("run keelson leave");
    await keelson("uninstall");

    await setColour(members.pulled, "orphaned", "drifted");
    await waitForColour(members.pulled, "orphaned", "red");
    await hub.client.delete(ClusterResourcePlacement, "orphaned");
    await hub.waitForGone(ClusterResourcePlacement, "orphaned");
    const work = { name: "orphaned-work", namespace: memberNamespace("pulled") };
    await hub.waitFor(Work, work, ({ metadata }) => metadata.finalizers);
    await hub.client.delete(Work, work);
    await hub.waitForGone(Work, work);
    const { metadata } = await members.pulled.client.get(ConfigMap, settingsIn("orphaned"));
    expect([metadata.deletionTimestamp, metadata.ownerReferences]).toEqual([undefined, undefined]);

    await operator.reinstall();
    operator.startOperator();
  });

  test("members that leave keep their objects and lose their bindings", async () => {
    const { hub, members, keelson, waitForPlacement } = fleet();
    await placeNamespace(hub, "leaving");
    await waitForPlacement("leaving");

    for (const name of Object.keys(members)) await keelson("leave", name);

    await hub.waitFor(
      ClusterResourcePlacement,
      "leaving",
      ({ status }) => status.placementStatuses.length === 0,
    );
    for (const [name, member] of Object.entries(members)) {
      await hub.waitForGone(MemberCluster, name);
      expect(
        (await member.client.get(ConfigMap, settingsIn("leaving"))).metadata.deletionTimestamp,
      ).toBeUndefined();
    }
    await eventually(async () =>
      expect((await hub.client.list(ClusterResourceBinding)).items).toEqual([]),
    );
  });
}
