import {
  controller,
  defineIndex,
  generationChanged,
  type Controller,
  type GoneContext,
} from "@keelson/runtime";
import { keyOf, type ObjectRef } from "@keelson/types";
import {
  ClusterResourceBinding,
  FLEET_SCOPES,
  FleetFinalizer,
  FleetLabel,
  ResourceBinding,
  type AnyOverrideSnapshot,
  type Binding,
} from "@keelson/types/fleet";
import { demote, discard, isRetained } from "../retention.ts";
import { faultInOverride } from "./check.ts";
import {
  currentSnapshotOf,
  historyOf,
  overrideIndexOf,
  overrideKinds,
  snapshotOf,
} from "./history.ts";

const HISTORY_LIMIT = 10;

const snapshotsNamedBy = ({ spec }: Binding): ObjectRef[] => [
  ...(spec.clusterResourceOverrideSnapshots ?? []).map((name) => ({ name })),
  ...(spec.resourceOverrideSnapshots ?? []),
];

const bindingsBySnapshot = FLEET_SCOPES.map((scope) =>
  defineIndex(scope.Binding, (binding) => snapshotsNamedBy(binding).map(keyOf)),
);

const overrideOf = ({ name, namespace }: ObjectRef) => ({
  name: name.replace(/-\d+$/, ""),
  namespace,
});

/** Snapshots can be lost while bindings name them, and a name must not come to mean other rules. */
function lastIndexNamed(override: ObjectRef, { cache }: GoneContext): number {
  return FLEET_SCOPES.flatMap((scope) => cache.list(scope.Binding))
    .flatMap(snapshotsNamedBy)
    .filter((snapshot) => keyOf(overrideOf(snapshot)) === keyOf(override))
    .reduce((last, { name }) => Math.max(last, Number(name.split("-").at(-1))), -1);
}

/** Leaves the latest label to the newest snapshot, and deletes the unneeded ones past `keep`. */
async function tidy(override: ObjectRef, { cache, client }: GoneContext, keep: number) {
  const { Snapshot } = overrideKinds(!!override.namespace);
  const isNeeded = (snapshot: AnyOverrideSnapshot) =>
    isRetained(snapshot) ||
    bindingsBySnapshot.some((index) => cache.lookup(index, keyOf(snapshot.metadata)).length > 0);
  for (const snapshot of historyOf(cache, override).slice(keep)) {
    if (!isNeeded(snapshot)) await discard(client, Snapshot, snapshot);
  }
  await demote(client, Snapshot, historyOf(cache, override).slice(Math.min(keep, 1)));
}

function overrideController(namespaced: boolean): Controller {
  const { Override, Snapshot } = overrideKinds(namespaced);
  // A binding that lets go of a snapshot may be the last to need it.
  const releases = {
    predicate: generationChanged,
    map: (binding: Binding) =>
      snapshotsNamedBy(binding)
        .filter(({ namespace }) => !!namespace === namespaced)
        .map(overrideOf),
  };
  return controller(namespaced ? "resource-overrides" : "cluster-resource-overrides")
    .for(Override)
    .watches(Snapshot, {
      map({ metadata: { labels, namespace } }) {
        const name = labels?.[FleetLabel.override];
        return name ? [{ name, namespace }] : [];
      },
    })
    .watches(ClusterResourceBinding, releases)
    .watches(ResourceBinding, releases)
    .may(Snapshot, ["create", "patch", "delete"])
    .finalize(FleetFinalizer.override, ({ metadata }, context) => tidy(metadata, context, 0))
    .onGone((ref, context) => tidy(ref, context, 0))
    .reconcile(async (override, context) => {
      const { cache, client, events } = context;
      if (!currentSnapshotOf(cache, override)) {
        // A faulty override is snapshotted too: skipping it would place the objects unchanged.
        const fault = faultInOverride(override.spec);
        if (fault) events.warning("InvalidOverride", fault);
        const [newest] = historyOf(cache, override.metadata);
        const last = newest ? overrideIndexOf(newest) : lastIndexNamed(override.metadata, context);
        await client.create(Snapshot, snapshotOf(override, last + 1));
      }
      await tidy(override.metadata, context, HISTORY_LIMIT);
    });
}

/** The controllers that snapshot both kinds of override, and prune those snapshots. */
export function overrideControllers(): Controller[] {
  return [overrideController(false), overrideController(true)];
}
