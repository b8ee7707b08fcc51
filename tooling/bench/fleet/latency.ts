import { ClusterResourcePlacement } from "@keelson/types/fleet";
import { startFleet } from "../../e2e/fleet.ts";
import { percentile } from "../harness.ts";
import { placeSettings, timeWrite } from "./placed-settings.ts";

const NAME = "latency";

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
    edit.push(...(await timeWrite(fleet.hub.client, NAME, value, members)));
    await fleet.hub.waitFor(
      ClusterResourcePlacement,
      NAME,
      ({ status }) => status?.observedResourceIndex === `${index}`,
    );
    await fleet.waitForPlacement(NAME);
    for (const member of members)
      drift.push(...(await timeWrite(member, NAME, "drift", [member], value)));
  }
  return {
    editMedian: percentile(edit, 50),
    editP99: percentile(edit, 99),
    driftMedian: percentile(drift, 50),
    driftP99: percentile(drift, 99),
  };
}
