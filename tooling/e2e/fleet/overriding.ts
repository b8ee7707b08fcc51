import { join } from "node:path";
import { eventually } from "@keelson/testing";
import { ConfigMap, ResourceQuota, Secret } from "@keelson/types/builtin";
import {
  AppliedWork,
  ClusterResourcePlacement,
  MemberCluster,
  ResourceEnvelope,
  ResourceOverride,
} from "@keelson/types/fleet";
import { expect, test } from "vitest";
import type { Fleet } from "../fleet.ts";
import { namespaceSelector, placeNamespace, settingsIn, waitForColour } from "./objects.ts";

const EXAMPLE = join(
  import.meta.dirname,
  "../../../apps/operator/examples/storefront-overrides.yaml",
);

export function overriding(fleet: () => Fleet<"pushed" | "pulled">) {
  test("the guide's overrides and envelope do what it says, and follow labels", async () => {
    const { hub, members, waitForPlacement } = fleet();
    const label = (cluster, env) =>
      hub.client.patch(MemberCluster, cluster, { metadata: { labels: { env } } });
    const settings = (cluster, test?) =>
      members[cluster].waitFor(ConfigMap, settingsIn("storefront"), test);
    const quota = { name: "pods", namespace: "storefront" };
    await label("pushed", "canary");
    await label("pulled", "prod");
    await hub.kubectl("apply", "-f", EXAMPLE);
    await waitForPlacement("storefront");

    expect((await settings("pushed")).data).toEqual({
      logLevel: "debug",
      origin: "pushed.canary.example.com",
    });
    expect((await settings("pulled")).data).toEqual({
      logLevel: "info",
      origin: "pulled.prod.example.com",
    });
    await members.pulled.waitFor(ResourceQuota, quota);
    expect(await members.pushed.client.find(ResourceQuota, quota)).toBeUndefined();
    expect(await hub.client.find(ResourceQuota, quota)).toBeUndefined();

    await label("pulled", "canary");
    await settings("pulled", ({ data }) => data.logLevel === "debug");
    await members.pulled.waitForGone(ResourceQuota, quota);

    await hub.client.delete(ResourceOverride, settingsIn("storefront"));
    for (const cluster of ["pushed", "pulled"]) await settings(cluster, ({ data }) => !data.origin);
    for (const cluster of ["pushed", "pulled"]) await label(cluster, null);
  });

  test("an object that moves into an envelope and back is never deleted", async () => {
    const { hub, members, waitForPlacement } = fleet();
    const metadata = settingsIn("moving");
    const uidsAt = async (colour) =>
      (
        await Promise.all(
          Object.values(members).map((member) => waitForColour(member, "moving", colour)),
        )
      ).map((object) => object.metadata.uid);
    // A selector, so that one edit of the placement makes each move.
    const selecting = (kind) => ({
      resourceSelectors: [
        namespaceSelector("moving", { selectionScope: "NamespaceWithResourceSelectors" }),
        { group: kind.group, version: kind.version, kind: kind.kind },
      ],
    });
    await placeNamespace(hub, "moving", selecting(ConfigMap));
    await hub.client.create(ResourceEnvelope, {
      metadata,
      data: {
        settings: { apiVersion: "v1", kind: "ConfigMap", metadata, data: { colour: "blue" } },
      },
    });
    const uids = await uidsAt("red");

    for (const [kind, colour] of [
      [ResourceEnvelope, "blue"],
      [ConfigMap, "red"],
    ]) {
      await hub.client.patch(ClusterResourcePlacement, "moving", { spec: selecting(kind) });
      await waitForPlacement("moving");
      expect(await uidsAt(colour)).toEqual(uids);
    }
    await eventually(async () => {
      for (const member of Object.values(members)) {
        const { items } = await member.client.list(AppliedWork);
        expect(items.filter((item) => item.metadata.name.startsWith("moving-"))).toHaveLength(1);
      }
    });
    expect(await uidsAt("red")).toEqual(uids);
  });

  test("a failing override stops at one cluster, and shows no Secret's value", async () => {
    const { hub, members, operator, waitForPlacement } = fleet();
    const metadata = { name: "login", namespace: "guarded" };
    await placeNamespace(hub, "guarded");
    await hub.client.create(Secret, { metadata, data: { password: btoa("first-secret") } });
    await members.pushed.waitFor(Secret, metadata);
    await members.pulled.waitFor(Secret, metadata);
    await waitForPlacement("guarded");
    const patching = (path) => ({
      resourceSelectors: [{ group: "", version: "v1", kind: "Secret", name: "login" }],
      policy: {
        overrideRules: [
          {
            clusterSelector: {},
            jsonPatchOverrides: [{ op: "add", path, value: btoa("second-secret") }],
          },
        ],
      },
    });

    await hub.client.create(ResourceOverride, { metadata, spec: patching("/data/password/typo") });
    const { status } = await hub.waitFor(ClusterResourcePlacement, "guarded", (live) =>
      JSON.stringify(live.status).includes("the parent of /data/password/typo does not exist"),
    );
    expect(
      status.placementStatuses.map(({ conditions }) => conditions.at(-1).reason).sort(),
    ).toEqual(["OverriddenFailed", "RolloutNotStartedYet"]);
    const shown = [
      JSON.stringify(status),
      operator.log(),
      await hub.kubectl("get", "events", "-A", "-oyaml"),
    ].join();
    for (const value of ["first-secret", "second-secret"]) expect(shown).not.toContain(btoa(value));

    await hub.client.patch(ResourceOverride, metadata, { spec: patching("/data/password") });
    for (const member of Object.values(members)) {
      await member.waitFor(Secret, metadata, ({ data }) => atob(data.password) === "second-secret");
    }
  });
}
