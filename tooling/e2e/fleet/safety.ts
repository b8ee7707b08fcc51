import { eventually } from "@keelson/testing";
import { ConfigMap, Event, Secret } from "@keelson/types/builtin";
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
