import type { Reader } from "@keelson/revisions";
import type { Manager } from "@keelson/runtime";
import { keyOf, type ObjectRef } from "@keelson/types";
import { scopeOf, type FleetScope } from "@keelson/types/fleet";
import { Gauge } from "@prometheus-io/client";
import { rolloutReport } from "./report.ts";

interface Tracked {
  readonly reader: Reader;
  readonly ref: ObjectRef;
  /** Kept between scrapes while the rollout has a result and nothing wakes it. */
  settled?: Summary;
}

interface Summary {
  readonly phases: readonly (readonly [string, number])[];
  readonly clusters: readonly (readonly [string, number])[];
}

function summaryOf(tracked: Tracked): Summary {
  if (tracked.settled) return tracked.settled;
  const report = rolloutReport(tracked.reader, tracked.ref);
  const byPhase = Map.groupBy(report?.clusters ?? [], ({ phase }) => phase);
  const summary: Summary = {
    phases: report ? [[report.phase, 1]] : [],
    clusters: [...byPhase].map(([phase, clusters]) => [phase, clusters.length]),
  };
  if (report?.result && !report.changesAt) tracked.settled = summary;
  return summary;
}

function register({ metrics }: Manager): Map<string, Tracked> {
  const placements = new Map<string, Tracked>();
  const gauge = (name: string, help: string, field: keyof Summary) =>
    new Gauge({
      name,
      help,
      labelNames: ["namespace", "placement", "phase"],
      registers: [metrics],
      collect() {
        this.reset();
        for (const tracked of placements.values()) {
          const { name: placement, namespace = "" } = tracked.ref;
          for (const [phase, value] of summaryOf(tracked)[field]) {
            this.set({ namespace, placement, phase }, value);
          }
        }
      },
    });
  gauge("keelson_rollout_phase", "1 for the phase that a placement's rollout is in.", "phases");
  gauge("keelson_rollout_clusters", "A placement's clusters in each phase.", "clusters");
  return placements;
}

// Both scopes' controllers share the gauges of the manager that runs them.
const byManager = new WeakMap<Manager, Map<string, Tracked>>();

/** Has a placement's rollout worked out anew at the next scrape. */
export function trackRollout(manager: Manager, reader: Reader, { name, namespace }: ObjectRef) {
  const placements = byManager.getOrInsertComputed(manager, register);
  placements.set(keyOf({ name, namespace }), { reader, ref: { name, namespace } });
}

/** Drops a placement's series. */
export function untrackRollout(manager: Manager, ref: ObjectRef): void {
  byManager.get(manager)?.delete(keyOf(ref));
}

/** Drops the series of all placements of a scope. */
export function untrackScope(manager: Manager, scope: FleetScope): void {
  for (const { ref } of byManager.get(manager)?.values() ?? []) {
    if (scopeOf(ref) === scope) untrackRollout(manager, ref);
  }
}
