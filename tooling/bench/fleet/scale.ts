import { setTimeout as sleep } from "node:timers/promises";
import { startControlPlane, type ControlPlane } from "@keelson/testing";
import { currentCondition } from "@keelson/types";
import { ConfigMap } from "@keelson/types/builtin";
import { ClusterResourcePlacement, Work } from "@keelson/types/fleet";
import { installCrds, type Daemon } from "../../e2e/keelson.ts";
import { usageOf } from "../harness.ts";
import { isOperatorWrite, simulateMembers } from "../simulated-members.ts";
import { startWithVitals } from "../vitals.ts";
import { placeSettings, settingsIn } from "./placed-settings.ts";

const IDLE_MS = 4000;

/** The operator's usage once it has started and then done next to nothing for a while. */
async function whenIdle(operator: Daemon) {
  for (let before = usageOf(operator.pid); ;) {
    await sleep(IDLE_MS);
    const after = usageOf(operator.pid);
    const hasStarted = operator.log().includes('"started"');
    if (hasStarted && after.cpuSeconds - before.cpuSeconds < 0.1) return after;
    before = after;
  }
}

async function waitForAvailable(hub: ControlPlane, name: string, index: number, members: number) {
  const deadline = performance.now() + 20 * 60_000;
  // Slowly, since these objects are large and the server shares its cores with the operator.
  for (; performance.now() < deadline; await sleep(1000)) {
    const placement = await hub.client.get(ClusterResourcePlacement, name);
    const { observedResourceIndex, placementStatuses } = placement.status ?? {};
    const isAvailable =
      currentCondition(placement, `${placement.kind}Available`)?.status === "True";
    if (
      isAvailable &&
      observedResourceIndex === `${index}` &&
      placementStatuses?.length === members
    )
      return;
  }
  throw new Error(`the placement ${name} did not become available on ${members} members`);
}

/** Places everything on every simulated member, then restarts the operator. */
export async function measureScale(placements: number, members: number) {
  const bindings = placements * members;
  const names = Array.from({ length: placements }, (_, index) => `app-${index}`);
  await using hub = await startControlPlane();
  await installCrds(hub, "fleet");
  await using first = await startWithVitals(hub, "fleet");
  const empty = await whenIdle(first);
  await using _members = await simulateMembers(hub.client, { count: members });

  for (const name of names) await placeSettings(hub.client, name);
  for (const name of names) await waitForAvailable(hub, name, 0, members);
  const works = (await hub.client.list(Work, { metadataOnly: true })).items.length;
  if (works !== bindings) throw new Error(`there are ${works} Works for ${bindings} bindings`);
  const loaded = await whenIdle(first);
  const whilePlacing = await first.vitals();
  await first.stop();

  const writesBefore = await hub.writeCount(isOperatorWrite);
  await using second = await startWithVitals(hub, "fleet");
  const restarted = await whenIdle(second);
  const restartWrites = (await hub.writeCount(isOperatorWrite)) - writesBefore;
  // An operator that did nothing at all would write nothing too.
  await hub.client.patch(ConfigMap, settingsIn("app-0"), { data: { value: "second" } });
  await waitForAvailable(hub, "app-0", 1, members);

  const perBindingKb = ({ rssMb }: typeof empty) => ((rssMb - empty.rssMb) * 1024) / bindings;
  return {
    emptyMb: empty.rssMb,
    loadedKb: perBindingKb(loaded),
    restartedKb: perBindingKb(restarted),
    placingCpuSeconds: loaded.cpuSeconds - empty.cpuSeconds,
    restartCpuSeconds: restarted.cpuSeconds,
    restartWrites,
    vitals: [whilePlacing, await second.vitals()],
  };
}
