import { hash } from "node:crypto";
import { snapshotOutlines } from "@keelson/revisions";
import { rolloutReport, rolloutSources } from "@keelson/rollout";
import {
  changed,
  controller,
  type Cache,
  type EventHandler,
  type Manager,
  type SourceOptions,
} from "@keelson/runtime";
import { fieldAt, keyOf, type AnyResource, type KubeObject, type ObjectRef } from "@keelson/types";
import {
  belongingTo,
  MemberCluster,
  offlineReason,
  placementOf,
  type FleetScope,
  type Placement,
} from "@keelson/types/fleet";
import type { Board } from "../board.ts";
import type { CellGroup, PlacementDetail } from "../protocol.ts";
import { driftsOf } from "./drift.ts";
import { runFeed } from "./feed.ts";

/** A report reads all of a placement's bindings, so one report answers a burst of changes. */
const SETTLE_MS = 500;

/** The entry for each cluster repeats its binding, and is nearly all of a placement's size. */
const withoutClusters = (placement: Placement): Placement => ({
  ...placement,
  status: { conditions: placement.status?.conditions },
});

function optionsFor(resource: AnyResource, scope: FleetScope): SourceOptions {
  if (resource === scope.ResourceSnapshot) return snapshotOutlines as SourceOptions;
  if (resource !== MemberCluster) return {};
  const beyondHeartbeats = (member: MemberCluster) => [
    member.metadata.labels,
    offlineReason(member),
  ];
  return { predicate: changed(beyondHeartbeats) } as SourceOptions;
}

/** The placement that an object belongs to or names, or else all that it might concern. */
function concerned(object: KubeObject, scope: FleetScope, cache: Cache): ObjectRef[] {
  const namespace = scope.namespaced ? object.metadata.namespace : undefined;
  const name = fieldAt(object, ["spec", "placementName"]);
  const own = typeof name === "string" ? { name, namespace } : placementOf(object);
  return own ? [own] : cache.list(scope.Placement, { namespace }).map(({ metadata }) => metadata);
}

function wakeSoon(scope: FleetScope): EventHandler {
  const wake: EventHandler["create"] = ({ object }, queue) => {
    for (const ref of concerned(object, scope, queue.cache)) queue.add(ref, { delayMs: SETTLE_MS });
  };
  return { create: wake, update: wake, delete: wake };
}

function groupsOf({ report, drifts }: PlacementDetail): CellGroup[] {
  const drifted = new Set(drifts.flatMap(({ clusters }) => clusters));
  const groups = new Map<string, CellGroup & { clusters: string[] }>();
  for (const { name, phase, resourceIndex } of report.clusters) {
    const isDrifted = drifted.has(name);
    const key = `${phase} ${resourceIndex} ${isDrifted}`;
    const group = groups.get(key) ?? { phase, resourceIndex, isDrifted, clusters: [] };
    group.clusters.push(name);
    groups.set(key, group);
  }
  return [...groups.values()];
}

function publish(board: Board, detail: PlacementDetail): void {
  const { placement, phase, message, target } = detail.report;
  const key = keyOf(placement);
  const text = JSON.stringify(detail);
  board.details.set(key, text);
  const digest = hash("sha256", text, "base64url");
  board.set("placements", key, { key, phase, message, target, groups: groupsOf(detail), digest });
}

export function feedPlacements(manager: Manager, board: Board, scope: FleetScope): void {
  const own = controller(`${scope.name}-placements`).for(scope.Placement, {
    transform: withoutClusters,
    predicate: changed(({ metadata, status }) => [
      metadata.generation,
      status?.conditions?.find(({ type }) => type.endsWith("Scheduled")),
    ]),
  });
  const placements = rolloutSources(scope)
    .filter(({ resource }) => resource !== scope.Placement)
    .reduce(
      (builder, { resource }) =>
        builder.watches(resource, { ...optionsFor(resource, scope), handler: wakeSoon(scope) }),
      own,
    )
    .onGone((ref) => {
      board.details.delete(keyOf(ref));
      board.delete("placements", keyOf(ref));
    })
    .reconcile(({ metadata }, { cache, requeueAfter }) => {
      const report = rolloutReport(cache, metadata);
      if (!report) return;
      publish(board, {
        report,
        drifts: driftsOf(cache.list(scope.Binding, belongingTo(metadata))),
      });
      if (report.changesAt) requeueAfter(Math.max(SETTLE_MS, report.changesAt - Date.now()));
    });
  const subject = `${scope.Placement.kind}s`;
  runFeed(manager, board, { table: "placements", subject }, placements);
}
