import { setTimeout as sleep } from "node:timers/promises";
import { startControlPlane, type ControlPlane } from "@keelson/testing";
import { fieldAt } from "@keelson/types";
import { Work } from "@keelson/types/fleet";
import { installCrds, startOperator } from "../../e2e/keelson.ts";
import { isOperatorWrite, simulateMembers } from "../simulated-members.ts";

const QUIET_MS = 1500;

/** A hub with the built operator, and members that exist only at its Work API. */
export async function startSimulatedFleet(options: Parameters<typeof simulateMembers>[1]) {
  await using started = new AsyncDisposableStack();
  const hub = started.use(await startControlPlane());
  await installCrds(hub, "fleet");
  const operator = started.use(startOperator(hub, "fleet"));
  started.use(await simulateMembers(hub.client, options));
  const running = started.move();
  return { hub, operator, [Symbol.asyncDispose]: () => running.disposeAsync() };
}

/** Waits until the operator has stopped writing, so that late writes are counted too. */
export async function settle(hub: ControlPlane): Promise<void> {
  for (let before = -1, after = 0; before !== after;) {
    await sleep(QUIET_MS);
    [before, after] = [after, await hub.writeCount(isOperatorWrite)];
  }
}

/** Throws unless the Work of each of `count` members holds this value. */
export async function checkDelivered(hub: ControlPlane, count: number, value: string) {
  const { items } = await hub.client.list(Work);
  const delivered = items.filter(({ spec }) =>
    spec.workload?.manifests?.some((item) => fieldAt(item, ["data", "value"]) === value),
  ).length;
  if (delivered !== count) throw new Error(`"${value}" reached ${delivered} of ${count} members`);
}
