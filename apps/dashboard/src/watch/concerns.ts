// Which placements need a new report when something that reports read has changed.
import type { Cache, EventHandler } from "@keelson/runtime";
import { fieldAt, keyOf, type KubeObject, type ObjectRef } from "@keelson/types";
import { MemberCluster, placementOf, type FleetScope } from "@keelson/types/fleet";

/** A report reads all of a placement's bindings, so one report answers a burst of changes. */
export const SETTLE_MS = 500;

/** Where a run, an override and an override's snapshot name their placement. */
const NAME_PATHS = [
  ["spec", "placementName"],
  ["spec", "placement", "name"],
  ["spec", "overrideSpec", "placement", "name"],
];

function placementNamedBy(object: KubeObject): string | undefined {
  if (object.kind.endsWith("RolloutPolicy")) return object.metadata.name;
  const named = NAME_PATHS.map((path) => fieldAt(object, path));
  return named.find((name) => typeof name === "string") ?? placementOf(object)?.name;
}

/** Leads from events to the placements of one scope. */
export class Concerns {
  readonly #scope: FleetScope;
  /** The clusters in each placement's last report. A new binding brings a new report by itself. */
  readonly #reported = new Map<string, { ref: ObjectRef; clusters: ReadonlySet<string> }>();

  constructor(scope: FleetScope) {
    this.#scope = scope;
  }

  remember(ref: ObjectRef, clusters: readonly string[]): void {
    this.#reported.set(keyOf(ref), { ref, clusters: new Set(clusters) });
  }

  forget(ref: ObjectRef): void {
    this.#reported.delete(keyOf(ref));
  }

  get handler(): EventHandler {
    const wake: NonNullable<EventHandler["create"]> = ({ object }, queue) => {
      for (const ref of this.#placementsOf(object, queue.cache))
        queue.add(ref, { delayMs: SETTLE_MS });
    };
    return {
      create: wake,
      delete: wake,
      update({ old, object }, queue) {
        wake({ object: old }, queue);
        wake({ object }, queue);
      },
    };
  }

  #placementsOf(object: KubeObject, cache: Cache): ObjectRef[] {
    if (object.kind === MemberCluster.kind) {
      const { name } = object.metadata;
      return [...this.#reported.values()].flatMap(({ ref, clusters }) =>
        clusters.has(name) ? ref : [],
      );
    }
    const { namespaced, Placement } = this.#scope;
    const namespace = namespaced ? object.metadata.namespace : undefined;
    const name = placementNamedBy(object);
    if (name && (namespace || !namespaced)) return [{ name, namespace }];
    return cache.list(Placement, { namespace }).map(({ metadata }) => metadata);
  }
}
