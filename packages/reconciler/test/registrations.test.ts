import { rbacFor } from "@keelson/runtime";
import { test } from "@keelson/testing/vitest";
import { CustomResourceDefinition, findCondition } from "@keelson/types";
import {
  ClusterRole,
  ClusterRoleBinding,
  Deployment,
  Role,
  RoleBinding,
  Service,
} from "@keelson/types/builtin";
import { expect } from "vitest";
import { CRDRegistration, workloadControllers } from "../src/index.ts";
import {
  containerOf,
  crdOf,
  envOf,
  Gadget,
  gadget,
  kindOf,
  versionOf,
  withService,
} from "./manifests.ts";
import {
  editWorkload,
  FINALIZER,
  register,
  runOperator,
  serve,
  startHook,
  waitForInstance,
  waitForReason,
  waitForWarning,
} from "./operator.ts";

const waitForRegistration = (cluster, type, reason, name = "gadget") =>
  waitForReason(cluster, CRDRegistration, name, type, reason);

test("deleting a registration stops its controller and leaves the children", async ({
  cluster,
}) => {
  await serve(cluster, {}, { a: 1 });
  await waitForRegistration(cluster, "Ready", "CONDITIONSOK");
  expect(await cluster.get(CRDRegistration, "gadget")).toMatchObject({
    metadata: { finalizers: [FINALIZER] },
    status: {
      observedGeneration: 1,
      conditions: [{ reason: "CRDEXIST" }, { reason: "CONTROLLERSTARTED" }, { type: "Ready" }],
    },
  });
  await cluster.waitFor(Deployment, "gadget-one");

  await cluster.delete(CRDRegistration, "gadget");
  await cluster.waitForGone(CRDRegistration, "gadget");
  await cluster.patch(Gadget, "one", { spec: { a: 2 } });
  await register(cluster, { name: "unrelated", kind: kindOf("Absent") });
  await waitForRegistration(cluster, "CRDExists", "CRDERROR", "unrelated");
  expect(envOf(await cluster.get(Deployment, "gadget-one"))).toEqual({ A: "1" });
});

test("fault 21: edits of the registration and the CRD take effect", async ({ cluster }) => {
  const kind = kindOf("Evolving");
  await runOperator(cluster);
  await register(cluster, { kind });
  await waitForRegistration(cluster, "CRDExists", "CRDERROR");
  await waitForWarning(cluster, "CRDERROR", "default");

  await cluster.install(crdOf(kind));
  await cluster.create(kind, { metadata: { name: "one" }, spec: {} });
  await cluster.waitFor(Deployment, "gadget-one");
  await editWorkload(cluster, { fromImage: { repo: "next" } });
  await cluster.waitFor(Deployment, "gadget-one", (seen) => containerOf(seen).image === "next");

  await cluster.install(
    crdOf(kind, { versions: [versionOf("v1"), versionOf("v2", { storage: false })] }),
  );
  await cluster.waitFor(Deployment, "gadget-one", ({ metadata }) =>
    metadata.ownerReferences[0].apiVersion.endsWith("/v2"),
  );

  await cluster.delete(CustomResourceDefinition, crdOf(kind).metadata.name);
  await waitForRegistration(cluster, "CRDExists", "CRDERROR");
  await waitForRegistration(cluster, "Ready", "CONDITIONSNOTOK");
});

test("fault 21: the hook's address follows its referent", async ({ cluster }) => {
  const { namespace } = cluster;
  const address = {
    ref: { apiVersion: "v1", kind: "Service", name: "hook", namespace },
    uri: "http://:8080/v1",
  };
  await runOperator(cluster, { controllerNamespace: "default" });
  await register(cluster, { hook: { version: "v1", address } });
  await waitForRegistration(cluster, "ControllerReady", "HOOKFAILED");

  await cluster.create(Service, { metadata: { name: "hook" }, spec: { ports: [{ port: 8080 }] } });
  await waitForRegistration(cluster, "ControllerReady", "CONTROLLERSTARTED");
  const { status } = await cluster.get(CRDRegistration, "gadget");
  expect(status.annotations.hookURL).toBe(`http://hook.${namespace}.svc.cluster.local:8080/v1`);
});

test("fault 22: unknown functions and cluster-scoped CRDs are reported", async ({ cluster }) => {
  const kind = kindOf("Global");
  await cluster.install(crdOf(kind, { scope: "Cluster" }));
  await runOperator(cluster);
  const toEnv = [{ path: "spec.a", valueFrom: { builtInFunc: { name: "guess" } } }];
  await register(cluster, { parameterConfiguration: { fromSpec: { toEnv } } });
  await register(cluster, { name: "global", kind });

  expect(await waitForRegistration(cluster, "ControllerReady", "CONTROLLERFAILED")).toMatchObject({
    status: "False",
    message: expect.stringContaining('toEnv[0].valueFrom.builtInFunc.name is "guess"'),
  });
  const { message } = await waitForRegistration(
    cluster,
    "ControllerReady",
    "CONTROLLERFAILED",
    "global",
  );
  expect(message).toContain("cluster-scoped");
});

test("fault 22: a second registration waits until the first is gone", async ({ cluster }) => {
  await serve(cluster);
  await waitForRegistration(cluster, "Ready", "CONDITIONSOK");
  await cluster.waitFor(Deployment, "gadget-one");
  await register(cluster, { name: "another" });
  const { message } = await waitForRegistration(
    cluster,
    "ControllerReady",
    "CONTROLLERFAILED",
    "another",
  );
  expect(message).toContain("already has the registration gadget");

  await cluster.delete(CRDRegistration, "gadget");
  await cluster.waitFor(Deployment, "another-one");
  await cluster.waitForGone(Deployment, "gadget-one");
});

test("fault 29: the derived rights and Scoby's roles suffice, without Secrets or patch", async ({
  cluster,
}) => {
  const { namespace } = cluster;
  const rights = rbacFor(
    workloadControllers({ namespaces: [namespace], controllerNamespace: namespace }),
    {
      leaseNamespace: namespace,
    },
  );
  expect(JSON.stringify(rights)).not.toMatch(/secrets|\*/);
  expect(JSON.stringify(rights)).toContain("leases");
  async function grant(role, binding, name, rules) {
    await cluster.create(role, { metadata: { name }, rules });
    await cluster.create(binding, {
      metadata: { name },
      roleRef: { apiGroup: role.group, kind: role.kind, name },
      subjects: [{ kind: "ServiceAccount", name: "operator", namespace }],
    });
  }
  await grant(ClusterRole, ClusterRoleBinding, namespace, rights.cluster);
  await grant(Role, RoleBinding, "operator", rights.namespaces[namespace]);
  const hook = await startHook(() => undefined);
  await runOperator(cluster, {
    client: await cluster.plane.clientFor({ name: "operator", namespace }),
  });
  await register(cluster, { ...withService(), hook: hook.spec("finalize") });
  const { message } = await waitForRegistration(cluster, "ControllerReady", "CONTROLLERFAILED");
  expect(message).toMatch(/missing permission to \w+ gadgets/);

  await grant(Role, RoleBinding, "gadgets", [
    {
      apiGroups: [Gadget.group],
      resources: ["gadgets"],
      verbs: ["get", "list", "watch", "update"],
    },
    { apiGroups: [Gadget.group], resources: ["gadgets/status"], verbs: ["update"] },
  ]);
  await cluster.waitFor(
    CRDRegistration,
    "gadget",
    (seen) => findCondition(seen, "Ready").status === "True",
  );
  await cluster.create(Gadget, gadget({}));
  await waitForInstance(cluster, "ServiceReady", "ServiceExist");
  await cluster.delete(Gadget, "one");
  await cluster.waitForGone(Gadget, "one");
  expect(hook.requests).not.toEqual([]);
});
