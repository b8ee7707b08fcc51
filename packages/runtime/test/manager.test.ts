import { connectWith } from "@keelson/client";
import { eventually } from "@keelson/testing";
import { test } from "@keelson/testing/vitest";
import { CustomResourceDefinition } from "@keelson/types";
import {
  ClusterRole,
  ClusterRoleBinding,
  ConfigMap,
  Role,
  RoleBinding,
  Secret,
} from "@keelson/types/builtin";
import { defineResource, z } from "@keelson/types/schema";
import { beforeEach, expect } from "vitest";
import { controller, KindNotServedError, rbacFor } from "../src/index.ts";
import { startManager, Widget, widget } from "./support.ts";

beforeEach(({ cluster }) => cluster.install(Widget));

const marking = controller("marking")
  .for(Widget)
  .reconcile((_, { status }) => status.ready());
const hasStatus = (object) => object.status !== undefined;

test("a controller waits for its CRD, pauses when it goes and resumes when it returns", async ({
  cluster,
}) => {
  const Visitor = defineResource({
    group: "runtime.example.com",
    version: "v1",
    kind: "Visitor",
    status: z.object({ greeted: z.boolean() }),
  });
  const greeter = controller("greeter")
    .for(Visitor)
    .reconcile((_, { status }) => status.set({ greeted: true }));
  await using manager = await startManager(cluster.client, [greeter]);
  const observer = manager.add(
    controller("observer")
      .for(Visitor)
      .reconcile(() => {}),
  );
  for (const name of ["first", "second"]) {
    await eventually(() => expect(observer.problem).toBeInstanceOf(KindNotServedError));
    await cluster.install(Visitor);
    await cluster.create(Visitor, { metadata: { name } });
    await cluster.waitFor(Visitor, name, hasStatus);
    await cluster.delete(CustomResourceDefinition, Visitor.crd().metadata);
    await cluster.waitForGone(CustomResourceDefinition, Visitor.crd().metadata.name);
  }
});

test("the derived RBAC is enough, and a missing right is named instead of waited for", async ({
  cluster,
}) => {
  const { namespace } = cluster;
  const full = controller("full")
    .for(Widget, { namespace })
    .owns(ConfigMap, { namespace })
    .may(Secret, ["create"], { namespace })
    .governed()
    .finalize("example.com/clean", () => {})
    .reconcile(async (_, { apply, client, events, status }) => {
      await apply(ConfigMap, { metadata: { name: "child" } });
      await client.create(Secret, { metadata: { generateName: "made-" } });
      events.normal("Made", "all done");
      status.ready();
    });
  const client = await cluster.plane.clientFor({ name: "operator", namespace });
  await expect(startManager(client, [marking])).rejects.toThrow(
    /missing permission to (list|watch) widgets.runtime.example.com across the cluster/,
  );

  const rbac = rbacFor([full], { leaseNamespace: namespace });
  const metadata = { name: namespace };
  const binding = (kind) => ({
    metadata,
    roleRef: { apiGroup: "rbac.authorization.k8s.io", kind, name: namespace },
    subjects: [{ kind: "ServiceAccount", name: "operator", namespace }],
  });
  await cluster.create(ClusterRole, { metadata, rules: rbac.cluster });
  await cluster.create(Role, { metadata, rules: rbac.namespaces[namespace] });
  await cluster.create(ClusterRoleBinding, binding("ClusterRole"));
  await cluster.create(RoleBinding, binding("Role"));
  await using _ = await eventually(() =>
    startManager(client, [full], { leaderElection: { name: "full" } }),
  );
  await cluster.create(Widget, widget("a"));
  await cluster.waitFor(Widget, "a", hasStatus);
  await cluster.delete(Widget, "a");
  await cluster.waitForGone(Widget, "a");
  await expect(client.list(Secret, { namespace })).rejects.toThrow("forbidden");
});

test("controllers and clusters come and go at run time", async ({ cluster }) => {
  const { namespace } = cluster;
  await using manager = await startManager(cluster.client, []);
  const member = manager.addCluster("member", connectWith(cluster.plane.connection));
  const stopped = [];
  const remote = controller("remote")
    .for(Widget, { namespace })
    .onStop(() => void stopped.push("remote"));
  manager.add(
    remote.reconcile((_, context) => context.status.set({ seen: context.cluster.name })),
    { cluster: member },
  );
  await cluster.create(Widget, widget("a"));
  await cluster.waitFor(Widget, "a", (object) => object.status?.seen === "member");

  await manager.removeCluster("member");
  expect(stopped).toEqual(["remote"]);
  expect(manager.getCluster("member")).toBeUndefined();
  await expect(member.client.get(Widget, { name: "a", namespace })).rejects.toThrow("closed");
});

test("stopping lets a reconcile finish, and then stops services", async ({ cluster }) => {
  const steps = [];
  const gate = Promise.withResolvers();
  const service = {
    start: async () => void steps.push("service up"),
    stop: async () => void steps.push("service down"),
  };
  const slow = controller("slow")
    .for(Widget)
    .reconcile(async (_, { status }) => {
      steps.push("running");
      await gate.promise;
      status.ready();
      steps.push("finished");
    });
  await cluster.create(Widget, widget("a"));
  const manager = await startManager(cluster.client, [slow], {
    namespace: cluster.namespace,
    services: [service],
  });
  await eventually(() => expect(steps).toContain("running"));
  const stopping = manager.stop();
  gate.resolve();
  await stopping;
  expect(steps).toEqual(["service up", "running", "finished", "service down"]);
  expect(hasStatus(await cluster.get(Widget, "a"))).toBe(true);
});

test("serves probes, and metrics under controller-runtime's names", async ({ cluster }) => {
  await using manager = await startManager(cluster.client, [marking], {
    namespace: cluster.namespace,
    metricsAddress: "127.0.0.1:0",
    probeAddress: "127.0.0.1:0",
    leaderElection: { name: "probed" },
    readyChecks: { database: () => Promise.reject(new Error("no connection")) },
  });
  const probe = async (path) => {
    const response = await fetch(manager.endpoints.probes + path);
    return `${response.status} ${await response.text()}`;
  };
  expect(await probe("/healthz")).toBe("200 ok");
  expect(await probe("/readyz")).toMatch(
    /^500 \[\+\]caches ok\n\[-\]database failed: no connection/,
  );
  expect(await probe("/readyz?exclude=database&verbose")).toBe(
    "200 [+]caches ok\nreadyz check passed\n",
  );
  expect(await probe("/readyz/caches")).toBe("200 ok");
  expect(await probe("/readyz/other")).toMatch(/^404/);

  await cluster.create(Widget, widget("a"));
  await eventually(async () => {
    const lines = (await (await fetch(`${manager.endpoints.metrics}/metrics`)).text()).split("\n");
    expect(lines).toEqual(
      expect.arrayContaining([
        'controller_runtime_reconcile_total{controller="marking",result="success"} 1',
        'controller_runtime_reconcile_errors_total{controller="marking"} 0',
        'controller_runtime_max_concurrent_reconciles{controller="marking"} 8',
        'workqueue_depth{name="marking",controller="marking",priority="0"} 0',
        'leader_election_master_status{name="probed"} 1',
        expect.stringMatching(/^rest_client_requests_total\{code="200",method="PUT".* 1$/),
      ]),
    );
  });
});

test("an address that is taken is named, with what it was for", async ({ cluster }) => {
  await using first = await startManager(cluster.client, [], { metricsAddress: "127.0.0.1:0" });
  const { host } = new URL(first.endpoints.metrics);
  await expect(startManager(cluster.client, [], { probeAddress: host })).rejects.toThrow(
    `cannot serve probes on ${host}: listen EADDRINUSE`,
  );
});
