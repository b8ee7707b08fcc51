// Edits of a small placement reach one real member: alone, and then beside troublesome neighbours.
import { setTimeout as sleep } from "node:timers/promises";
import type { Client } from "@keelson/client";
import { eventually } from "@keelson/testing";
import type { CustomResourceDefinition } from "@keelson/types";
import { ConfigMap } from "@keelson/types/builtin";
import { startFleet } from "../../e2e/fleet.ts";
import { placeSettings, settingsIn, timeWrite } from "../fleet/placed-settings.ts";
import { median, type Benchmark, type Figure } from "../harness.ts";
import { repeat } from "../replicasets.ts";
import { example, WebApp } from "../breadth/inputs.ts";

const EDITS = 20;
const EDIT_EVERY_MS = 500;
const PATIENCE = { timeoutMs: 30 * 60_000 };

/** Keeps editing a placement's settings. The returned function stops it, and gives the last value. */
function keepEditing(hub: Client, name: string) {
  let isOn = true;
  const edit = async () => {
    for (let round = 0; ; round++) {
      const value = `round-${round}`;
      await hub.patch(ConfigMap, settingsIn(name), { data: { value } });
      await sleep(EDIT_EVERY_MS);
      if (!isOn) return value;
    }
  };
  const lastValue = edit();
  return () => {
    isOn = false;
    return lastValue;
  };
}

export default (async ({ scale }) => {
  await using fleet = await startFleet({ members: { a: {} } });
  const hub = fleet.hub.client;
  const member = fleet.members.a.client;
  await placeSettings(hub, "small");
  await fleet.waitForPlacement("small");

  let edits = 0;
  async function timeEdits(): Promise<number[]> {
    const seconds: number[] = [];
    while (seconds.length < EDITS) {
      const value = `edit-${++edits}`;
      seconds.push(...(await timeWrite(hub, "small", value, [member])));
    }
    return seconds;
  }
  const alone = median(await timeEdits());
  const figures: Figure[] = [{ name: "alone, median", value: alone, unit: "s" }];
  const report = (name: string, seconds: number[]) =>
    figures.push(
      {
        name: `${name}, median against alone`,
        value: median(seconds) / alone,
        unit: "×",
        atMost: 1.5,
      },
      { name: `${name}, slowest`, value: Math.max(...seconds), unit: "s" },
    );

  // More of them than a controller has workers.
  const failing = Array.from({ length: Math.ceil(20 * scale) }, (_, index) => `failing-${index}`);
  // Only the hub serves this kind, so the member can never apply it.
  await fleet.hub.install((await example<[CustomResourceDefinition]>("webapp-crd"))[0]);
  for (const namespace of failing) {
    await placeSettings(hub, namespace);
    await hub.create(WebApp, { metadata: { name: "unknown", namespace }, spec: {} });
  }
  for (const name of failing) await fleet.waitForPlacement(name, "Applied", "False");
  report(`beside ${failing.length} that always fail`, await timeEdits());

  const count = Math.ceil(2000 * scale);
  await placeSettings(hub, "huge");
  await repeat(count, (index) => {
    const data = { text: `line ${index}\n`.repeat(400) };
    return hub.create(ConfigMap, { metadata: { name: `part-${index}`, namespace: "huge" }, data });
  });
  const parts = () => member.list(ConfigMap, { namespace: "huge", metadataOnly: true });
  await eventually(async () => (await parts()).items.length > count, PATIENCE);
  const stopEditing = keepEditing(hub, "huge");
  report(`and one of ${count} objects that keeps changing`, await timeEdits());
  const value = await stopEditing();
  const settings = () => member.get(ConfigMap, settingsIn("huge"));
  await eventually(async () => (await settings()).data?.value === value, PATIENCE);
  return figures;
}) satisfies Benchmark;
