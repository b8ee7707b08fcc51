import { previewRelease, renderManifests } from "@keelson/revisions";
import { ResourceOverride } from "@keelson/types/fleet";

const settings = {
  apiVersion: "v1",
  kind: "ConfigMap",
  metadata: { name: "settings", namespace: "shop" },
  data: { region: "none" },
};

const regional = ResourceOverride.schema.parse({
  apiVersion: ResourceOverride.apiVersion,
  kind: "ResourceOverride",
  metadata: { name: "regional", namespace: "shop" },
  spec: {
    resourceSelectors: [{ group: "", version: "v1", kind: "ConfigMap", name: "settings" }],
    policy: {
      overrideRules: [
        {
          clusterSelector: { clusterSelectorTerms: [] },
          jsonPatchOverrides: [
            { op: "replace", path: "/data/region", value: "${MEMBER-CLUSTER-LABEL-KEY-region}" },
          ],
        },
      ],
    },
  },
});

const release = previewRelease({ name: "shop" }, [settings], [regional]);

// The ConfigMap, with data.region set to "eu".
export const manifests = renderManifests(release, { name: "paris", labels: { region: "eu" } });
