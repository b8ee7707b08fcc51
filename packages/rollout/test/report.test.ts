import { expect, test } from "vitest";
import { rolloutReport } from "../src/index.ts";
import { APP, binding, member, NOW, policy, rolling, round, snapshot } from "./hub.ts";

const base = [rolling(), snapshot(0), snapshot(1)];
const report = (...objects) => rolloutReport([...base, ...objects].flat(), APP, NOW);
const pickN = (numberOfClusters, limits) =>
  rolling(limits, { placementType: "PickN", numberOfClusters });

test.for([
  [
    [binding("a", 1, "starting"), binding("z", 0)],
    "MaxUnavailable",
    "maxUnavailable is 1, with 1 of 2 ready; waiting for a",
  ],
  [[pickN(3), binding("z", 0)], "MaxUnavailable", "2 of the 3 wanted clusters could not be picked"],
  [
    [rolling({ maxUnavailable: 0 }), binding("z", 0)],
    "MaxUnavailable",
    "no ready cluster can be updated in place",
  ],
  [
    [pickN(1, { maxSurge: 0 }), binding("a", 1, "ready", { state: "Unscheduled" }), binding("z")],
    "MaxSurge",
    "maxSurge is 0",
  ],
  [[binding("z", 0)], "Next", "it is next"],
  [[policy({ paused: true }), binding("z", 0)], "Paused", "paused"],
  [[member("z", { offline: true }), binding("z", 1)], "Offline", "counted as unavailable"],
  [
    [binding("z", 1, "untracked", { ageSeconds: 10 })],
    "Untracked",
    "ready at 2030-01-07T12:00:50Z",
  ],
  [
    [policy({ soakSeconds: 30 }), binding("z", 1, "ready", { ageSeconds: 10 })],
    "Soaking",
    "until 2030-01-07T12:00:20Z",
  ],
  [
    [policy({ progressDeadlineSeconds: 5 }), binding("z", 1, "starting")],
    "DeadlineExceeded",
    "past its deadline",
  ],
  [
    [
      policy({
        maintenanceWindows: [{ schedule: "0 3 * * *", duration: "1h", timeZone: "Europe/Paris" }],
      }),
      binding("z", 0),
    ],
    "OutsideWindow",
    "opens at 2030-01-08T02:00:00",
  ],
])("case %# says exactly why the cluster waits", ([objects, reason, message]) => {
  const { clusters, result } = report(objects.flat());
  expect(clusters.at(-1)).toMatchObject({
    name: "z",
    reason,
    message: expect.stringContaining(message),
  });
  expect(result).toBeUndefined();
});

test("is complete only when every wanted cluster is ready and the dropped ones are on their way", () => {
  expect(report(binding("a", 1))).toMatchObject({ phase: "Complete", result: "Succeeded" });
  expect(report(pickN(0)).result).toBe("Succeeded");
  expect(report(pickN(2), binding("a", 1)).message).toContain("1 more could not be picked");
  expect(report().message).toContain("no cluster that is online has been picked");
  expect(
    report(binding("a", 1), binding("b", 1, "ready", { state: "Unscheduled" })).result,
  ).toBeUndefined();
});

test("reports success only once the policy has a way back to this revision", () => {
  const objects = [policy({ autoRollback: true }), binding("a", 1)];
  expect(report(...objects).result).toBeUndefined();
  const { ledger } = round([...base, ...objects]);
  expect(report(...objects, policy({ autoRollback: true }, ledger)).result).toBe("Succeeded");
});

test("follows a rollback to its end, and is plain JSON", () => {
  const { ledger } = round([...base, policy({ autoRollback: true }), binding("a", 1, "starting")]);
  const recorded = policy({ autoRollback: true }, ledger);
  expect(report(recorded, binding("a", 0, "starting"))).toMatchObject({
    phase: "RollingBack",
    revision: "1",
    target: "0",
  });

  const final = report(recorded, binding("a", 0));

  expect(final).toMatchObject({ phase: "RolledBack", result: "Failed" });
  expect(final.history.map(({ outcome }) => outcome)).toEqual(["RolledBack", "Available"]);
  expect(JSON.parse(JSON.stringify(final))).toEqual(final);
});

test("has nothing to say of a placement that does not exist", () => {
  expect(rolloutReport([], APP)).toBeUndefined();
});
