import type { ControlPlane } from "@keelson/testing";
import { ConfigMap, Namespace } from "@keelson/types/builtin";
import { ClusterResourcePlacement } from "@keelson/types/fleet";

export const namespaceSelector = (name, more = {}) => ({
  group: "",
  version: "v1",
  kind: "Namespace",
  name,
  ...more,
});

export const where = (matchLabels) => ({
  clusterSelectorTerms: [{ labelSelector: { matchLabels } }],
});

export const settingsIn = (namespace) => ({ name: "settings", namespace });

export const setColour = (plane: ControlPlane, namespace, colour) =>
  plane.client.patch(ConfigMap, settingsIn(namespace), { data: { colour } });

export const waitForColour = (plane: ControlPlane, namespace, colour) =>
  plane.waitFor(ConfigMap, settingsIn(namespace), ({ data }) => data.colour === colour);

/** Makes a namespace with one ConfigMap, and a placement of the same name for it. */
export async function placeNamespace({ client }: ControlPlane, name, spec = {}) {
  await client.create(Namespace, { metadata: { name } });
  await client.create(ConfigMap, { metadata: settingsIn(name), data: { colour: "red" } });
  return client.create(ClusterResourcePlacement, {
    metadata: { name },
    spec: { resourceSelectors: [namespaceSelector(name)], ...spec },
  });
}

export function deployment(metadata, image = "example.com/web:1") {
  const labels = { app: metadata.name };
  return {
    apiVersion: "apps/v1",
    kind: "Deployment",
    metadata,
    spec: {
      replicas: 1,
      selector: { matchLabels: labels },
      template: { metadata: { labels }, spec: { containers: [{ name: "web", image }] } },
    },
  };
}
