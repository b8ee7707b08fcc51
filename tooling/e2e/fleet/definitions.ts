import { eventually } from "@keelson/testing";
import { objectOf } from "@keelson/types";
import { ConfigMap } from "@keelson/types/builtin";
import {
  AppliedWork,
  belongingTo,
  ClusterResourceBinding,
  ClusterResourcePlacement,
  ClusterResourceSnapshot,
  ClusterSchedulingPolicySnapshot,
  MemberCluster,
  ResourceEnvelope,
  Work,
} from "@keelson/types/fleet";
import { expect, test } from "vitest";
import { recreateDefinition } from "../../faults/definitions.ts";
import type { Fleet } from "../fleet.ts";
import { placeNamespace, setColour, settingsIn, waitForColour } from "./objects.ts";

export function definitions(fleet: () => Fleet<"pushed" | "pulled">) {
  const uidsOf = (namespace) =>
    Promise.all(
      Object.values(fleet().members).map(
        async ({ client }) => (await client.get(ConfigMap, settingsIn(namespace))).metadata.uid,
      ),
    );

  test.each([
    { kind: Work, on: "hub" },
    { kind: ClusterResourceBinding, on: "hub" },
    { kind: ClusterResourcePlacement, on: "hub" },
    { kind: ClusterResourceSnapshot, on: "hub" },
    { kind: AppliedWork, on: "pulled" },
  ])("removing the CRD of $kind.kind deletes nothing on a member", async ({ kind, on }) => {
    const { hub, members, waitForPlacement } = fleet();
    const name = `no-${kind.plural}`;
    const { spec } = await placeNamespace(hub, name);
    await waitForPlacement(name);
    const before = await uidsOf(name);

    await recreateDefinition(members[on] ?? hub, kind, () => setColour(hub, name, "blue"));
    if (kind === ClusterResourcePlacement)
      await hub.client.create(kind, { metadata: { name }, spec });

    for (const member of Object.values(members)) await waitForColour(member, name, "blue");
    expect(await uidsOf(name)).toEqual(before);
  });

  test("clusters that outlive their placement's CRD are updated within maxUnavailable", async () => {
    const { hub, members, waitForPlacement, keelson } = fleet();
    const name = "paced";
    const { spec } = await placeNamespace(hub, name, {
      strategy: { rollingUpdate: { maxUnavailable: 1 } },
    });
    await waitForPlacement(name);

    // No member accepts this revision, so it stays on the first.
    await recreateDefinition(hub, ClusterResourcePlacement, async () => {
      const data = {
        bad: objectOf(ConfigMap, { metadata: { name: "Not valid", namespace: name } }),
      };
      await hub.client.create(ResourceEnvelope, { metadata: settingsIn(name), data });
      await setColour(hub, name, "blue");
    });
    await hub.client.create(ClusterResourcePlacement, { metadata: { name }, spec });

    await eventually(async () => {
      const { stdout } = await keelson("rollout", "status", name, "--no-watch").catch((end) => end);
      expect(stdout).toMatch(/pulled .* Failed[^]*pushed .* maxUnavailable is 1/);
    });
    await waitForColour(members.pushed, name, "red");
    await hub.client.delete(ResourceEnvelope, settingsIn(name));
    await waitForColour(members.pushed, name, "blue");
  });

  test("an envelope's contents outlive its CRD, until the placement says otherwise", async () => {
    const { hub, members, waitForPlacement } = fleet();
    const metadata = { name: "wrapped", namespace: "no-envelopes" };
    const name = metadata.namespace;
    await placeNamespace(hub, name);
    const data = { wrapped: objectOf(ConfigMap, { metadata }) };
    await hub.client.create(ResourceEnvelope, { metadata, data });
    for (const member of Object.values(members)) await member.waitFor(ConfigMap, metadata);

    await recreateDefinition(hub, ResourceEnvelope);

    const [held] = (await waitForPlacement(name, "Scheduled", "False")).status.conditions;
    expect(held.reason).toBe("SelectedKindLost");
    for (const { client } of Object.values(members)) await client.get(ConfigMap, metadata);
    await hub.kubectl("annotate", "crp", name, held.message.split(" ").at(-1));
    for (const member of Object.values(members)) await member.waitForGone(ConfigMap, metadata);
  });

  test("lost policy snapshots change no pick", async () => {
    const { hub, waitForPlacement } = fleet();
    const name = "sticky";
    const setTaints = (taints) => hub.client.patch(MemberCluster, "pushed", { spec: { taints } });
    await placeNamespace(hub, name);
    await waitForPlacement(name);
    const policy = {
      placementType: "PickAll",
      tolerations: [{ key: "other", operator: "Exists" }],
    };
    await hub.client.patch(ClusterResourcePlacement, name, { spec: { policy } });
    await waitForPlacement(name);
    await setTaints([{ key: "closed", effect: "NoSchedule" }]);

    await recreateDefinition(hub, ClusterSchedulingPolicySnapshot);

    const labelSelector = { matchLabels: belongingTo({ name }).labels };
    const picks = await eventually(async () => {
      const { items } = await hub.client.list(ClusterSchedulingPolicySnapshot, { labelSelector });
      return items[0].status.targetClusters.filter(({ selected }) => selected);
    });
    await setTaints(null);
    expect(picks).toHaveLength(2);
  });
}
