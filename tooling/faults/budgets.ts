import { currentCondition, jsonEqual } from "@keelson/types";
import { placementOf, type Binding } from "@keelson/types/fleet";
import type { Sighting } from "./follow.ts";
import { PLACEMENTS, type PlacementName } from "./objects.ts";
import type { Wishes } from "./wishes.ts";

/**
 * `down` lasts from a step until the cluster next reports that it is available. Nothing else in the
 * run harms a workload, so a cluster that claims to be unavailable by itself still counts as `up`.
 */
type State = "arriving" | "up" | "down";

const snapshotsOf = (binding: Binding | undefined) => [
  binding?.spec.resourceSnapshotName,
  binding?.spec.resourceOverrideSnapshots,
];

function isTakenDown({ before, after }: Sighting<Binding>): boolean {
  if (!jsonEqual(snapshotsOf(before), snapshotsOf(after))) return true;
  return !!after?.metadata.deletionTimestamp && !before?.metadata.deletionTimestamp;
}

/** Replays the hub's history of bindings, and judges each step of a rollout by the limits. */
export class Budgets {
  /** How many steps it has judged. */
  steps = 0;
  readonly #placements = new Map<string, Map<string, State>>();

  /** Says which limit a change broke, if it broke one. */
  judge(
    sighting: Sighting<Binding>,
    wishes: Wishes,
  ): ["maxUnavailable" | "maxSurge", string] | undefined {
    const { before, after, isInOrder } = sighting;
    const binding = (after ?? before) as Binding;
    const name = placementOf(binding)?.name as PlacementName;
    const cluster = binding.spec.targetCluster;
    const states = this.#placements.getOrInsert(name, new Map());
    const was = states.get(cluster);
    if (!after?.spec.resourceSnapshotName) return void states.delete(cluster);

    // A binding also goes when its member leaves or its placement or CRD is deleted, outside any budget.
    const isLeaving = !!after.metadata.deletionTimestamp;
    const isPaced = after.spec.state === "Unscheduled" || wishes.isEvicted(name, cluster);
    if (isLeaving && !isPaced) return void states.delete(cluster);

    const isStep = isTakenDown(sighting);
    const isUp = !isLeaving && currentCondition(after, "Available")?.status === "True";
    if (isUp) states.set(cluster, "up");
    else if (!was) states.set(cluster, "arriving");
    else if (isStep && was === "up") states.set(cluster, "down");
    if (!isStep || !isInOrder) return undefined;

    this.steps++;
    const { maxUnavailable, maxSurge } = PLACEMENTS[name];
    const count = (state: State) => [...states.values()].filter((item) => item === state).length;
    const what = `a step of ${name} on ${cluster} (${before?.status?.conditions?.at(-1)?.reason}) left ${JSON.stringify([...states])}`;
    // A member can join PickAll at the moment of a step, so there only what steps took down counts.
    const target = name === "everywhere" ? count("up") + count("down") : PLACEMENTS[name].target;
    if (was === "up" && count("up") < target - maxUnavailable) return ["maxUnavailable", what];
    const isOver = !was && name !== "everywhere" && states.size > target + maxSurge;
    return isOver ? ["maxSurge", what] : undefined;
  }
}
