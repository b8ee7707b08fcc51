// The commands that work on a fleet: many simulated members, and many objects on a real one.
import { judgeEviction } from "@keelson/placement";
import * as rollout from "@keelson/rollout";
import { mapConcurrently } from "@keelson/runtime";
import { eventually, startControlPlane, type ControlPlane } from "@keelson/testing";
import { ConfigMap } from "@keelson/types/builtin";
import { ClusterResourceBinding, ClusterResourcePlacement } from "@keelson/types/fleet";
import { startDashboard } from "../../e2e/browser.ts";
import { installCrds, keelson, startDaemon, startOperator } from "../../e2e/keelson.ts";
import { placeSettings, settingsIn } from "../fleet/placed-settings.ts";
import { table } from "../growth.ts";
import { startSimulatedFleet } from "../rollout/simulated-fleet.ts";
import { countOf, scratchFolder, settings, times } from "./inputs.ts";

const SHOP = { name: "shop" };

function commandsOn(hub: ControlPlane) {
  const command = (...args: string[]) => keelson(...args, "--kubeconfig", hub.kubeconfig);
  const steer = (verb: string, ...flags: string[]) => command("rollout", verb, "shop", ...flags);
  return { hub, client: hub.client, command, steer };
}

const manyMembers = table({
  of: "simulated members",
  sizes: [20, 400],
  inOrder: true,
  async input(count, stack) {
    const { hub } = stack.use(await startSimulatedFleet({ count }));
    await placeSettings(hub.client, "shop");
    await rollout.followRollout(hub.client, SHOP);
    const edit = { ...settings(0, "second"), metadata: settingsIn("shop") };
    return {
      ...commandsOn(hub),
      file: await (await scratchFolder(stack)).save("edit", [edit]),
      objects: await rollout.readRollout(hub.client, SHOP),
      placement: await hub.client.get(ClusterResourcePlacement, "shop"),
      bindings: (await hub.client.list(ClusterResourceBinding)).items,
    };
  },
  rows: {
    "rollout: rolloutReport": ({ objects }) =>
      rollout.rolloutReport(objects, SHOP)?.clusters.length ?? 0,
    "placement: judgeEviction": ({ placement, bindings }) =>
      judgeEviction({ clusterName: "sim-0003", placement, bindings, offline: new Set() })
        .outcome === "allowed",
    "keelson rollout status --no-watch": async ({ steer }) =>
      countOf(/"Ready"/, await steer("status", "--no-watch", "-o", "json")),
    "keelson rollout plan -f": async ({ steer, file }) =>
      (await steer("plan", "-f", file)).includes("second"),
    "keelson rollout pause": async ({ steer }) => (await steer("pause")).includes("is paused"),
    "keelson rollout resume": async ({ steer }) => (await steer("resume")).includes("is resumed"),
    "keelson rollout status, through a rollout": {
      before: ({ command, file }) => command("apply", "-f", file),
      run: async ({ steer }) => (await steer("status")).includes("revision 1 is ready"),
    },
    "keelson rollout history": async ({ steer }) => /^1\b.*\n0\b/m.test(await steer("history")),
    async "keelson dashboard, until it has a report"({ hub }) {
      await using server = await startDashboard(hub.kubeconfig);
      return await eventually(async () => (await fetch(`${server.url}api/placement?key=shop`)).ok);
    },
    "keelson rollout undo": async ({ steer }) => (await steer("undo")).includes("to revision 0"),
    "keelson rollout approve": {
      async before({ client, hub }) {
        await rollout.followRollout(client, SHOP);
        await client.patch(ClusterResourcePlacement, SHOP, {
          spec: { strategy: { type: "External" } },
        });
        const stage = { name: "all", labelSelector: {}, maxConcurrency: "100%" };
        await client.create(rollout.ClusterStagedUpdateStrategy, {
          metadata: SHOP,
          spec: { stages: [{ ...stage, beforeStageTasks: [{ type: "Approval" }] }] },
        });
        await client.create(rollout.ClusterStagedUpdateRun, {
          metadata: SHOP,
          spec: { placementName: "shop", stagedRolloutStrategyName: "shop", state: "Run" },
        });
        await hub.waitFor(rollout.ClusterStagedUpdateRun, SHOP, (run) =>
          JSON.stringify(run.status).includes("ApprovalRequestCreated"),
        );
      },
      run: async ({ steer }) => (await steer("approve")).includes("is approved"),
    },
    "keelson join --pull": {
      before: ({ client }) => rollout.followRollout(client, SHOP),
      run: async ({ command }) => (await command("join", "new", "--pull")).includes("Deployment"),
    },
    "keelson leave": async ({ command }) => (await command("leave", "sim-0001")).includes("left"),
  },
});

const manyPlacedObjects = table({
  of: "placed objects",
  sizes: [60, 1200],
  inOrder: true,
  async input(size, stack) {
    const start = async () => stack.use(await startControlPlane());
    const [hub, member] = await Promise.all([start(), start()]);
    await installCrds(hub, "fleet");
    stack.use(startOperator(hub, "fleet"));
    await placeSettings(hub.client, "shop");
    await mapConcurrently(times(size, settings), (item) => hub.client.create(ConfigMap, item));
    const edits = times(size, (index) => settings(index, "second"));
    const { command, ...rest } = commandsOn(hub);
    return {
      ...rest,
      command,
      member,
      file: await (await scratchFolder(stack)).save("edits", edits),
      enrol: (...args: string[]) => command(...args, "--member-kubeconfig", member.kubeconfig),
      startAgent: () => stack.use(startDaemon("agent", "--kubeconfig", member.kubeconfig)),
      async delivered(this: void, value: string) {
        await rollout.followRollout(hub.client, SHOP);
        const { items } = await member.client.list(ConfigMap, { labelSelector: "tier" });
        return items.filter(({ data }) => data?.value === value).length;
      },
    };
  },
  rows: {
    "keelson join --pull": async ({ enrol }) =>
      (await enrol("join", "pulling", "--pull")).includes("registered"),
    "keelson agent, until all is placed"({ startAgent, delivered }) {
      startAgent();
      return delivered("first");
    },
    "keelson rollout status": async ({ steer }) => (await steer("status")).includes("is ready"),
    "keelson rollout plan -f": async ({ steer, file }) =>
      countOf(/"second"/, await steer("plan", "-f", file)),
    "keelson agent, an edit of all": {
      before: ({ command, file }) => command("apply", "-f", file),
      run: ({ delivered }) => delivered("second"),
    },
    "keelson leave": async ({ enrol }) => (await enrol("leave", "pulling")).includes("left"),
    "keelson join": async ({ enrol }) => (await enrol("join", "pushed")).includes("registered"),
    "keelson run, until all is pushed": ({ delivered }) => delivered("second"),
  },
});

export const fleetTables = [manyMembers, manyPlacedObjects];
