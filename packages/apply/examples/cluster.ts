import { createApplier, type ApplyClient } from "@keelson/apply";
import { resource } from "@keelson/types";

const ConfigMap = resource({ apiVersion: "v1", kind: "ConfigMap" });

export async function applyTwice(client: ApplyClient) {
  const applier = createApplier(client); // one per cluster: it caches the schemas
  const manifest = { metadata: { name: "settings" }, data: { mode: "fast" } };
  const options = { annotation: "example.com/last-applied", fieldManager: "example" };

  const first = await applier.apply(ConfigMap, manifest, options);
  const second = await applier.apply(ConfigMap, manifest, { ...options, live: first.object });
  return [first.outcome, second.outcome]; // created, unchanged
}
