import { once } from "node:events";
import { createServer } from "node:http";
import { json } from "node:stream/consumers";
import { createLogger } from "@keelson/runtime";
import { findCondition, resource } from "@keelson/types";
import { Deployment, Event } from "@keelson/types/builtin";
import { eventually } from "@keelson/testing";
import { onTestFinished } from "vitest";
import { CRDRegistration, workloadControllers } from "../src/index.ts";
import { anything, crdOf, Gadget, registrationOf, versionOf } from "./manifests.ts";

export const FINALIZER = "scoby.triggermesh.io/finalizer";

/** Simulated: Knative's kind with no schema and none of its controllers. */
export const KnativeService = resource({ apiVersion: "serving.knative.dev/v1", kind: "Service" });
export const knativeCrd = crdOf(KnativeService, {
  versions: [versionOf("v1", { status: anything })],
});

export async function runOperator(cluster, { client, defaultPolicy, ...options } = {}) {
  await cluster.install(CRDRegistration, crdOf(Gadget));
  const { namespace } = cluster;
  const [registrations] = workloadControllers({
    namespaces: [namespace],
    controllerNamespace: namespace,
    clusterDomain: "cluster.local",
    ...options,
  });
  const log = createLogger("silent");
  return cluster.run({
    start: (given) => registrations.start({ client: client ?? given.client, log, defaultPolicy }),
  });
}

/** Creates a registration, which is cluster-scoped and so must not outlive the test. */
export async function register(cluster, options) {
  const { client } = cluster.plane;
  const { metadata } = await client.create(CRDRegistration, registrationOf(options));
  onTestFinished(() =>
    eventually(async () => {
      if (!(await client.delete(CRDRegistration, metadata))) return true;
      await client.patch(CRDRegistration, metadata, { metadata: { finalizers: null } });
      return false;
    }),
  );
}

/** Runs the operator with one registration, and creates the instance `one`. */
export async function serve(cluster, registration, spec = {}, options = {}) {
  const operator = await runOperator(cluster, options);
  await register(cluster, registration);
  await cluster.create(Gadget, { metadata: { name: "one" }, spec });
  return operator;
}

export const editWorkload = (cluster, workload) =>
  cluster.patch(CRDRegistration, "gadget", { spec: { workload } });

/** Waits until a condition has this reason, and gives the condition. */
export async function waitForReason(cluster, kind, name, type, reason) {
  const object = await cluster.waitFor(
    kind,
    name,
    (seen) => findCondition(seen, type)?.reason === reason,
  );
  return findCondition(object, type);
}

export const waitForInstance = (cluster, type, reason) =>
  waitForReason(cluster, Gadget, "one", type, reason);

/** Simulated: what the Deployment controller would report. */
export async function setAvailable(cluster, status = "True", reason = "MinimumReplicasAvailable") {
  await cluster.waitFor(Deployment, "gadget-one");
  const conditions = [{ type: "Available", status, reason, message: "as reported" }];
  await cluster.patch(
    Deployment,
    "gadget-one",
    { status: { conditions } },
    { subresource: "status" },
  );
}

export const waitForWarning = (cluster, reason, namespace = cluster.namespace) =>
  eventually(async () => {
    const { items } = await cluster.list(Event, { namespace });
    return items.find((event) => event.type === "Warning" && event.reason === reason) ?? false;
  });

/** Waits until the controller has got through all that was queued before, at a cost of two writes. */
export async function drain(cluster) {
  const { metadata } = await cluster.create(Gadget, { metadata: { generateName: "probe-" } });
  await cluster.waitFor(Gadget, metadata, ({ status }) => status?.observedGeneration === 1);
}

/** A real HTTP hook on loopback. `answer` gives a JSON body, or writes the response itself. */
export async function startHook(answer) {
  const requests = [];
  async function handle(request, response) {
    const body = await json(request);
    requests.push({ ...structuredClone(body), method: request.method, headers: request.headers });
    const reply = await answer(body, response);
    if (reply !== response) response.end(JSON.stringify(reply));
  }
  const server = createServer((request, response) => void handle(request, response));
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => server.close().closeAllConnections());
  const uri = `http://127.0.0.1:${server.address().port}/v1`;
  return {
    requests,
    spec: (...capabilities) => ({ version: "v1", address: { uri }, capabilities }),
  };
}
