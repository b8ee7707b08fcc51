import { followRollout } from "@keelson/rollout";
import type { ControlPlane } from "@keelson/testing";
import { currentCondition } from "@keelson/types";
import { ConfigMap } from "@keelson/types/builtin";
import { ClusterResourceBinding } from "@keelson/types/fleet";
import { placeSettings, settingsIn } from "../fleet/placed-settings.ts";
import { alternate, usageOf } from "../harness.ts";
import { isOperatorWrite } from "../simulated-members.ts";
import { bareRollout, type Writes } from "./bare.ts";
import { checkDelivered, settle, startSimulatedFleet } from "./simulated-fleet.ts";

const NAME = "app";

async function writesSoFar(hub: ControlPlane): Promise<Writes> {
  const writes = new Map<string, number>();
  for (const request of await hub.requestCounts()) {
    if (!isOperatorWrite(request) || ["GET", "LIST", "WATCH"].includes(request.verb)) continue;
    const key = [request.resource, request.subresource].filter(Boolean).join("/");
    writes.set(key, (writes.get(key) ?? 0) + request.count);
  }
  return writes;
}

/** Edits the hub, and resolves to the seconds until every binding is available on that edit. */
async function timeEdit({ client }: ControlPlane, index: number): Promise<number> {
  const { items, resourceVersion: from } = await client.list(ClusterResourceBinding, {
    metadataOnly: true,
  });
  const waiting = new Set(items.map(({ metadata }) => metadata.name));
  const start = performance.now();
  await client.patch(ConfigMap, settingsIn(NAME), { data: { value: `${index}` } });
  const signal = AbortSignal.timeout(30 * 60_000);
  // A large rollout outlasts a watch.
  for (let resourceVersion = from; ;) {
    for await (const { object } of client.watch(ClusterResourceBinding, {
      resourceVersion,
      signal,
    })) {
      resourceVersion = object.metadata.resourceVersion ?? resourceVersion;
      const isDone =
        object.spec?.resourceSnapshotName === `${NAME}-${index}-snapshot` &&
        currentCondition(object, "Available")?.status === "True";
      if (isDone) waiting.delete(object.metadata.name);
      if (waiting.size === 0) return (performance.now() - start) / 1000;
    }
  }
}

/** Rolls edits over simulated members with default settings, in turn with the bare client. */
export async function measureRolling(count: number, rounds: number) {
  await using fleet = await startSimulatedFleet({ count });
  const { hub, operator } = fleet;
  const pid = operator.pid as number;
  await placeSettings(hub.client, NAME);
  await followRollout(hub.client, { name: NAME });
  let index = 0;
  let writes: Writes = new Map();

  return await alternate(rounds, {
    async keelson() {
      await settle(hub);
      const before = await writesSoFar(hub);
      const cpuBefore = usageOf(pid).cpuSeconds;
      const seconds = await timeEdit(hub, ++index);
      await settle(hub);
      const after = [...(await writesSoFar(hub))];
      writes = new Map(after.map(([key, total]) => [key, total - (before.get(key) ?? 0)]));
      await checkDelivered(hub, count, `${index}`);
      // Less the edit itself.
      const total = writes.values().reduce((sum, n) => sum + n) - 1;
      return { seconds, writes: total / count, cpu: usageOf(pid).cpuSeconds - cpuBefore };
    },
    async bare() {
      // The operator would answer these writes with its own.
      process.kill(pid, "SIGSTOP");
      try {
        return { seconds: await bareRollout(hub.connection, writes), writes: 0, cpu: 0 };
      } finally {
        process.kill(pid, "SIGCONT");
      }
    },
  });
}
