import { withRevision } from "@keelson/revisions";
import * as fc from "fast-check";
import { expect, test } from "vitest";
import { planRound, planWaves } from "../src/index.ts";
import * as hub from "./hub.ts";

const CLUSTERS = ["a", "b", "c", "d", "e", "f", "g", "h"];

const healthOf = (binding) =>
  binding?.health.generation === binding?.metadata.generation ? binding?.health.state : undefined;
const isPlaced = (binding) => binding !== undefined && binding.spec.state !== "Scheduled";
const isReady = (binding) => healthOf(binding) === "ready" && !binding.metadata.deletionTimestamp;
const holdsSlot = (binding) => isPlaced(binding) && healthOf(binding) !== "failed";
const isWanted = (binding) => binding && binding.spec.state !== "Unscheduled";

/** A simulated hub: the stored bindings, and a controller whose cache lags behind them. */
class Fleet {
  stored = new Map();
  cached = new Map();
  latest = 0;

  constructor({ size, picksAll, ...limits }) {
    Object.assign(this, { size, picksAll, limits });
    for (const name of CLUSTERS.slice(0, size)) {
      this.stored.set(name, { ...hub.binding(name, 0), health: { state: "ready", generation: 1 } });
    }
    this.resync();
  }

  resync(name?) {
    if (!name) this.cached = new Map(this.stored);
    else if (this.stored.has(name)) this.cached.set(name, this.stored.get(name));
    else this.cached.delete(name);
  }

  edit(name, { metadata, spec }) {
    const old = this.stored.get(name);
    this.stored.set(name, {
      ...old,
      metadata: { ...old.metadata, ...metadata, generation: old.metadata.generation + 1 },
      spec: { ...old.spec, ...spec },
    });
  }

  report(name, state) {
    const binding = this.stored.get(name);
    if (binding?.metadata.deletionTimestamp) return void this.stored.delete(name);
    if (!isPlaced(binding)) return;
    const { generation } = binding.metadata;
    const conditions = hub.REPORTS[state]({ observedGeneration: generation });
    this.stored.set(name, { ...binding, status: { conditions }, health: { state, generation } });
  }

  /** The scheduler picks or drops a cluster. */
  toggle(name) {
    const binding = this.stored.get(name);
    if (!binding) this.stored.set(name, { ...hub.binding(name), health: {} });
    else if (binding.metadata.deletionTimestamp) return;
    else if (binding.spec.state === "Scheduled") this.stored.delete(name);
    else this.edit(name, { spec: { state: isWanted(binding) ? "Unscheduled" : "Bound" } });
  }

  /** One round, cut short by a crash after `writes`. Each write is checked against the budgets. */
  roll(writes = Infinity) {
    const policy = this.picksAll
      ? undefined
      : { placementType: "PickN", numberOfClusters: this.size };
    const known = [...this.cached.values()];
    const { plan } = hub.round([
      hub.rolling(this.limits, policy),
      hub.snapshot(this.latest),
      known,
    ]);
    const target = this.picksAll ? known.filter(isWanted).length : this.size;
    const limit = (value) =>
      typeof value === "string" ? Math.ceil((Number.parseInt(value) * target) / 100) : value;
    // What has happened unseen is not the rollout's doing.
    const count = (counts) =>
      CLUSTERS.filter((name) => counts(this.stored.get(name), this.cached.get(name))).length;

    for (const { cluster, binding, desired } of plan.picked.slice(0, writes)) {
      if (this.stored.get(cluster) !== binding) continue;
      const deletion = { metadata: { deletionTimestamp: "now" } };
      this.edit(cluster, desired ? withRevision(binding, desired) : deletion);
      this.resync(cluster);
      if (isReady(binding)) {
        const ready = count((real, seen) => isReady(real) || isReady(seen));
        expect(ready).toBeGreaterThanOrEqual(target - limit(this.limits.maxUnavailable));
      }
      if (!isPlaced(binding)) {
        const occupied = count((real, seen) => holdsSlot(real) && holdsSlot(seen));
        expect(occupied).toBeLessThanOrEqual(target + limit(this.limits.maxSurge));
      }
    }
    if (writes < plan.picked.length) this.resync();
  }

  heal() {
    for (const name of CLUSTERS) this.report(name, "ready");
    this.resync();
  }
}

const cluster = fc.constantFrom(...CLUSTERS);
const health = fc.constantFrom("ready", "ready", "starting", "applying", "failed");
const event = fc.oneof(
  { weight: 4, arbitrary: fc.tuple(fc.constant("roll")) },
  { weight: 4, arbitrary: fc.tuple(fc.constant("report"), cluster, health) },
  { weight: 4, arbitrary: fc.tuple(fc.constant("resync"), cluster) },
  { weight: 2, arbitrary: fc.tuple(fc.constant("toggle"), cluster) },
  fc.tuple(fc.constant("roll"), fc.nat(2)),
  fc.tuple(fc.constant("heal")),
  fc.tuple(fc.constant("release")),
);
const settings = (least) =>
  fc.record({
    size: fc.integer({ min: 1, max: 6 }),
    picksAll: fc.boolean(),
    maxUnavailable: fc.oneof(fc.integer({ min: least, max: 3 }), fc.constantFrom("10%", "50%")),
    maxSurge: fc.oneof(fc.nat(2), fc.constant("25%")),
  });
const events = fc.array(event, { minLength: 30, maxLength: 80, size: "max" });

function play(options, script) {
  const fleet = new Fleet(options);
  for (const [action, ...args] of script) {
    if (action === "release") fleet.latest++;
    else fleet[action](...args);
  }
  return fleet;
}

test("no write breaks a budget, despite failures, stale caches, crashes, joins and leaves", async () => {
  await fc.assert(
    fc.property(settings(0), events, (options, script) => void play(options, script)),
    { seed: 7, numRuns: 400 },
  );
});

test("a fleet that has become healthy converges on the latest revision", async () => {
  await fc.assert(
    fc.property(settings(1), events, (options, script) => {
      const fleet = play(options, script);
      fleet.heal();
      const wanted = [...fleet.stored.values()].filter(isWanted);
      // The scheduler ends up with as many clusters as the placement asks for.
      fleet.size = wanted.length;
      for (let step = 0; step <= 2 * CLUSTERS.length; step++) {
        fleet.roll();
        fleet.heal();
      }
      expect(
        [...fleet.stored.values()].map(({ spec }) => [
          spec.targetCluster,
          spec.state,
          spec.resourceSnapshotName,
        ]),
      ).toEqual(
        wanted.map(({ spec }) => [spec.targetCluster, "Bound", `app-${fleet.latest}-snapshot`]),
      );
    }),
    { seed: 7, numRuns: 200 },
  );
});

test("the waves of a healthy fleet hold each cluster once, maxUnavailable at a time", async () => {
  await fc.assert(
    fc.property(
      fc.integer({ min: 1, max: 60 }),
      fc.integer({ min: 1, max: 9 }),
      (size, maxUnavailable) => {
        const names = Array.from({ length: size }, (_, index) => `c${index}`);
        const bindings = names.map((name) => ({
          cluster: name,
          state: "Bound",
          outdated: true,
          ready: true,
        }));
        const waves = planWaves(bindings, {
          maxUnavailable,
          maxSurge: 0,
          unavailablePeriodSeconds: 0,
        });
        expect(waves.flat()).toEqual(names);
        expect(waves).toHaveLength(Math.ceil(size / maxUnavailable));
      },
    ),
    { seed: 7 },
  );
});

test("the waves of any fleet are the rounds that it would go through", async () => {
  const flag = fc.boolean();
  const member = fc.record({
    state: fc.constantFrom("Scheduled", "Bound", "Bound", "Unscheduled"),
    ready: flag,
    outdated: flag,
    ...Object.fromEntries(
      ["deleting", "failed", "unavailable", "diffMode", "held"].map((name) => [
        name,
        fc.constantFrom(false, false, false, true),
      ]),
    ),
  });
  const limit = fc.constantFrom(0, 1, 3, "25%");
  const anyLimits = fc.record({
    target: fc.option(fc.nat(12), { nil: undefined }),
    maxUnavailable: limit,
    maxSurge: limit,
    unavailablePeriodSeconds: fc.constant(0),
  });
  await fc.assert(
    fc.property(fc.array(member, { maxLength: 20, size: "max" }), anyLimits, (members, limits) => {
      const bindings = members.map((fields, index) => ({ ...fields, cluster: `c${index}` }));
      const rounds = [];
      for (let fleet = bindings; rounds.length <= bindings.length;) {
        const { picked, current } = planRound(fleet, limits);
        rounds.push(picked.map(({ cluster }) => cluster));
        fleet = fleet.flatMap((binding) => {
          const { cluster, state, deleting, failed, diffMode } = binding;
          const isMoved = picked.includes(binding);
          if (deleting || (isMoved && state === "Unscheduled")) return [];
          const settles = isMoved || (current.includes(binding) && !failed);
          return settles ? { cluster, state: "Bound", ready: true, diffMode } : binding;
        });
      }
      expect(planWaves(bindings, limits)).toEqual(rounds.filter((round) => round.length > 0));
    }),
    { seed: 7, numRuns: 500 },
  );
});
