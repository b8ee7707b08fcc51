import { describe, expect, test } from "vitest";
import { nextChangeAt } from "../src/plan/observe.ts";
import { binding, member, NOW, override, policy, record, rolling, round, snapshot } from "./hub.ts";

const base = [rolling(), snapshot(0), snapshot(1)];
const untouched = [binding("b", 0), binding("c", 0)];
const guarded = { autoRollback: true, progressDeadlineSeconds: 60 };
const tried = (seconds, health = "starting", more = {}) =>
  binding("a", 1, health, { movedSecondsAgo: seconds, ...more });

describe("without a policy", () => {
  test("a cluster that is still starting holds a surge slot, and a failed one does not", () => {
    const pickOne = rolling({ maxSurge: 0 }, { placementType: "PickN", numberOfClusters: 1 });
    const beside = (health) =>
      round([...base, pickOne, binding("a", 1, health, { state: "Unscheduled" }), binding("b")]);
    expect(beside("starting").picked).toEqual([]);
    expect(beside("failed").picked).toEqual(["b"]);
  });

  test.for(["starting", "applying", "failed"])(
    "a newer revision replaces a %s one at once",
    (health) => {
      expect(round([...base, snapshot(2), tried(1, health), untouched]).picked).toEqual(["a"]);
    },
  );

  test("while a revision is stuck, it goes on only to a cluster that is unavailable itself", () => {
    const beside = (health) =>
      round([...base, tried(1), binding("b", 0, health, { wasAvailable: true }), binding("c", 0)]);
    expect(beside("starting").picked).toEqual(["b"]);
    expect(beside("failed").picked).toEqual(["b"]);
    expect(beside("applying").picked).toEqual([]);
    expect(beside("silent").picked).toEqual([]);
  });

  test.for([
    [2, ["a", "b"]],
    [0, ["a"]],
    ["0%", ["a"]],
  ])(
    "new bindings of running clusters are paced by maxUnavailable %s",
    ([maxUnavailable, first]) => {
      const found = ["a", "b", "c"].map((name) =>
        binding(name, undefined, "silent", { wasAvailable: true }),
      );
      const objects = [...base, rolling({ maxUnavailable }), found];
      expect(round(objects).picked).toEqual(first);
      const bound = (health) => first.map((name) => binding(name, 1, health));
      expect(round([...objects, bound("starting")]).picked).toEqual([]);
      expect(round([...objects, bound("ready")]).picked).toHaveLength(1);
    },
  );

  test("shrinking to zero removes clusters that are not ready", () => {
    const none = rolling({ maxUnavailable: 0 }, { placementType: "PickN", numberOfClusters: 0 });
    const dropped = binding("a", 1, "starting", { state: "Unscheduled" });
    expect(round([...base, none, dropped]).picked).toEqual(["a"]);
  });

  test("a cluster that was picked again waits alone for its old binding", () => {
    const old = binding("a", 0, "ready", { state: "Unscheduled", deleting: true, name: "old" });
    expect(round([...base, old, binding("a"), binding("b")]).picked).toEqual(["b"]);
  });

  test("nothing moves until the placement's latest edit is scheduled", () => {
    const [placement] = rolling();
    const edited = { ...placement, metadata: { ...placement.metadata, generation: 2 } };
    expect(round([...base, edited, untouched]).picked).toEqual([]);
  });

  test("a label that makes an override match is paced like any change", () => {
    const gold = ["a", "b"].map((name) => member(name, { labels: { tier: "gold" } }));
    const rule = override({ name: "wide-0", matchLabels: { tier: "gold" } });
    expect(round([...base, rule, gold, binding("a", 1), binding("b", 1)]).picked).toEqual(["a"]);
  });

  test("an offline cluster uses up the budget", () => {
    expect(round([...base, member("c", { offline: true }), untouched]).picked).toEqual([]);
  });
});

describe("a deadline", () => {
  test("wakes the controller when it is due, and does nothing before", () => {
    const { head, clusters, picked } = round([...base, policy(guarded), tried(45), untouched]);
    expect([head.outcome, picked]).toEqual(["Progressing", []]);
    expect(nextChangeAt(clusters, NOW)).toBe(NOW + 15_000);
  });

  test("rolls back only the clusters that were reached, and says where it failed", () => {
    const { head, plan } = round([...base, policy(guarded), tried(60), untouched]);
    expect(head).toMatchObject({
      outcome: "RolledBack",
      returnedTo: { id: "0" },
      failures: [{ cluster: "a", message: expect.stringContaining("within 60 s") }],
    });
    expect(plan.picked).toMatchObject([
      { cluster: "a", desired: { resourceSnapshotName: "app-0-snapshot" } },
    ]);
  });

  test("halts without autoRollback, or without a revision to return to", () => {
    const halting = policy({ progressDeadlineSeconds: 60 });
    const wide = rolling({ maxUnavailable: 3 });
    for (const objects of [
      [...base, halting],
      [rolling(), snapshot(1), policy(guarded)],
    ]) {
      const { head, picked } = round([...objects, wide, tried(60), untouched, binding("new")]);
      expect([head.outcome, picked]).toEqual(["Halted", []]);
    }
  });

  test("tolerates fewer failures than the threshold, but never more than maxUnavailable", () => {
    const tolerant = [...base, policy({ ...guarded, failureThreshold: 2 }), tried(60), untouched];
    expect(round([...tolerant, rolling({ maxUnavailable: 2 })]).picked).toEqual(["b"]);
    expect(round(tolerant).head.outcome).toBe("RolledBack");
  });

  test("does not count the time in which no operator ran", () => {
    const objects = [...base, policy(guarded), tried(600), untouched];
    expect(round(objects, { judgedSince: NOW - 1000 }).head.outcome).toBe("Progressing");
  });

  test("is not restarted by flapping during the soak, but is by a later blip", () => {
    const soaking = policy({ ...guarded, soakSeconds: 300 });
    const downAgain = (seconds) =>
      round([...base, soaking, tried(seconds, "starting", { ageSeconds: 1 }), untouched]);
    expect(downAgain(200).head.outcome).toBe("RolledBack");
    expect(downAgain(2000).head.outcome).toBe("Progressing");
  });

  test("does not blame the release for a change that a reconcile policy holds back", () => {
    const { head, picked } = round([...base, policy(guarded), tried(600, "skipping"), untouched]);
    expect([head.outcome, picked]).toEqual(["Progressing", []]);
  });

  test("no longer applies once the revision has been available everywhere", () => {
    const { ledger } = round([...base, policy(guarded), tried(600, "ready")]);
    expect(ledger.lastAvailable.id).toBe("1");
    expect(round([...base, policy(guarded, ledger), tried(600)]).head.outcome).toBe("Available");
  });
});

describe("a rollback", () => {
  const { ledger } = round([...base, policy(guarded), tried(60), untouched]);
  const restored = [binding("a", 0), ...untouched];

  test("does not fight the hub's broken source, and ends with the next change", () => {
    expect(round([...base, policy(guarded, ledger), restored]).picked).toEqual([]);
    const next = round([...base, snapshot(2), policy(guarded, ledger), restored]);
    expect([next.head.outcome, next.target.index, next.picked]).toEqual(["Progressing", 2, ["a"]]);
  });

  test("is lifted by a request to retry, once", () => {
    const request = { action: "Retry", revision: "1", time: "2030-01-07T11:00:00Z" };
    const retried = round([...base, policy({ ...guarded, request }, ledger), restored]);
    expect(retried.picked).toEqual(["a"]);
    const later = { now: NOW + 60_000 };
    const again = round(
      [...base, policy({ ...guarded, request }, retried.ledger), tried(0), untouched],
      later,
    );
    expect(
      round([...base, policy({ ...guarded, request }, again.ledger), restored], later).head.outcome,
    ).toBe("RolledBack");
  });

  test("changes nothing if its snapshots are gone", () => {
    expect(
      round([rolling(), snapshot(1), policy(guarded, ledger), tried(60), untouched]).picked,
    ).toEqual([]);
  });

  test("has a way back when the policy arrives together with the change", () => {
    expect(round([...base, policy(guarded, {}), untouched]).ledger.lastAvailable).toEqual(
      record(0),
    );
  });

  test("never returns to a revision of an earlier placement with the same name", () => {
    const inherited = policy(guarded, { ...ledger, placementUID: "another" });
    expect(round([...base, inherited, binding("a")]).target.index).toBe(1);
  });

  test("never returns to a revision that was undone", () => {
    const request = { action: "Undo", revision: "1", to: record(0), time: "2030-01-07T11:00:00Z" };
    const done = round([...base, policy(guarded), tried(600, "ready")]).ledger;
    const undone = round([...base, policy({ request }, done), tried(600, "ready")]);
    expect([undone.ledger.lastAvailable.id, undone.picked]).toEqual(["0", ["a"]]);
  });
});

describe("holding back", () => {
  test("the next cluster waits for the soak time", () => {
    const after = (ageSeconds) =>
      round([...base, policy({ soakSeconds: 30 }), tried(100, "ready", { ageSeconds }), untouched]);
    expect(after(20).picked).toEqual([]);
    expect(nextChangeAt(after(20).clusters, NOW)).toBe(NOW + 10_000);
    expect(after(30).picked).toEqual(["b"]);
  });

  test("a pause holds every kind of move", () => {
    const dropped = binding("d", 0, "ready", { state: "Unscheduled" });
    const objects = [...base, binding("a", 0, "failed"), untouched, dropped, binding("e")];
    expect(round([...objects, policy({ paused: true })]).picked).toEqual([]);
  });

  // It is Monday noon in UTC, which is 21:00 in Tokyo.
  const nightly = (more) => ({
    maintenanceWindows: [{ schedule: "0 20 * * MON", duration: "2h", timeZone: "UTC", ...more }],
  });

  test("a window is open by its own time zone", () => {
    expect(round([...base, policy(nightly({ timeZone: "Asia/Tokyo" })), untouched]).picked).toEqual(
      ["b"],
    );
    const closed = round([...base, policy(nightly()), untouched]);
    expect(closed.picked).toEqual([]);
    expect(nextChangeAt(closed.clusters, NOW)).toBe(Date.parse("2030-01-07T20:00:00Z"));
  });

  test.for([
    ["19:59:59.999", false],
    ["20:00:00.000", true],
    ["21:59:59.999", true],
    ["22:00:00.000", false],
  ])("at %s a window from 20:00 to 22:00 is open: %s", ([time, isOpen]) => {
    const now = Date.parse(`2030-01-07T${time}Z`);
    expect(round([...base, policy(nightly()), untouched], { now }).picked.length > 0).toBe(isOpen);
  });

  test("a window holds only the clusters that it selects, and no rollback", () => {
    const windows = nightly({ clusterSelector: { matchLabels: { tier: "gold" } } });
    const gold = ["a", "b"].map((name) => member(name, { labels: { tier: "gold" } }));
    expect(round([...base, policy(windows), gold, untouched]).picked).toEqual(["c"]);
    expect(
      round([...base, policy({ ...windows, ...guarded }), gold, tried(60), untouched]).picked,
    ).toEqual(["a"]);
  });

  test.for([
    [{ timeZone: "Mars/Olympus" }, "spec.maintenanceWindows[0].timeZone"],
    [{ schedule: "at night" }, "spec.maintenanceWindows[0].schedule"],
    [{ schedule: "0 0 30 2 *" }, "it never comes"],
    [{ clusterSelector: { matchExpressions: [{ key: "a", operator: "In" }] } }, "clusterSelector"],
  ])("a bad window %j holds everything and names its field", ([window, message]) => {
    const { picked, rules } = round([...base, policy(nightly(window)), untouched]);
    expect([picked, rules.problem]).toEqual([[], expect.stringContaining(message)]);
  });
});

describe("skipOfflineClusters", () => {
  const skipping = [...base, policy({ skipOfflineClusters: true })];
  const away = member("a", { offline: true });

  test("goes on without an offline cluster, which catches up on return", () => {
    expect(round([...skipping, away, binding("a", 0), untouched]).picked).toEqual(["b"]);
    const rest = [binding("a", 0), binding("b", 1), binding("c", 1)];
    const { head, ledger } = round([...skipping, away, rest]);
    expect(head.outcome).toBe("Available");
    expect(
      round([...base, policy({ skipOfflineClusters: true }, ledger), member("a"), rest]).picked,
    ).toEqual(["a"]);
  });

  test("does not leave out a cluster that fell silent after applying the release", () => {
    expect(round([...skipping, away, tried(5, "applying"), untouched]).picked).toEqual(["b"]);
    expect(round([...skipping, away, tried(5, "starting"), untouched]).picked).toEqual([]);
  });
});
