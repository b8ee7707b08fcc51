import { isConflict, isNotFound, type Client } from "@keelson/client";
import { CRDRegistration } from "@keelson/reconciler";
import { mapConcurrently } from "@keelson/runtime";
import {
  CustomResourceDefinition,
  resource,
  type AnyResource,
  type ObjectMeta,
} from "@keelson/types";

async function servedKind(client: Client, crdName: string): Promise<AnyResource[]> {
  const { spec } = (await client.find(CustomResourceDefinition, crdName)) ?? {};
  const version = spec?.versions.toSorted((a, b) => +b.storage - +a.storage).find((v) => v.served);
  if (!spec || !version) return [];
  const { kind, plural } = spec.names;
  const apiVersion = `${spec.group}/${version.name}`;
  return [resource({ apiVersion, kind, plural, namespaced: spec.scope === "Namespaced" })];
}

/** The kinds that can carry the operator's finalizers: its own, and those that users registered. */
export async function finalizedKinds(
  client: Client,
  own: readonly CustomResourceDefinition[],
): Promise<AnyResource[]> {
  const registered = (await listIfServed(client, CRDRegistration)).map(({ spec }) => spec.crd);
  const names = new Set([...own.map(({ metadata }) => metadata.name), ...registered]);
  return (await Promise.all(Array.from(names, (name) => servedKind(client, name)))).flat();
}

export async function listIfServed<R extends AnyResource>(client: Client, kind: R) {
  try {
    return (await client.list(kind)).items;
  } catch (error) {
    if (isNotFound(error)) return [];
    throw error;
  }
}

/** Takes these finalizers off every object of a kind, and says how many objects had one. */
export async function removeFinalizers(
  client: Client,
  kind: AnyResource,
  names: ReadonlySet<string>,
): Promise<number> {
  async function release(metadata: ObjectMeta): Promise<void> {
    const finalizers = metadata.finalizers?.filter((name) => !names.has(name));
    try {
      const { resourceVersion } = metadata;
      await client.patch(kind, metadata, { metadata: { resourceVersion, finalizers } });
    } catch (error) {
      if (!isConflict(error) && !isNotFound(error)) throw error;
      const current = await client.find(kind, metadata, { metadataOnly: true });
      if (current) await release(current.metadata);
    }
  }

  const { items } = await client.list(kind, { metadataOnly: true });
  const held = items.filter(({ metadata }) => metadata.finalizers?.some((name) => names.has(name)));
  await mapConcurrently(held, ({ metadata }) => release(metadata));
  return held.length;
}
