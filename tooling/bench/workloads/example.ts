import { join } from "node:path";
import { readManifests } from "@keelson/apply/manifests";
import { resource } from "@keelson/types";

export const WebApp = resource({ apiVersion: "example.com/v1", kind: "WebApp" });

/** The first object of one of the operator's example files. */
export async function example(name: string) {
  const path = join(import.meta.dirname, `../../../apps/operator/examples/${name}.yaml`);
  return (await readManifests([path]))[0]?.object as unknown;
}
