import { createLogger } from "@keelson/runtime";
import { test } from "@keelson/testing/vitest";
import { CronJob, Deployment } from "@keelson/types/builtin";
import { expect } from "vitest";
import { controllers } from "../examples/extensions.ts";
import { CRDRegistration } from "../src/index.ts";
import { crdOf, envOf, Gadget, gadget, registrationOf, render } from "./manifests.ts";
import { register, waitForInstance } from "./operator.ts";

test("the example's form factor and in-process hook serve a registration", async ({ cluster }) => {
  await cluster.install(CRDRegistration, crdOf(Gadget));
  await cluster.run({
    start: (options) => controllers[0].start({ ...options, log: createLogger("silent") }),
  });
  const annotations = { "keelson.dev/form-factor": "nightly", "keelson.dev/hook": "require-team" };
  await register(cluster, { annotations });
  await cluster.create(Gadget, gadget({}));
  expect((await waitForInstance(cluster, "Ready", "HookFailed")).message).toContain(
    "set spec.team",
  );

  await cluster.patch(Gadget, "one", { spec: { team: "billing" } });
  await waitForInstance(cluster, "Ready", "CONDITIONSOK");
  expect(envOf((await cluster.get(CronJob, "gadget-one")).spec.jobTemplate)).toEqual({
    TEAM: "billing",
  });
  expect((await cluster.get(Gadget, "one")).status.annotations).toEqual({ team: "billing" });

  await cluster.patch(CRDRegistration, "gadget", { metadata: { annotations: null } });
  await cluster.waitFor(Deployment, "gadget-one");
  await cluster.waitForGone(CronJob, "gadget-one");
});

test("a renderer can build on the standard one", async () => {
  const renderer = (standard) => ({
    async render(object, lookups) {
      await standard.render(object, lookups);
      object.addEnvVar("metadata.name", { name: "INSTANCE", value: object.metadata.name });
    },
  });
  const { children } = await render([crdOf(Gadget), registrationOf(), gadget({ a: 1 })], {
    renderer,
  });
  expect(envOf(children[0])).toEqual({ A: "1", INSTANCE: "one" });
});
