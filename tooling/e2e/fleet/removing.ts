import { findCondition } from "@keelson/types";
import { ConfigMap } from "@keelson/types/builtin";
import {
  AppliedWork,
  ClusterResourcePlacement,
  ClusterResourcePlacementDisruptionBudget,
  ClusterResourcePlacementEviction,
  MemberCluster,
} from "@keelson/types/fleet";
import { expect, test } from "vitest";
import type { Fleet } from "../fleet.ts";
import { placeNamespace, setColour, settingsIn, waitForColour, where } from "./objects.ts";

const POLICY = "keelson.dev/reconcile-policy";

export function removing(fleet: () => Fleet<"pushed" | "pulled">) {
  test("a new policy moves the objects to another cluster", async () => {
    const { hub, members, waitForPlacement } = fleet();
    const policyFor = (region) => ({
      placementType: "PickN",
      numberOfClusters: 1,
      affinity: {
        clusterAffinity: { requiredDuringSchedulingIgnoredDuringExecution: where({ region }) },
      },
    });
    await placeNamespace(hub, "migrating", { policy: policyFor("east") });
    await waitForPlacement("migrating");
    expect(await members.pulled.client.find(ConfigMap, settingsIn("migrating"))).toBeUndefined();

    await hub.client.patch(ClusterResourcePlacement, "migrating", {
      spec: { policy: policyFor("west") },
    });

    await members.pushed.waitForGone(ConfigMap, settingsIn("migrating"));
    await waitForColour(members.pulled, "migrating", "red");
    const { status } = await waitForPlacement("migrating");
    expect(status.placementStatuses).toMatchObject([{ clusterName: "pulled" }]);
  });

  test("back-to-back evictions stop at the disruption budget", async () => {
    const { hub, members, waitForPlacement } = fleet();
    const setTaints = (taints) =>
      Promise.all(
        Object.keys(members).map((name) =>
          hub.client.patch(MemberCluster, name, { spec: { taints } }),
        ),
      );
    await placeNamespace(hub, "draining");
    await waitForPlacement("draining");
    await setTaints([{ key: "drain", effect: "NoSchedule" }]);
    await hub.client.create(ClusterResourcePlacementDisruptionBudget, {
      metadata: { name: "draining" },
      spec: { minAvailable: 1 },
    });

    for (const name of ["pushed", "pulled"]) {
      await hub.client.create(ClusterResourcePlacementEviction, {
        metadata: { name },
        spec: { placementName: "draining", clusterName: name },
      });
    }

    const verdict = async (name) =>
      findCondition(
        await hub.waitFor(ClusterResourcePlacementEviction, name, ({ status }) => status),
        "Executed",
      );
    expect(await verdict("pushed")).toMatchObject({
      reason: "ClusterResourcePlacementEvictionExecuted",
    });
    expect(await verdict("pulled")).toMatchObject({
      status: "False",
      message: expect.stringContaining("minAvailable is 1"),
    });
    await members.pushed.waitForGone(ConfigMap, settingsIn("draining"));
    await waitForColour(members.pulled, "draining", "red");

    await setTaints(null);
    await waitForColour(members.pushed, "draining", "red");
  });

  test.for([
    [
      "abandoned",
      { spec: { strategy: { deleteStrategy: { propagationPolicy: "Abandon" } } } },
      "Background",
    ],
    ["detached", { metadata: { annotations: { [POLICY]: "detach-on-delete" } } }, "Foreground"],
  ])(
    "objects outlive a placement that is %s just before it is deleted",
    async ([name, patch, propagationPolicy]) => {
      const { hub, members, waitForPlacement } = fleet();
      await placeNamespace(hub, name);
      await waitForPlacement(name);

      await hub.client.patch(ClusterResourcePlacement, name, patch);
      await hub.client.delete(ClusterResourcePlacement, name, { propagationPolicy });

      await hub.waitForGone(ClusterResourcePlacement, name);
      for (const member of Object.values(members)) {
        await member.waitForGone(AppliedWork, `${name as string}-work`);
        const { metadata } = await member.client.get(ConfigMap, settingsIn(name));
        expect(metadata.ownerReferences ?? []).toEqual([]);
      }
    },
  );

  test("skip on a placement holds a change back, and says so", async () => {
    const { hub, members, waitForPlacement } = fleet();
    const setPolicy = (value) =>
      hub.client.patch(ClusterResourcePlacement, "frozen", {
        metadata: { annotations: { [POLICY]: value } },
      });
    await placeNamespace(hub, "frozen");
    await waitForPlacement("frozen");

    await setPolicy("skip");
    await setColour(hub, "frozen", "green");

    const held = await hub.waitFor(ClusterResourcePlacement, "frozen", ({ status }) =>
      status.placementStatuses.some(
        ({ conditions }) => conditions.at(-1).reason === "ChangesHeldBack",
      ),
    );
    expect(findCondition(held, "ReconcilePolicy").reason).toBe("Skip");
    for (const member of Object.values(members)) await waitForColour(member, "frozen", "red");

    await setPolicy(null);
    for (const member of Object.values(members)) await waitForColour(member, "frozen", "green");
  });
}
