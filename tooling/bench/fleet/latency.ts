import type { Client } from "@keelson/client";
import { ConfigMap } from "@keelson/types/builtin";
import { ClusterResourcePlacement } from "@keelson/types/fleet";
import { startFleet } from "../../e2e/fleet.ts";
import { percentile } from "../harness.ts";
import { placeSettings, settingsIn } from "./placed-settings.ts";

const NAME = "latency";
const settings = settingsIn(NAME);

/** Watches a member's copy from now on. `at` resolves to the time when it changes to this value. */
async function arrivalOf(member: Client, value: string): Promise<{ at: Promise<number> }> {
  const { resourceVersion } = await member.list(ConfigMap, { namespace: NAME });
  const opened = Promise.withResolvers<void>();
  const options = { namespace: NAME, resourceVersion, timeoutSeconds: 30, onOpen: opened.resolve };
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
async function timeWrite(writer: Client, value: string, readers: Client[], wanted: string) {
  const arrivals = await Promise.all(readers.map((reader) => arrivalOf(reader, wanted)));
  const start = performance.now();
  await writer.patch(ConfigMap, settings, { data: { value } });
  return Promise.all(arrivals.map(async ({ at }) => ((await at) - start) / 1000));
}

/** Times edits and drift on three real members. The default rollout updates one at a time. */
export async function measureLatency(edits: number) {
  await using fleet = await startFleet({ members: { a: {}, b: {}, c: {} } });
  const members = Object.values(fleet.members).map(({ client }) => client);
  await placeSettings(fleet.hub.client, NAME);
  await fleet.waitForPlacement(NAME);

  const edit: number[] = [];
  const drift: number[] = [];
  for (let index = 1; index <= edits; index++) {
    const value = `edit-${index}`;
    edit.push(...(await timeWrite(fleet.hub.client, value, members, value)));
    await fleet.hub.waitFor(
      ClusterResourcePlacement,
      NAME,
      ({ status }) => status?.observedResourceIndex === `${index}`,
    );
    await fleet.waitForPlacement(NAME);
    for (const member of members)
      drift.push(...(await timeWrite(member, "drift", [member], value)));
  }
  return {
    editMedian: percentile(edit, 50),
    editP99: percentile(edit, 99),
    driftMedian: percentile(drift, 50),
    driftP99: percentile(drift, 99),
  };
}
