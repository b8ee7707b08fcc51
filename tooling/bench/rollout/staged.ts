import { ClusterStagedUpdateRun, ClusterStagedUpdateStrategy } from "@keelson/rollout";
import { findCondition } from "@keelson/types";
import { ConfigMap } from "@keelson/types/builtin";
import { ClusterResourcePlacement } from "@keelson/types/fleet";
import { placeSettings, settingsIn } from "../fleet/placed-settings.ts";
import { alternate } from "../harness.ts";
import { isOperatorWrite } from "../simulated-members.ts";
import { checkDelivered, settle, startSimulatedFleet } from "./simulated-fleet.ts";

const NAME = "app";
const STAGES = ["staging", "canary", "production"];

/** Times runs of three stages, with a tenth, a fifth and the rest of the simulated members. */
export async function measureStaged(count: number, rounds: number) {
  const stageOf = (index: number) => STAGES[index < count * 0.1 ? 0 : index < count * 0.3 ? 1 : 2];
  await using fleet = await startSimulatedFleet({
    count,
    labels: (index) => ({ stage: stageOf(index) ?? "" }),
  });
  const { hub } = fleet;
  const { client } = hub;
  await placeSettings(client, NAME);
  await client.patch(ClusterResourcePlacement, NAME, { spec: { strategy: { type: "External" } } });
  let runs = 0;

  const timeRun = (maxConcurrency: number | string) => async () => {
    const name = `run-${++runs}`;
    const stages = STAGES.map((stage) => ({
      name: stage,
      labelSelector: { matchLabels: { stage } },
      maxConcurrency,
    }));
    await client.create(ClusterStagedUpdateStrategy, { metadata: { name }, spec: { stages } });
    await client.patch(ConfigMap, settingsIn(NAME), { data: { value: name } });
    await settle(hub);
    const writesBefore = await hub.writeCount(isOperatorWrite);
    const start = performance.now();
    const { metadata } = await client.create(ClusterStagedUpdateRun, {
      metadata: { name },
      spec: { placementName: NAME, stagedRolloutStrategyName: name, state: "Run" },
    });
    for await (const { object } of client.watch(ClusterStagedUpdateRun, {
      resourceVersion: metadata.resourceVersion,
    })) {
      if (object.metadata.name === name && findCondition(object, "Succeeded")) break;
    }
    const seconds = (performance.now() - start) / 1000;
    await settle(hub);
    await checkDelivered(hub, count, name);
    return {
      seconds,
      writes: ((await hub.writeCount(isOperatorWrite)) - writesBefore - 1) / count,
    };
  };
  return await alternate(rounds, { serial: timeRun(1), halves: timeRun("50%") });
}
