import { eventually, test } from "@keelson/testing/vitest";
import { findCondition } from "@keelson/types";
import { Deployment } from "@keelson/types/builtin";
import { expect } from "vitest";
import { CRDRegistration } from "../src/index.ts";
import { containerOf, Gadget, gadget, withService } from "./manifests.ts";
import {
  drain,
  FINALIZER,
  serve,
  setAvailable,
  startHook,
  waitForInstance,
  waitForWarning,
} from "./operator.ts";

const statusConfiguration = { conditionsFromHook: [{ type: "Hooked" }] };
const refuse = (response, body) =>
  response.writeHead(500).end(typeof body === "string" ? body : JSON.stringify(body));
const callsFor = (hook, name) =>
  hook.requests.filter(({ object }) => object.metadata.name === name);

function setHooked({ status }, value) {
  const update = { status: value, reason: "Said", lastTransitionTime: new Date().toISOString() };
  Object.assign(
    status.conditions.find(({ type }) => type === "Hooked"),
    update,
  );
}

test("a hook gets Scoby's request, and its children and status are taken", async ({ cluster }) => {
  const hook = await startHook(({ object, children }) => {
    containerOf(children.deployment).env.push({ name: "A_LAST", value: "hooked" });
    containerOf(children.deployment).resources = { requests: { cpu: "0.1" } };
    // As a hook in Go writes them.
    children.deployment.metadata.creationTimestamp = null;
    children.deployment.spec.template.metadata.creationTimestamp = null;
    children.deployment.spec.strategy = {};
    children.service.status = { loadBalancer: {} };
    setHooked(object, "True");
    object.status.annotations = { from: "hook" };
    return { object, children: { ...children, extra: {} } };
  });
  await serve(
    cluster,
    { ...withService(), statusConfiguration, hook: hook.spec("pre-reconcile") },
    { z: 1 },
  );
  await setAvailable(cluster);
  await waitForInstance(cluster, "Ready", "CONDITIONSOK");

  expect(hook.requests[0]).toMatchObject({
    method: "POST",
    headers: { "content-type": "application/json; charset=UTF-8" },
    formFactor: { name: "deployment" },
    phase: "pre-reconcile",
    object: { spec: { z: 1 } },
    children: {
      deployment: { kind: "Deployment", metadata: { ownerReferences: [{ name: "one" }] } },
      service: { kind: "Service" },
    },
  });
  expect(findCondition(hook.requests[0].object, "Hooked")).toMatchObject({
    status: "Unknown",
    reason: "UNKNOWN",
    message: "",
  });
  const deployment = await cluster.get(Deployment, "gadget-one");
  expect(containerOf(deployment).env.map(({ name }) => name)).toEqual(["Z", "A_LAST"]);
  expect((await cluster.get(Gadget, "one")).status.annotations).toEqual({ from: "hook" });

  const [writes, calls] = [cluster.controllerWrites(), hook.requests.length];
  await cluster.patch(Gadget, "one", { metadata: { labels: { poke: "1" } } });
  await eventually(() => hook.requests.length > calls);
  await cluster.create(Gadget, gadget({ z: 1 }, "probe"));
  await cluster.waitFor(Gadget, "probe", ({ status }) => status);
  expect(cluster.controllerWrites() - writes).toBe(3);
});

test("post-reconcile sees the live children, and has a say in Ready", async ({ cluster }) => {
  const hook = await startHook(({ object, children }) => {
    setHooked(object, findCondition(children.deployment, "Available") ? "True" : "False");
    return { object, children: { deployment: {} } };
  });
  await serve(cluster, { statusConfiguration, hook: hook.spec("post-reconcile") });
  await waitForInstance(cluster, "Ready", "CONDITIONSNOTOK");
  expect(hook.requests[0]).toMatchObject({
    phase: "post-reconcile",
    object: { status: { observedGeneration: 1 } },
    children: { deployment: { metadata: { uid: expect.any(String) } } },
  });
  await setAvailable(cluster);
  await waitForInstance(cluster, "Ready", "CONDITIONSOK");
});

test("fault 25: only status is taken from the reply's object", async ({ cluster }) => {
  const hook = await startHook(({ object }) => ({
    object: {
      ...object,
      metadata: { ...object.metadata, labels: { a: "b" } },
      spec: { a: "hook's" },
    },
  }));
  await serve(cluster, { hook: hook.spec("pre-reconcile", "finalize") }, { a: "mine" });
  const { spec, metadata } = await cluster.waitFor(Gadget, "one", ({ status }) => status);
  expect([spec, metadata.labels]).toEqual([{ a: "mine" }, undefined]);
});

test("faults 17 and 25: each bad reply is HookFailed, and nothing is applied", async ({
  cluster,
}) => {
  const changing =
    (edit) =>
    ({ children }) => (edit(children.deployment), { children });
  const cases = [
    ["metadata.name was changed", changing(({ metadata }) => (metadata.name = "other"))],
    [
      "metadata.namespace was changed",
      changing(({ metadata }) => (metadata.namespace = "default")),
    ],
    [
      "metadata.ownerReferences was changed",
      changing(({ metadata }) => (metadata.ownerReferences = [])),
    ],
    ["kind was changed", changing((child) => (child.kind = "DaemonSet"))],
    ["children.deployment is missing", () => ({ children: { other: {} } })],
    [
      "object.status.conditions.0.status",
      () => ({ object: { status: { conditions: [{ type: "A", status: true }] } } }),
    ],
    ["object.status.address.url", () => ({ object: { status: { address: { url: 1 } } } })],
    [
      "object.status.sinkUri must be of type string",
      () => ({ object: { status: { sinkUri: 1 } } }),
    ],
    [
      "nests more than 200",
      (_, response) => response.end(`{"a":${"[".repeat(1e4)}${"]".repeat(1e4)}}`),
    ],
    ["<=1000 items", () => ({ object: { status: { conditions: Array(1e6).fill(1) } } })],
    ["not a JSON object", (_, response) => response.end("{")],
    ["plain words (HTTP 500)", (_, response) => refuse(response, "plain words")],
    ["over 8 MiB", (_, response) => response.end(" ".repeat(9 * 2 ** 20))],
  ];
  const hook = await startHook((request, response) =>
    cases[request.object.spec.index][1](request, response),
  );
  await serve(cluster, { hook: hook.spec("pre-reconcile") }, { index: 0 });
  for (const [index, [message]] of cases.entries()) {
    await cluster.patch(Gadget, "one", { spec: { index } });
    const failed = await cluster.waitFor(Gadget, "one", (seen) =>
      findCondition(seen, "Ready").message.includes(message),
    );
    expect(findCondition(failed, "Ready")).toMatchObject({ status: "False", reason: "HookFailed" });
  }
  await waitForWarning(cluster, "HookFailed");
  expect((await cluster.list(Deployment, { namespace: cluster.namespace })).items).toEqual([]);
});

test("fault 26: a permanent error waits for a change, others are retried, continue goes on", async ({
  cluster,
}) => {
  const hook = await startHook(({ object }, response) =>
    refuse(response, { message: "no", ...object.spec }),
  );
  await serve(cluster, { hook: hook.spec("pre-reconcile") }, { permanent: true });
  await waitForInstance(cluster, "Ready", "HookFailed");
  await cluster.create(Gadget, gadget({}, "passing"));
  await eventually(() => callsFor(hook, "passing").length >= 5);
  expect(callsFor(hook, "one")).toHaveLength(1);

  await cluster.patch(Gadget, "one", { spec: { continue: true } });
  await cluster.waitFor(Deployment, "gadget-one");
});

test("fault 26: timeouts and broken connections are retried", async ({ cluster }) => {
  let answer = (response) => response;
  const hook = await startHook((_, response) => answer(response));
  await serve(cluster, { hook: { ...hook.spec("pre-reconcile"), timeout: "PT0.5S" } });
  expect((await waitForInstance(cluster, "Ready", "HookFailed")).message).toBe(
    "pre-reconcile hook: no reply within 0.5 s",
  );
  answer = (response) => response.destroy();
  await cluster.waitFor(
    Gadget,
    "one",
    (seen) => !findCondition(seen, "Ready").message.includes("no reply"),
  );
  answer = () => undefined;
  await cluster.waitFor(Deployment, "gadget-one");
});

test("fault 27: the finalizer comes first, and stays until the hook agrees", async ({
  cluster,
}) => {
  let agrees = false;
  const hook = await startHook(({ phase }, response) =>
    phase === "finalize" && !agrees ? refuse(response, "busy") : undefined,
  );
  await serve(cluster, { hook: hook.spec("pre-reconcile", "finalize") });
  await cluster.waitFor(Deployment, "gadget-one");
  expect(hook.requests[0].object.metadata.finalizers).toEqual([FINALIZER]);

  await cluster.delete(Gadget, "one");
  expect((await waitForInstance(cluster, "Ready", "HookFailed")).message).toContain(
    "finalize hook: busy",
  );
  expect(hook.requests.at(-1)).not.toHaveProperty("children");
  agrees = true;
  await cluster.waitForGone(Gadget, "one");
});

test.for([
  [
    "capability",
    (cluster) => cluster.patch(CRDRegistration, "gadget", { spec: { hook: { capabilities: [] } } }),
  ],
  ["registration", (cluster) => cluster.delete(CRDRegistration, "gadget")],
  [
    "tie to this CRD",
    (cluster) => cluster.patch(CRDRegistration, "gadget", { spec: { crd: "others.example.com" } }),
  ],
])("fault 27: the finalizer is released once the %s is gone", async ([, remove], { cluster }) => {
  const hook = await startHook((_, response) => refuse(response, "never"));
  await serve(cluster, { hook: hook.spec("finalize") });
  await cluster.create(Gadget, gadget({}, "leaving"));
  for (const name of ["one", "leaving"])
    await cluster.waitFor(Gadget, name, ({ metadata }) => metadata.finalizers);
  await cluster.delete(Gadget, "leaving");

  await remove(cluster);
  await cluster.waitForGone(Gadget, "leaving");
  await cluster.waitFor(Gadget, "one", ({ metadata }) => !metadata.finalizers);
});

test("no hook is called under skip, nor on deletion", async ({ cluster }) => {
  const hook = await startHook(() => undefined);
  await serve(cluster, { hook: hook.spec("pre-reconcile", "post-reconcile", "finalize") });
  const annotations = { "keelson.dev/reconcile-policy": "skip" };
  await cluster.create(Gadget, { metadata: { name: "held", annotations } });
  const held = await cluster.waitFor(Gadget, "held", ({ status }) => status);
  expect(findCondition(held, "ReconcilePolicy").message).toContain("pre-reconcile hook");
  expect(findCondition(held, "Ready").reason).toBe("ChangesHeldBack");

  await cluster.delete(Gadget, "held");
  await cluster.waitForGone(Gadget, "held");
  await drain(cluster);
  expect(callsFor(hook, "held")).toEqual([]);
});

test("a password in a hook's address is refused, and not repeated", async ({ cluster }) => {
  const hook = await startHook(() => undefined);
  const spec = hook.spec("pre-reconcile");
  await serve(cluster, { hook: spec });
  const uri = spec.address.uri.replace("//", "//me:hunter2@");
  await cluster.patch(CRDRegistration, "gadget", { spec: { hook: { address: { uri } } } });
  const { status } = await cluster.waitFor(
    CRDRegistration,
    "gadget",
    (seen) => findCondition(seen, "ControllerReady").reason === "HOOKFAILED",
  );
  expect(JSON.stringify(status)).not.toContain("hunter2");
});
