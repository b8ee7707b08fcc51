// The commands and libraries that work on one real control plane.
import { createApplier } from "@keelson/apply";
import type { Client } from "@keelson/client";
import { diffWorkloads } from "@keelson/reconciler";
import { listedHub, selectResources } from "@keelson/revisions";
import { controller, createManager, mapConcurrently } from "@keelson/runtime";
import { admissionConfigurations, mutating, webhookServer } from "@keelson/runtime/webhooks";
import { eventually, startControlPlane, startFaultProxy } from "@keelson/testing";
import type { CustomResourceDefinition } from "@keelson/types";
import {
  ConfigMap,
  Deployment,
  MutatingWebhookConfiguration,
  Namespace,
} from "@keelson/types/builtin";
import { ClusterResourcePlacement } from "@keelson/types/fleet";
import { keelson, startOperator } from "../../e2e/keelson.ts";
import { table } from "../growth.ts";
import {
  countOf,
  differences,
  example,
  scratchFolder,
  settings,
  times,
  WebApp,
  webApp,
} from "./inputs.ts";

const IN_SHOP = { namespace: "shop" };

const placement = ClusterResourcePlacement.schema.parse({
  apiVersion: ClusterResourcePlacement.apiVersion,
  kind: ClusterResourcePlacement.kind,
  metadata: { name: "shop" },
  spec: { resourceSelectors: [{ group: "", version: "v1", kind: "Namespace", name: "shop" }] },
});

async function isMutated(client: Client): Promise<boolean> {
  return (await client.create(ConfigMap, settings(-1), { dryRun: true })).immutable === true;
}

const manyObjects = table({
  of: "objects on a cluster",
  sizes: [50, 1000],
  inOrder: true,
  async input(size, stack) {
    const plane = stack.use(await startControlPlane());
    const { client } = plane;
    await client.create(Namespace, { metadata: { name: "shop" } });
    await plane.install(...(await example<[CustomResourceDefinition]>("webapp-crd")));
    const { save } = await scratchFolder(stack);
    const withValue = (value: string) => times(size, (index) => settings(index, value));
    const registration = await example("webapp-registration");
    return {
      stack,
      plane,
      client,
      proxy: stack.use(await startFaultProxy(plane)),
      first: await save("first", withValue("first")),
      second: await save("second", withValue("second")),
      apps: await save("apps", [...registration, ...times(size, webApp)]),
      command: (...args: string[]) => differences(...args, "--kubeconfig", plane.kubeconfig),
      each: async (act: (object: ReturnType<typeof settings>) => Promise<unknown>) =>
        (await mapConcurrently(withValue("third"), act)).filter(Boolean).length,
    };
  },
  rows: {
    "keelson apply, new": async ({ command, first }) =>
      countOf(/created$/, await command("apply", "-f", first)),
    "keelson apply, unchanged": async ({ command, first }) =>
      countOf(/unchanged$/, await command("apply", "-f", first)),
    "keelson diff": async ({ command, second }) =>
      countOf(/"second"/, await command("diff", "-f", second)),
    "keelson apply, changed": async ({ command, second }) =>
      countOf(/configured$/, await command("apply", "-f", second)),
    "keelson apply --server-side": async ({ command, first }) =>
      countOf(/^configmap/, await command("apply", "--server-side", "-f", first)),
    "apply: createApplier"({ client, each }) {
      const applier = createApplier(client);
      return each(async (item) => (await applier.apply(ConfigMap, item)).outcome === "configured");
    },
    "client: list": async ({ client }) => (await client.list(ConfigMap, IN_SHOP)).items.length,
    async "client: watch"({ client }, size) {
      let seen = 0;
      for await (const _ of client.watch(ConfigMap, IN_SHOP)) if (++seen === size) break;
      return seen;
    },
    "client: get": ({ client, each }) => each(({ metadata }) => client.get(ConfigMap, metadata)),
    "testing: get through the fault proxy": ({ proxy, each }) =>
      each(({ metadata }) => proxy.client.get(ConfigMap, metadata)),
    async "runtime: start and reconcile"({ client }, size) {
      const seen = new Set<string>();
      await using _manager = await controller("counter")
        .for(ConfigMap)
        .reconcile(({ metadata }) => void seen.add(metadata.name))
        .start({ client, ...IN_SHOP });
      return await eventually(() => seen.size === size);
    },
    "revisions: selectResources": async ({ client }) =>
      (await selectResources(listedHub(client), placement, { operatorNamespace: "own" })).length -
      1,
    "client: delete": ({ client, each }) =>
      each(({ metadata }) => client.delete(ConfigMap, metadata)),
    "client: create": ({ client, each }) => each((item) => client.create(ConfigMap, item)),
    "runtime: creates through a webhook": {
      async before({ plane, client, stack }) {
        const webhooks = [mutating(ConfigMap, ({ object }) => ({ ...object, immutable: true }))];
        const certificate = await plane.authority.issue();
        const server = webhookServer({ webhooks, certificate, host: "127.0.0.1", port: 0 });
        await stack.use(createManager({ client, services: [server] })).start();
        const address = { url: `https://127.0.0.1:${server.port}`, ca: plane.authority.cert };
        const configurations = admissionConfigurations("sealer", webhooks, address);
        await client.create(MutatingWebhookConfiguration, configurations.mutating);
        await eventually(() => isMutated(client));
      },
      run: ({ client, each }) => each(() => isMutated(client)),
    },

    "keelson install": async ({ command }) =>
      (await command("install")).includes("deployment.apps/keelson created"),
    "keelson install, again": async ({ command }) =>
      (await command("install")).includes("deployment.apps/keelson unchanged"),
    "keelson render --diff": async ({ command, apps }) =>
      countOf(/^WebApp /, await command("render", "--diff", "-f", apps)),
    "keelson run, until all have children": {
      before: ({ plane, apps }) => keelson("apply", "-f", apps, "--kubeconfig", plane.kubeconfig),
      async run({ plane, client }, size) {
        await using _operator = startOperator(plane, "workloads");
        const pending = new Set(times(size, (index) => webApp(index).metadata.name));
        for await (const { object } of client.watch(WebApp)) {
          if (object.status) pending.delete(object.metadata.name);
          if (pending.size === 0) break;
        }
        const children = { namespace: "default", metadataOnly: true };
        return (await client.list(Deployment, children)).items.length;
      },
    },
    "reconciler: diffWorkloads": async ({ client }) =>
      (await diffWorkloads(client, [])).workloads.length,
    "keelson uninstall": async ({ command }) =>
      (await command("uninstall", "--delete-crds")).includes("is uninstalled"),
  },
});

export const clusterTables = [manyObjects];
