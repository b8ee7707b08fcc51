import { test } from "@keelson/testing/vitest";
import {
  ClusterResourcePlacement,
  ClusterResourcePlacementDisruptionBudget,
  ResourcePlacement,
} from "@keelson/types/fleet";
import { expect } from "vitest";
import { preferring, requiring } from "./builders.ts";

const selector = { group: "", version: "v1", kind: "ConfigMap" };
const manifest = (spec, name = "shop") => ({
  metadata: { name },
  spec: { resourceSelectors: [selector], ...spec },
});
const sorter = { propertySorter: { name: "n", sortOrder: "Ascending" } };
const dryRun = { dryRun: true };

test("the API server refuses placements that cannot be honoured", async ({ cluster }) => {
  await cluster.install(ClusterResourcePlacement, ClusterResourcePlacementDisruptionBudget);
  const create = (...args) => cluster.create(ClusterResourcePlacement, manifest(...args), dryRun);
  const pickN = { placementType: "PickN", numberOfClusters: 1 };
  for (const [spec, message] of [
    [{ resourceSelectors: [{ ...selector, name: "a", labelSelector: {} }] }, "not both"],
    [{ policy: { placementType: "PickN" } }, "numberOfClusters is required"],
    [{ policy: { numberOfClusters: 1 } }, "allowed only there"],
    [{ policy: { clusterNames: ["a"] } }, "needs the placementType PickFixed"],
    [{ policy: { placementType: "PickFixed", clusterNames: ["a", "a"] } }, "Duplicate"],
    [{ policy: { placementType: "PickFixed", affinity: {} } }, "takes no affinity"],
    [
      { policy: { topologySpreadConstraints: [{ topologyKey: "zone" }] } },
      "needs the placementType PickN",
    ],
    [
      { policy: { affinity: preferring({ weight: 1, preference: sorter }) } },
      "needs the placementType PickN",
    ],
    [{ policy: { affinity: requiring(sorter) } }, "takes no propertySorter"],
    [
      {
        policy: {
          ...pickN,
          affinity: preferring({
            weight: 1,
            preference: { propertySelector: { matchExpressions: [] } },
          }),
        },
      },
      "takes no propertySelector",
    ],
    [{ policy: { tolerations: [{ operator: "Exists", value: "a" }] } }, "takes no value"],
    [{ policy: { tolerations: [{ value: "a" }] } }, "needs the operator Exists"],
    [{ strategy: { rollingUpdate: { maxSurge: -1 } } }, "must not be negative"],
    [{ strategy: { rollingUpdate: { maxUnavailable: "101%" } } }, "should match"],
    [{ strategy: { type: "External", rollingUpdate: {} } }, "needs the type RollingUpdate"],
    [
      { strategy: { reportBackStrategy: { type: "Mirror", destination: "WorkAPI" } } },
      "does not mirror",
    ],
    [{ statusReportingScope: "NamespaceAccessible" }, "exactly one Namespace selector"],
  ]) {
    await expect(create(spec), message).rejects.toThrow(message);
  }
  await expect(create({}, "n".repeat(64))).rejects.toThrow("at most 63");
  const both = { metadata: { name: "shop" }, spec: { minAvailable: 1, maxUnavailable: 1 } };
  await expect(
    cluster.create(ClusterResourcePlacementDisruptionBudget, both, dryRun),
  ).rejects.toThrow("not both");
});

test("the API server refuses edits that the controllers could not follow", async ({ cluster }) => {
  await cluster.install(ResourcePlacement);
  const tolerations = [{ key: "a" }];
  await cluster.create(
    ResourcePlacement,
    manifest({ policy: { tolerations }, strategy: { type: "External" } }),
  );
  const edit = (spec) => cluster.patch(ResourcePlacement, "shop", { spec }, dryRun);

  await expect(edit({ policy: null })).rejects.toThrow("cannot be removed");
  await expect(edit({ policy: { placementType: "PickN", numberOfClusters: 1 } })).rejects.toThrow(
    "immutable",
  );
  await expect(edit({ policy: { tolerations: [{ key: "b" }] } })).rejects.toThrow("can be added");
  await expect(edit({ strategy: null })).rejects.toThrow("cannot be changed back");
  await edit({ policy: { tolerations: [{ key: "b" }, ...tolerations] } });
});

test("a get and replace through v1 loses no field", async ({ cluster }) => {
  await cluster.install(ResourcePlacement);
  const strategy = { deleteStrategy: { propagationPolicy: "Abandon" } };
  await cluster.create(ResourcePlacement, manifest({ strategy }));
  const v1 = await cluster.resolve({
    apiVersion: `${ResourcePlacement.group}/v1`,
    kind: "ResourcePlacement",
  });

  await cluster.replace(v1, await cluster.get(v1, "shop"));

  expect((await cluster.get(ResourcePlacement, "shop")).spec.strategy).toMatchObject(strategy);
});
