import type { Client } from "@keelson/client";
import { ConfigMap, Namespace } from "@keelson/types/builtin";
import { ClusterResourcePlacement } from "@keelson/types/fleet";

export const settingsIn = (namespace: string) => ({ name: "settings", namespace });

/** Places a new namespace with one ConfigMap on every member, with default settings. */
export async function placeSettings(hub: Client, name: string): Promise<void> {
  await hub.create(Namespace, { metadata: { name } });
  await hub.create(ConfigMap, { metadata: settingsIn(name), data: { value: "first" } });
  await hub.create(ClusterResourcePlacement, {
    metadata: { name },
    spec: { resourceSelectors: [{ group: "", version: "v1", kind: "Namespace", name }] },
  });
}

/** Watches a member's copy from now on. `at` resolves to the time when it changes to this value. */
async function arrivalOf(
  member: Client,
  namespace: string,
  value: string,
): Promise<{ at: Promise<number> }> {
  const { resourceVersion } = await member.list(ConfigMap, { namespace });
  const opened = Promise.withResolvers<void>();
  const options = { namespace, resourceVersion, timeoutSeconds: 30, onOpen: opened.resolve };
  const watch = async () => {
    for await (const { object } of member.watch(ConfigMap, options)) {
      if (object.data?.value === value) return performance.now();
    }
    throw new Error(`the value "${value}" did not reach ${member.server}`);
  };
  const at = watch();
  await Promise.race([opened.promise, at]);
  return { at };
}

/** Seconds from just before a write until each of these members has the wanted value. */
export async function timeWrite(
  writer: Client,
  name: string,
  value: string,
  readers: Client[],
  wanted = value,
) {
  const arrivals = await Promise.all(readers.map((reader) => arrivalOf(reader, name, wanted)));
  const start = performance.now();
  await writer.patch(ConfigMap, settingsIn(name), { data: { value } });
  return Promise.all(arrivals.map(async ({ at }) => ((await at) - start) / 1000));
}
