import { hash } from "node:crypto";
import { snapshotOutlines } from "@keelson/revisions";
import { rolloutReport, rolloutSources } from "@keelson/rollout";
import { changed, controller, type SourceOptions } from "@keelson/runtime";
import { keyOf, type AnyResource } from "@keelson/types";
import {
  belongingTo,
  MemberCluster,
  offlineReason,
  type FleetScope,
  type Placement,
} from "@keelson/types/fleet";
import type { Board } from "../board.ts";
import type { CellGroup, PlacementDetail } from "../protocol.ts";
import { Concerns, SETTLE_MS } from "./concerns.ts";
import { driftsOf } from "./drift.ts";
import type { Feeds } from "./feed.ts";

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

function groupsOf({ report, drifts }: PlacementDetail): CellGroup[] {
  const drifted = new Set(drifts.flatMap(({ clusters }) => clusters));
  const groups = new Map<string, CellGroup & { clusters: string[] }>();
  for (const { name, phase, resourceIndex } of report.clusters) {
    const isDrifted = drifted.has(name);
    const key = `${phase} ${resourceIndex} ${isDrifted}`;
    groups.getOrInsert(key, { phase, resourceIndex, isDrifted, clusters: [] }).clusters.push(name);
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

export function feedPlacements(feeds: Feeds, scope: FleetScope): void {
  const { board } = feeds;
  const concerns = new Concerns(scope);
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
        builder.watches(resource, { ...optionsFor(resource, scope), handler: concerns.handler }),
      own,
    )
    .onGone((ref) => {
      concerns.forget(ref);
      board.details.delete(keyOf(ref));
      board.delete("placements", keyOf(ref));
    })
    .reconcile(({ metadata }, { cache, requeueAfter }) => {
      const report = rolloutReport(cache, metadata);
      if (!report) return;
      concerns.remember(
        report.placement,
        report.clusters.map(({ name }) => name),
      );
      publish(board, {
        report,
        drifts: driftsOf(cache.list(scope.Binding, belongingTo(metadata))),
      });
      if (report.changesAt) requeueAfter(Math.max(SETTLE_MS, report.changesAt - Date.now()));
    });
  const subject = `${scope.Placement.kind}s`;
  feeds.run({ table: "placements", subject }, placements);
}
