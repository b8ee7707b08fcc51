import { latestRelease, readerOf } from "@keelson/revisions";
import { findCondition } from "@keelson/types";
import { FleetLabel } from "@keelson/types/fleet";
import { describe, expect, test } from "vitest";
import { rolloutReport } from "../src/index.ts";
import { advanceRun } from "../src/staged/advance.ts";
import { initializeRun, prerequisitesOf } from "../src/staged/initialize.ts";
import { UnwrittenProgress } from "../src/staged/unwritten.ts";
import * as hub from "./hub.ts";

const { binding, member } = hub;
const inRing = (name, more) => ({
  name,
  labelSelector: { matchLabels: { ring: name } },
  maxConcurrency: 1,
  ...more,
});

/** A run over the clusters a (ring one) and b, c, d (ring two), from snapshot 0 to snapshot 1. */
function start(stages = [inRing("one"), inRing("two")], ...more) {
  const objects = [
    hub.placement({ strategy: { type: "External" } }),
    [hub.snapshot(0), hub.snapshot(1)],
    { kind: "ClusterStagedUpdateStrategy", metadata: { name: "rings" }, spec: { stages } },
    Object.entries({ a: "one", b: "two", c: "two", d: "two" }).flatMap(([name, ring], index) => [
      member(name, { labels: { ring, order: `${11 - index}` } }),
      binding(name, 0),
    ]),
    more.flat(),
  ].flat();
  const run = {
    kind: "ClusterStagedUpdateRun",
    metadata: { name: "go", uid: "go-uid", generation: 1 },
    spec: { placementName: "app", stagedRolloutStrategyName: "rings", state: "Run" },
  };
  const reader = readerOf(objects);
  run.status = {
    ...initializeRun(reader, "go", prerequisitesOf(reader, run), latestRelease(reader, hub.APP)),
    conditions: [hub.condition("Initialized", "True", "Done")],
  };
  const simulation = {
    run,
    now: hub.NOW,
    /** Stores these objects, takes one step, and gives the clusters that it moves. */
    step(...changes) {
      objects.push(...changes.flat());
      const plan = advanceRun(readerOf(objects), run, { now: simulation.now });
      run.status = plan.status;
      simulation.wakeAt = plan.wakeAt;
      const moves = plan.moves ?? [];
      const moved = { movedSecondsAgo: 0 };
      objects.push(
        ...moves.flatMap((view) => (view.desired ? binding(view.cluster, 1, "silent", moved) : [])),
      );
      return hub.clustersOf(moves);
    },
    remove: (name) =>
      objects.splice(0, Infinity, ...objects.filter(({ metadata }) => metadata.name !== name)),
    progress: () => findCondition(run, "Progressing"),
    report: () => rolloutReport([...objects, run], hub.APP, simulation.now),
  };
  return simulation;
}

const approval = (name, uid = "go-uid", observedGeneration = 1) => ({
  kind: "ClusterApprovalRequest",
  metadata: {
    name,
    generation: 1,
    labels: { [FleetLabel.updateRun]: "go" },
    ownerReferences: [{ uid, controller: true }],
  },
  status: { conditions: [hub.condition("Approved", "True", "Yes", { observedGeneration })] },
});

describe("initialization", () => {
  test("sorts by an integer label", () => {
    const { run } = start([inRing("one"), inRing("two", { sortingLabelKey: "order" })]);
    expect(run.status.stagesStatus[1].clusters.map((item) => item.clusterName)).toEqual([
      "d",
      "c",
      "b",
    ]);
  });

  test("waits for the binding of each picked cluster", () => {
    const [, schedule] = hub.placement();
    schedule.status.targetClusters = [{ clusterName: "e", selected: true }];
    expect(() => start(undefined, schedule)).toThrow("no binding for the picked cluster e");
  });

  test.for([
    [[inRing("one")], [], "the cluster b is in no stage"],
    [[inRing("one"), inRing("all", { labelSelector: {} })], [], "a is in several stages: one, all"],
    [[inRing("one", { sortingLabelKey: "ring" })], [], "which is not an integer on a"],
    [
      [inRing("one", { labelSelector: { matchExpressions: [{ key: "a", operator: "In" }] } })],
      [],
      "stage one: labelSelector",
    ],
    [undefined, hub.rolling(), "does not have the strategy type External"],
  ])("refuses case %#", ([stages, objects, message]) => {
    expect(() => start(stages, objects)).toThrow(message);
  });
});

describe("a run's status", () => {
  /** Takes a step as the controller does, and says how long its status may wait. */
  function paced() {
    const simulation = start();
    const unwritten = new UnwrittenProgress();
    const stored = { ...simulation.run };
    function step(...changes) {
      simulation.run.status = unwritten.statusOf(stored);
      simulation.step(...changes);
      const waitMs = unwritten.hold(stored, simulation.run.status, simulation.now);
      if (waitMs === 0) stored.status = simulation.run.status;
      return waitMs;
    }
    return { simulation, step, stored };
  }

  test("gathers the progress of clusters for a while, but not that of stages", () => {
    const { simulation, step } = paced();
    expect([step(), step(binding("a", 1)), step(binding("b", 1))]).toEqual([0, 0, 40]);
    simulation.now += 30;
    expect(step(binding("c", 1))).toBe(10);
    simulation.now += 10;
    expect([step(), step(), step(binding("d", 1))]).toEqual([0, 0, 0]);
  });

  test("that was not written still tells of a rewritten binding, and may be lost in a crash", () => {
    const { simulation, step, stored } = paced();
    step(binding("a", 1));
    step(binding("b", 1));
    const { status } = stored;
    step(binding("c", 0));
    expect(simulation.report().message).toContain("something else changed its binding");

    simulation.run.status = status;
    expect(simulation.step(binding("c", 1))).toEqual(["d"]);
  });
});

describe("a run", () => {
  test("slides a window over each stage, rounded down, then removes dropped clusters", () => {
    const dropped = binding("old", 0, "ready", { state: "Unscheduled" });
    const run = start([inRing("one"), inRing("two", { maxConcurrency: "99%" })], dropped);
    expect(run.step()).toEqual(["a"]);
    expect(run.step(binding("a", 1))).toEqual(["b", "c"]);
    expect(run.report().clusters[3]).toMatchObject({
      reason: "MaxConcurrency",
      message: "maxConcurrency of stage two is used up by b, c",
    });
    expect(run.step(binding("c", 1, "untracked", { movedSecondsAgo: 0 }))).toEqual(["d"]);
    expect(run.step(binding("b", 1), binding("d", 1))).toEqual(["old"]);
    run.remove("app-old");
    run.step();
    expect(run.report()).toMatchObject({ phase: "Complete", result: "Succeeded" });
  });

  test("never advances on health from an older generation", () => {
    const run = start();
    run.step();
    expect(run.step(binding("a", 1, "ready", { observedGeneration: 0 }))).toEqual([]);
  });

  test("counts a cluster that was bound just before a crash against the window", () => {
    expect(start().step(binding("a", 1), binding("c", 1, "starting"))).toEqual([]);
  });

  test("skips a cluster that leaves, and leaves one that joins to the next run", () => {
    const run = start();
    run.step();
    run.remove("app-a");
    run.remove("app-c");
    expect(run.step(member("aa", { labels: { ring: "two" } }), binding("aa"))).toEqual(["b"]);
    expect(run.step(binding("b", 1))).toEqual(["d"]);
    run.step(binding("d", 1));
    expect(run.report().result).toBe("Succeeded");
    expect(run.report().clusters[0]).toMatchObject({ name: "aa", reason: "NotInRun" });
  });

  test("waits for a picked cluster whose binding is lost, and updates it once that is back", () => {
    const run = start();
    const [, schedule] = hub.placement();
    const targetClusters = [{ clusterName: "c", selected: true }];
    run.step({ ...schedule, status: { ...schedule.status, targetClusters } });
    run.remove("app-c");
    expect(run.step(binding("a", 1))).toEqual([]);
    expect(run.step(binding("c"))).toEqual(["b"]);
    expect(run.step(binding("b", 1))).toEqual(["c"]);
  });

  test("takes only a current approval of its own request", () => {
    const run = start([inRing("one", { beforeStageTasks: [{ type: "Approval" }] }), inRing("two")]);
    expect(run.step(approval("go-before-one", "an-earlier-run"))).toEqual([]);
    expect(run.step(approval("go-before-one", "go-uid", 0))).toEqual([]);
    expect(run.report().clusters.map(({ reason }) => reason)).toEqual([
      "StageHeld",
      ...Array(3).fill("EarlierStage"),
    ]);
    expect(run.report().clusters[1].message).toBe("stage one waits for approval of go-before-one");
    expect(run.step(approval("go-before-one"))).toEqual(["a"]);
  });

  test("waits its full time after the last cluster", () => {
    const afterStageTasks = [{ type: "TimedWait", waitTime: "1h30m" }];
    const run = start([inRing("one", { afterStageTasks }), inRing("two")]);
    run.step();
    run.now += 20_500;
    run.step(binding("a", 1));
    expect(run.wakeAt - run.now - 5_400_000).toBe(500);
    run.now = run.wakeAt - 1;
    expect(run.step()).toEqual([]);
    run.now++;
    expect(run.step()).toEqual(["b"]);
  });

  test("lets updating clusters finish when stopped, and goes on when resumed", () => {
    const run = start();
    run.step(binding("a", 1));
    run.run.spec.state = "Stop";
    run.step();
    expect(run.progress()).toMatchObject({ status: "Unknown", reason: "UpdateRunStopping" });
    expect(run.step(binding("b", 1))).toEqual([]);
    expect(run.progress()).toMatchObject({ status: "False", reason: "UpdateRunStopped" });
    run.run.spec.state = "Run";
    expect(run.step()).toEqual(["c"]);
  });

  test("shows as stuck after five minutes, naming the cluster", () => {
    const run = start();
    run.step();
    run.step(binding("a", 1, "failed"));
    run.now = run.wakeAt;
    run.step();
    expect(run.now - hub.NOW).toBe(300_000);
    expect(run.progress()).toMatchObject({
      reason: "UpdateRunStuck",
      message: expect.stringContaining("stuck on a"),
    });
  });

  test.for([
    [binding("a", 0), "something else changed its binding"],
    [
      hub.placement({ strategy: { type: "External", applyStrategy: { type: "ReportDiff" } } }),
      "applyStrategy has changed",
    ],
    [
      [hub.policy({ progressDeadlineSeconds: 9 }), binding("a", 1, "starting")],
      "failed on a: not available within 9 s",
    ],
  ])("fails in case %#", ([change, message]) => {
    const run = start();
    run.step();
    expect(run.step(change)).toEqual([]);
    expect(run.report()).toMatchObject({
      result: "Failed",
      message: expect.stringContaining(message),
    });
  });

  test("obeys a policy's pause, and binds an offline cluster without waiting for it", () => {
    const run = start();
    expect(run.step(hub.policy({ paused: true }))).toEqual([]);
    const away = member("a", { offline: true });
    expect(run.step(hub.policy({ skipOfflineClusters: true }), away)).toEqual(["a", "b"]);
  });

  test("refuses autoRollback instead of ignoring it", () => {
    const run = start();
    expect(run.step(hub.policy({ autoRollback: true }))).toEqual([]);
    expect(run.report().message).toContain("spec.autoRollback");
  });
});
