import { join } from "node:path";
import { eventually } from "@keelson/testing";
import { findCondition, resource } from "@keelson/types";
import { ClusterRole, ConfigMap, Deployment, Namespace, Service } from "@keelson/types/builtin";
import {
  ClusterResourceBinding,
  ClusterResourceEnvelope,
  ClusterResourcePlacement,
  ClusterResourceSnapshot,
  ClusterSchedulingPolicySnapshot,
  FleetLabel,
  ResourceEnvelope,
  ResourceOverride,
  ResourcePlacement,
  Work,
} from "@keelson/types/fleet";
import { defineResource, z } from "@keelson/types/schema";
import { expect, test } from "vitest";
import type { Fleet } from "../fleet.ts";
import { installCrds, startOperator } from "../keelson.ts";
import {
  deployment,
  namespaceSelector,
  placeNamespace,
  setColour,
  settingsIn,
  waitForColour,
  where,
} from "./objects.ts";

const EXAMPLES = join(import.meta.dirname, "../../../apps/operator/examples");
const selectorOf = ({ group, version, kind }, name) => ({ group, version, kind, name });

export function placing(fleet: () => Fleet<"pushed" | "pulled">) {
  const everyMember = (check) => Promise.all(Object.values(fleet().members).map(check));

  test("places a namespace, follows edits, repairs drift, prunes, and cleans up", async () => {
    const { hub, members, waitForPlacement } = fleet();
    const web = { name: "web", namespace: "store" };
    await placeNamespace(hub, "store");
    await hub.client.create(Deployment, deployment(web));
    await hub.client.create(Service, { metadata: web, spec: { ports: [{ port: 80 }] } });
    await hub.client.create(ResourceOverride, {
      metadata: web,
      spec: {
        resourceSelectors: [selectorOf(Deployment, "web")],
        policy: {
          overrideRules: [
            {
              clusterSelector: where({ region: "west" }),
              jsonPatchOverrides: [
                { op: "replace", path: "/spec/replicas", value: 2 },
                { op: "add", path: "/metadata/labels", value: { site: "${MEMBER-CLUSTER-NAME}" } },
              ],
            },
          ],
        },
      },
    });

    const west = await members.pulled.waitFor(
      Deployment,
      web,
      ({ status }) => status.availableReplicas === 2,
    );
    expect(west.metadata.labels.site).toBe("pulled");
    await members.pushed.waitFor(Deployment, web, ({ status }) => status.availableReplicas === 1);
    await hub.kubectl(
      "wait",
      "crp/store",
      "--for=condition=ClusterResourcePlacementAvailable",
      "--timeout=60s",
    );
    const { status } = await waitForPlacement("store");
    expect(status.placementStatuses.map(({ clusterName }) => clusterName)).toEqual([
      "pulled",
      "pushed",
    ]);

    await everyMember((member) =>
      member.client.patch(ConfigMap, settingsIn("store"), { data: { local: "kept" } }),
    );
    await setColour(hub, "store", "green");
    await hub.client.delete(Service, web);
    await everyMember(async (member) => {
      expect((await waitForColour(member, "store", "green")).data.local).toBe("kept");
      await member.waitForGone(Service, web);
      await setColour(member, "store", "drifted");
      await waitForColour(member, "store", "green");
    });

    await hub.client.delete(ClusterResourcePlacement, "store");
    await everyMember((member) => member.waitForGone(Deployment, web));
    await hub.waitForGone(ClusterResourcePlacement, "store");
    for (const kind of [
      Work,
      ClusterResourceBinding,
      ClusterResourceSnapshot,
      ClusterSchedulingPolicySnapshot,
    ]) {
      const labelSelector = `${FleetLabel.placement}=store`;
      expect((await hub.client.list(kind, { labelSelector })).items, kind.kind).toEqual([]);
    }
  });

  test("the guide's placements do what it says", async () => {
    const { hub, waitForPlacement } = fleet();
    await hub.kubectl("apply", "-f", join(EXAMPLES, "catalog-placements.yaml"));

    for (const name of ["catalog", "search"]) {
      const { status } = await waitForPlacement(name);
      expect(status.placementStatuses.map(({ clusterName }) => clusterName)).toEqual([
        "pulled",
        "pushed",
      ]);
    }
    await everyMember((member) =>
      member.waitFor(ConfigMap, { name: "prices", namespace: "catalog" }),
    );
  });

  test("selects objects of a kind that is defined after the placement", async () => {
    const { hub, waitForPlacement } = fleet();
    const Gadget = defineResource({
      group: "example.com",
      version: "v1",
      kind: "Gadget",
      spec: z.object({ size: z.int() }),
    });
    const gadget = { name: "one", namespace: "late" };
    await placeNamespace(hub, "late", { strategy: { rollingUpdate: { maxUnavailable: "100%" } } });
    await waitForPlacement("late");

    await Promise.all([hub.install(Gadget), everyMember((member) => member.install(Gadget))]);
    await hub.client.create(Gadget, { metadata: gadget, spec: { size: 3 } });

    await everyMember((member) => member.waitFor(Gadget, gadget, ({ spec }) => spec.size === 3));
  });

  test("unpacks envelopes on members alone, and keeps a ResourcePlacement in its namespace", async () => {
    const { hub, waitForPlacement } = fleet();
    const team = { name: "team", namespace: "team" };
    const role = {
      apiVersion: ClusterRole.apiVersion,
      kind: "ClusterRole",
      metadata: { name: "team-reader" },
    };
    const configMap = (namespace) => ({
      apiVersion: "v1",
      kind: "ConfigMap",
      metadata: settingsIn(namespace),
      data: { colour: "blue" },
    });
    await hub.client.create(Namespace, { metadata: { name: "team" } });
    await hub.client.create(ClusterResourceEnvelope, {
      metadata: { name: "team" },
      data: { role },
    });
    await hub.client.create(ResourceEnvelope, { metadata: team, data: { own: configMap("team") } });
    await hub.client.create(ClusterResourcePlacement, {
      metadata: { name: "team" },
      spec: {
        resourceSelectors: [
          namespaceSelector("team", { selectionScope: "NamespaceOnly" }),
          selectorOf(ClusterResourceEnvelope, "team"),
        ],
      },
    });
    // Made at once, so it may reach a member before its namespace does.
    await hub.client.create(ResourcePlacement, {
      metadata: team,
      spec: {
        resourceSelectors: [selectorOf(ResourceEnvelope, "team")],
        strategy: { rollingUpdate: { maxUnavailable: "100%" } },
      },
    });

    await waitForPlacement(team);
    await everyMember((member) => waitForColour(member, "team", "blue"));
    await everyMember((member) => member.waitFor(ClusterRole, "team-reader"));
    expect(await hub.client.find(ClusterRole, "team-reader")).toBeUndefined();

    await hub.client.patch(ResourceEnvelope, team, { data: { stray: configMap("default") } });
    await waitForPlacement(team, "WorkSynchronized", "False");
    await everyMember(async ({ client }) => {
      expect(await client.find(ConfigMap, settingsIn("default"))).toBeUndefined();
      expect(await client.find(ConfigMap, settingsIn("team"))).toBeDefined();
    });
  });

  test("a registered instance becomes Available through its own Ready", async () => {
    const { hub, members, waitForPlacement } = fleet();
    const WebApp = resource({ apiVersion: "example.com/v1", kind: "WebApp" });
    const storefront = { name: "storefront", namespace: "shop" };
    for (const plane of [hub, ...Object.values(members)]) {
      await plane.kubectl("apply", "-f", join(EXAMPLES, "webapp-crd.yaml"));
    }
    await eventually(() => hub.kubectl("apply", "-f", join(EXAMPLES, "webapp.yaml")));
    await hub.client.create(ClusterResourcePlacement, {
      metadata: { name: "shop" },
      spec: { resourceSelectors: [namespaceSelector("shop")] },
    });
    await everyMember((member) => member.waitFor(WebApp, storefront));
    await waitForPlacement("shop", "Available", "False");

    await using operators = new AsyncDisposableStack();
    await everyMember(async (member) => {
      await installCrds(member, "workloads");
      await member.kubectl("apply", "-f", join(EXAMPLES, "webapp-registration.yaml"));
      operators.use(startOperator(member, "workloads"));
    });

    const { status } = await waitForPlacement("shop");
    for (const entry of status.placementStatuses)
      expect(entry.conditions.at(-1).reason).toBe("AllWorkAreAvailable");
    await everyMember(async ({ client }) => {
      expect(findCondition(await client.get(WebApp, storefront), "Ready").status).toBe("True");
    });

    // Old Pods keep the instance Ready, which must not vouch for Pods that never start.
    const [first] = Object.values(members);
    const release = (tag) => {
      const patch = { spec: { workload: { fromImage: { repo: `example.com/shop:${tag}` } } } };
      return first.kubectl("patch", "crdreg/webapp", "--type=merge", "-p", JSON.stringify(patch));
    };
    await release("broken");
    await waitForPlacement("shop", "Available", "False");
    const stuck = await first.client.get(WebApp, storefront);
    expect(findCondition(stuck, "Ready").status).toBe("True");
    expect(findCondition(stuck, "Reconciling").status).toBe("True");
    await release("1.1");
    await waitForPlacement("shop");
  });
}
