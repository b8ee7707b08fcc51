import { createManager, createLogger } from "@keelson/runtime";
import { admissionConfigurations, mutating, webhookServer } from "@keelson/runtime/webhooks";
import { eventually, test } from "@keelson/testing/vitest";
import { MutatingWebhookConfiguration } from "@keelson/types/builtin";
import { expect, onTestFinished } from "vitest";
import { CRDRegistration, diffWorkloads } from "../src/index.ts";
import { containerOf, crdOf, envOf, Gadget, gadget, registrationOf, render } from "./manifests.ts";
import { KnativeService, knativeCrd, register, runOperator, waitForInstance } from "./operator.ts";

/** Simulated: a webhook that, like Knative's, fills in defaults which no schema mentions. */
async function addDefaulting({ plane, namespace }) {
  const namespaceSelector = { matchLabels: { "kubernetes.io/metadata.name": namespace } };
  const defaulting = mutating(
    KnativeService,
    ({ object }) => {
      object.spec.template.spec.timeoutSeconds ??= 300;
      containerOf(object).readinessProbe ??= { tcpSocket: { port: 0 } };
    },
    { namespaceSelector },
  );
  const webhooks = [defaulting];
  const certificate = await plane.authority.issue();
  const server = webhookServer({ webhooks, certificate, host: "127.0.0.1", port: 0 });
  const manager = createManager({
    client: plane.client,
    services: [server],
    log: createLogger("silent"),
  });
  await manager.start();
  const address = { url: `https://127.0.0.1:${server.port}`, ca: plane.authority.cert };
  await plane.client.create(
    MutatingWebhookConfiguration,
    admissionConfigurations(namespace, webhooks, address).mutating,
  );
  onTestFinished(async () => {
    await plane.client.delete(MutatingWebhookConfiguration, namespace);
    await manager.stop();
  });
}

test("a Knative Service with defaults is adopted as it is, and then costs no write", async ({
  cluster,
}) => {
  await cluster.install(CRDRegistration, crdOf(Gadget), knativeCrd);
  await addDefaulting(cluster);
  const registration = { formFactor: { knativeService: { minScale: 1 } } };
  const instance = await cluster.create(Gadget, gadget({ a: 1, z: 2 }));
  const [ksvc] = (await render([crdOf(Gadget), registrationOf(registration), instance])).children;
  await eventually(
    async () =>
      "readinessProbe" in containerOf(await cluster.create(KnativeService, ksvc, { dryRun: true })),
  );
  await cluster.create(KnativeService, ksvc, { fieldManager: "scoby-controller" });
  await register(cluster, registration);
  const { workloads } = await diffWorkloads(cluster.client, [], { namespace: cluster.namespace });
  expect(workloads).toMatchObject([{ effect: "none" }]);

  const operator = await runOperator(cluster);
  await waitForInstance(cluster, "KnativeServiceReady", "KNSERVICEUNKOWN");
  expect((await cluster.get(KnativeService, "gadget-one")).metadata.generation).toBe(1);
  await cluster.patch(Gadget, "one", { spec: { z: null } });
  await cluster.waitFor(Gadget, "one", ({ status }) => status.observedGeneration === 2);
  expect(envOf(await cluster.get(KnativeService, "gadget-one"))).toEqual({ A: "1" });

  await operator.stop();
  const status = { conditions: [{ type: "Ready", status: "True" }] };
  await cluster.patch(KnativeService, "gadget-one", { status }, { subresource: "status" });
  const before = cluster.controllerWrites();
  await runOperator(cluster);
  await waitForInstance(cluster, "Ready", "CONDITIONSOK");
  expect(cluster.controllerWrites() - before, "the instance's status alone").toBe(1);
});
