import { createLogger, createManager } from "@keelson/runtime";
import { test as base, type TestCluster } from "@keelson/testing/vitest";
import { currentCondition, resource } from "@keelson/types";
import { ConfigMap, Namespace } from "@keelson/types/builtin";
import { AppliedWork, InternalMemberCluster, memberNamespace, Work } from "@keelson/types/fleet";
import { HealthCheck, healthCheckControllers, memberControllers } from "../src/index.ts";

/** One real API server stands for both the hub and the member. The test writes the Works. */
async function startMember(cluster: TestCluster) {
  const name = cluster.namespace;
  const namespace = memberNamespace(name);
  await cluster.install(Work, AppliedWork, InternalMemberCluster, HealthCheck);
  await cluster.create(Namespace, { metadata: { name: namespace } });
  await cluster.create(InternalMemberCluster, {
    metadata: { name, namespace },
    spec: { state: "Join", heartbeatPeriodSeconds: 600 },
  });
  const ref = (work: string) => ({ name: `${name}-${work}`, namespace });

  let writes = 0;
  const client = cluster.plane.client.with({
    beforeWrite: () => writes++,
    // Heartbeats are left out: one in the same second as the last changes nothing, and is not sent.
    afterWrite: ({ resource }) => (writes -= Number(resource.kind === InternalMemberCluster.kind)),
  });
  async function start() {
    const manager = createManager({ client, log: createLogger(process.env.LOG_LEVEL ?? "silent") });
    await manager.start();
    const controllers = [...memberControllers(name, manager.cluster), ...healthCheckControllers()];
    await Promise.all(controllers.map((item) => manager.add(item).ready));
    return manager;
  }
  let manager = await start();

  const member = {
    name,
    namespace,
    ref,
    writes: () => writes,
    stop: () => manager.stop(),
    async start() {
      manager = await start();
    },
    configMap: (configMap, data = { color: "blue" }, metadata = {}) => ({
      apiVersion: "v1",
      kind: "ConfigMap",
      metadata: { name: configMap, namespace: cluster.namespace, ...metadata },
      data,
    }),
    /** Creates or updates a Work, as the hub would. */
    send: (work, manifests, { applyStrategy, ...metadata } = {}) =>
      cluster.apply(
        Work,
        {
          metadata: { ...ref(work), ...metadata },
          spec: { workload: { manifests }, applyStrategy },
        },
        { force: true },
      ),
    /** Waits for a condition of the Work's current generation to have this reason. */
    until: (work, type, reason) =>
      cluster.waitFor(Work, ref(work), (live) => currentCondition(live, type)?.reason === reason),
    /** Waits for a manifest of the Work's current generation to have a condition with this reason. */
    async untilManifest(work, reason, ordinal = 0) {
      const live = await cluster.waitFor(Work, ref(work), ({ metadata, status }) =>
        status.manifestConditions[ordinal].conditions.some(
          (item) => item.reason === reason && item.observedGeneration === metadata.generation,
        ),
      );
      return live.status.manifestConditions[ordinal];
    },
    async place(work, manifests, options) {
      await member.send(work, manifests, options);
      return member.until(work, "Applied", "AllManifestsApplied");
    },
    async withdraw(work) {
      await cluster.delete(Work, ref(work));
      await cluster.waitForGone(Work, ref(work));
    },
    read: (configMap) => cluster.find(ConfigMap, configMap),
    edit: (configMap, patch) =>
      cluster.patch(ConfigMap, configMap, patch, { fieldManager: "human" }),
  };
  return member;
}

export const test = base.extend({
  member: async ({ cluster }, use) => {
    const member = await startMember(cluster);
    await use(member);
    await member.stop();
  },
});

export const policy = (value) => ({ annotations: { "keelson.dev/reconcile-policy": value } });

/** A kind of the test's own, served as v1 and v2, and its CRD. */
export function widgetKind(cluster: TestCluster, version = {}) {
  const group = `${cluster.namespace}.example.com`;
  const schema = {
    openAPIV3Schema: { type: "object", "x-kubernetes-preserve-unknown-fields": true },
  };
  const crd = {
    apiVersion: "apiextensions.k8s.io/v1",
    kind: "CustomResourceDefinition",
    metadata: { name: `widgets.${group}` },
    spec: {
      group,
      scope: "Namespaced",
      names: { kind: "Widget", plural: "widgets" },
      versions: ["v1", "v2"].map((name) => ({
        name,
        served: true,
        storage: name === "v1",
        schema,
        ...version,
      })),
    },
  };
  const widget = (spec, name = "v1") => ({
    apiVersion: `${group}/${name}`,
    kind: "Widget",
    metadata: { name: "widget", namespace: cluster.namespace },
    spec,
  });
  return { crd, widget, Widget: resource({ apiVersion: `${group}/v1`, kind: "Widget" }) };
}

export const deployment = (namespace, image) => ({
  apiVersion: "apps/v1",
  kind: "Deployment",
  metadata: { name: "web", namespace },
  spec: {
    selector: { matchLabels: { app: "web" } },
    template: {
      metadata: { labels: { app: "web" } },
      spec: { containers: [{ name: "web", image, resources: { requests: { cpu: 0.5 } } }] },
    },
  },
});
