// What the user does in several steps, each of which waits for the one before.
import assert from "node:assert/strict";
import {
  approveRollout,
  ClusterRolloutPolicy,
  ClusterStagedUpdateRun,
  undoRollout,
  type Attempt,
} from "@keelson/rollout";
import { eventually } from "@keelson/testing";
import { findCondition } from "@keelson/types";
import { Deployment } from "@keelson/types/builtin";
import { ClusterResourcePlacementEviction } from "@keelson/types/fleet";
import { DEADLINE_SECONDS, releaseIn, type PlacementName } from "./objects.ts";
import type { Stage } from "./plan.ts";
import { create, patch, remove } from "./writes.ts";
import type { Plane } from "./world.ts";

const PATIENCE = { timeoutMs: 300_000 };
const PAIR = ["east", "west"] as const;

const revisionOn = async ({ world }: Stage, plane: Plane, namespace: PlacementName) =>
  releaseIn(await world.planes[plane].client.get(Deployment, { name: "app-web", namespace }))
    .revision;

function awaitRevision(stage: Stage, on: readonly Plane[], name: PlacementName, wanted: number) {
  return eventually(async () => {
    for (const plane of on) {
      const found = await revisionOn(stage, plane, name);
      assert(found === wanted, `${name} is at ${found} on ${plane}, not at ${wanted}`);
    }
  }, PATIENCE);
}

/** Releases a good revision under a rollout policy, then another that is rolled back or undone. */
export async function releaseAndReturn(stage: Stage, how: "RolledBack" | "Undone"): Promise<void> {
  const { user } = stage;
  const { hub } = stage.world.planes;
  const name = "guarded";
  const awaitOutcome = (outcome: Attempt["outcome"]) =>
    hub.waitFor(
      ClusterRolloutPolicy,
      name,
      ({ status }) => status?.history?.[0]?.outcome === outcome,
      PATIENCE,
    );
  const setDeadline = (progressDeadlineSeconds: number) =>
    patch(hub.client, ClusterRolloutPolicy, name, { spec: { progressDeadlineSeconds } });

  const good = await user.release(name);
  await awaitRevision(stage, PAIR, name, good);
  const { status } = await awaitOutcome("Available");

  // Only now, or a fault could make the good revision miss it.
  if (how === "RolledBack") await setDeadline(1);
  const unwanted = await user.release(name, { broken: how === "RolledBack", returnsTo: good });
  if (how === "Undone") {
    await awaitRevision(stage, ["east"], name, unwanted);
    const to = status?.lastAvailable?.id;
    await eventually(() => undoRollout(hub.client, { name }, { to }), PATIENCE);
  }
  await awaitOutcome(how);
  await setDeadline(DEADLINE_SECONDS);
  await awaitRevision(stage, PAIR, name, good);
}

/** Releases a revision by a staged run: to `east`, and after an approval to `west`. */
export async function releaseInStages(stage: Stage): Promise<void> {
  const { user } = stage;
  const { hub } = stage.world.planes;
  const revision = await user.release("staged");
  await awaitRevision(stage, ["hub"], "staged", revision);

  const name = user.newName("run");
  const awaitRun = (message: RegExp) =>
    hub.waitFor(
      ClusterStagedUpdateRun,
      name,
      (run) =>
        findCondition(run, "Succeeded") ??
        message.test(findCondition(run, "Progressing")?.message ?? ""),
      PATIENCE,
    );
  user.wishes.staged.east = revision;
  await create(hub.client, ClusterStagedUpdateRun, {
    metadata: { name },
    spec: { placementName: "staged", stagedRolloutStrategyName: "staged", state: "Run" },
  });
  const isAsking = async () => !findCondition(await awaitRun(/approval/), "Succeeded");
  if (await isAsking()) {
    const first = await eventually(() => revisionOn(stage, "east", "staged"));
    assert(first === revision, `${name} asks for approval while east is at ${first}`);
    user.wishes.staged.west = revision;
    await eventually(() =>
      approveRollout(hub.client, { name }).catch(async () => !(await isAsking())),
    );
  }
  const end = findCondition(await awaitRun(/$./), "Succeeded");
  assert(end?.status === "True", `${name} failed: ${end?.message}`);
  await awaitRevision(stage, PAIR, "staged", revision);
  user.wishes.drop(name);
  await remove(hub.client, ClusterStagedUpdateRun, name);
}

/** Evicts a placement from both its members at once. Its disruption budget lets only one go. */
export async function evictBoth({ world, user }: Stage): Promise<void> {
  const { hub } = world.planes;
  await Promise.all(
    PAIR.map(async (clusterName) => {
      const name = user.newName("eviction");
      const spec = { placementName: "evicted", clusterName };
      user.wishes.withdraw("evicted", clusterName);
      await create(hub.client, ClusterResourcePlacementEviction, { metadata: { name }, spec });
      await hub.waitFor(ClusterResourcePlacementEviction, name, (it) => it.status, PATIENCE);
      user.wishes.drop(name);
      await remove(hub.client, ClusterResourcePlacementEviction, name);
    }),
  );
}
