import type { Client } from "@keelson/client";
import { CustomResourceDefinition, findCondition } from "@keelson/types";
import { eventually, waitFor } from "./wait.ts";

/** A CRD, or a resource from `defineResource`. */
export type Installable = CustomResourceDefinition | { crd(): CustomResourceDefinition };

/** Applies a CRD and waits until its kind is served. Resolves to whether it is new. */
export async function install(client: Client, item: Installable): Promise<boolean> {
  const crd = "crd" in item ? item.crd() : item;
  const { group, names, versions } = crd.spec;
  const applied = await client.apply(CustomResourceDefinition, crd, { force: true });
  const isEstablished = (current: CustomResourceDefinition) =>
    findCondition(current, "Established")?.status === "True";
  await waitFor(client, CustomResourceDefinition, crd.metadata.name, isEstablished);
  for (const { name } of versions.filter(({ served }) => served)) {
    await eventually(() => client.resolve({ apiVersion: `${group}/${name}`, kind: names.kind }));
  }
  return !isEstablished(applied);
}
