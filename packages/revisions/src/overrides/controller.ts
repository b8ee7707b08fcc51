import {
  controller,
  defineIndex,
  generationChanged,
  type Controller,
  type GoneContext,
} from "@keelson/runtime";
import { CustomResourceDefinition, keyOf, qualifiedName, type ObjectRef } from "@keelson/types";
import {
  ClusterResourceBinding,
  FLEET_SCOPES,
  FleetFinalizer,
  FleetLabel,
  ResourceBinding,
  type AnyOverride,
  type AnyOverrideSnapshot,
  type Binding,
} from "@keelson/types/fleet";
import { createQuietPeriod, type QuietOptions } from "../quiet-period.ts";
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

const overrideOf = ({ name, namespace }: ObjectRef) => ({
  name: name.replace(/-\d+$/, ""),
  namespace,
});

const bindingsByOverride = FLEET_SCOPES.map((scope) =>
  defineIndex(scope.Binding, (binding) => snapshotsNamedBy(binding).map(overrideOf).map(keyOf)),
);

/** The names of an override's snapshots that bindings run. */
function namesInUse(override: ObjectRef, { cache }: GoneContext): Set<string> {
  const key = keyOf(override);
  const named = bindingsByOverride
    .flatMap((index) => cache.lookup(index, key))
    .flatMap(snapshotsNamedBy)
    .filter((snapshot) => keyOf(overrideOf(snapshot)) === key);
  return new Set(named.map(({ name }) => name));
}

function nextIndex(override: ObjectRef, context: GoneContext): number {
  const [newest] = historyOf(context.cache, override);
  if (newest) return overrideIndexOf(newest) + 1;
  // Snapshots can be lost while bindings name them, and a name must not come to mean other rules.
  const named = [...namesInUse(override, context)].map((name) => Number(name.split("-").at(-1)));
  return Math.max(-1, ...named) + 1;
}

/** Leaves the latest label to the newest snapshot, and deletes the unneeded ones past `keep`. */
async function tidy(override: ObjectRef, context: GoneContext, keep: number) {
  const { cache, client } = context;
  const { Snapshot } = overrideKinds(!!override.namespace);
  let inUse: Set<string> | undefined;
  for (const snapshot of historyOf(cache, override).slice(keep)) {
    if (isRetained(snapshot)) continue;
    inUse ??= namesInUse(override, context);
    if (!inUse.has(snapshot.metadata.name)) await discard(client, Snapshot, snapshot);
  }
  await demote(client, Snapshot, historyOf(cache, override).slice(Math.min(keep, 1)));
}

/** On the newest snapshot of an override that was deleted with its CRD, and so stays in force. */
const LOST = "keelson.dev/override-lost";

const isLost = (snapshot: AnyOverrideSnapshot | undefined) =>
  snapshot?.metadata.annotations?.[LOST] !== undefined;

async function markLost(override: ObjectRef, { cache, client }: GoneContext, lost: boolean) {
  const [newest] = historyOf(cache, override);
  if (!newest || isLost(newest) === lost) return;
  await client.patch(overrideKinds(!!override.namespace).Snapshot, newest.metadata, {
    metadata: { annotations: { [LOST]: lost ? "true" : null } },
  });
}

function overrideController(namespaced: boolean, options: QuietOptions): Controller {
  const { Override, Snapshot } = overrideKinds(namespaced);
  const quiet = createQuietPeriod(options);

  /** A pending snapshot holds the rollout, so edits of several overrides start together. */
  function isQuiet({ metadata }: AnyOverride, { requeueAfter }: GoneContext): boolean {
    const waitMs = quiet.msUntilDue(keyOf(metadata), metadata.generation);
    if (waitMs > 0) requeueAfter(waitMs);
    return waitMs <= 0;
  }

  async function withdraw(override: AnyOverride, context: GoneContext): Promise<boolean> {
    if (!isQuiet(override, context)) return false;
    const crd = await context.client.get(CustomResourceDefinition, qualifiedName(Override), {
      metadataOnly: true,
    });
    const isLosingKind = crd.metadata.deletionTimestamp !== undefined;
    await markLost(override.metadata, context, isLosingKind);
    if (!isLosingKind) await tidy(override.metadata, context, 0);
    return true;
  }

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
    .may(CustomResourceDefinition, ["get"])
    .finalize(FleetFinalizer.override, withdraw)
    .onForget((ref) => quiet.end(keyOf(ref)))
    .onGone(async (ref, context) => {
      if (!isLost(historyOf(context.cache, ref)[0])) await tidy(ref, context, 0);
    })
    .reconcile(async (override, context) => {
      const { cache, client, events } = context;
      const { metadata } = override;
      await markLost(metadata, context, false);
      if (!currentSnapshotOf(cache, override)) {
        if (!isQuiet(override, context)) return;
        // A faulty override is snapshotted too: skipping it would place the objects unchanged.
        const fault = faultInOverride(override.spec);
        if (fault) events.warning("InvalidOverride", fault);
        await client.create(Snapshot, snapshotOf(override, nextIndex(metadata, context)));
      }
      quiet.end(keyOf(metadata));
      await tidy(metadata, context, HISTORY_LIMIT);
    });
}

/** The controllers that snapshot both kinds of override, and prune those snapshots. */
export function overrideControllers(options: QuietOptions = {}): Controller[] {
  return [overrideController(false, options), overrideController(true, options)];
}
