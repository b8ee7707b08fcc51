import { afterAll, beforeAll, describe } from "vitest";
import { startFleet } from "./fleet.ts";
import { definitions } from "./fleet/definitions.ts";
import { overriding } from "./fleet/overriding.ts";
import { placing } from "./fleet/placing.ts";
import { removing } from "./fleet/removing.ts";
import { safety } from "./fleet/safety.ts";

// One fleet for all scenarios, since three control planes are slow to start.
let fleet;

beforeAll(async () => {
  fleet = await startFleet({
    members: {
      pushed: { labels: { region: "east" } },
      pulled: { labels: { region: "west" }, pull: true },
    },
  });
});
afterAll(() => fleet?.stop());

describe("placing", () => {
  placing(() => fleet);
});
describe("overriding", () => {
  overriding(() => fleet);
});
describe("moving and removing", () => {
  removing(() => fleet);
});
describe("losing CRDs", () => {
  definitions(() => fleet);
});
// Last, because its members leave.
describe("safety", () => {
  safety(() => fleet);
});
