import { join } from "node:path";
import { readManifests } from "@keelson/apply/manifests";
import { findCondition } from "@keelson/types";
import { Deployment, Job } from "@keelson/types/builtin";
import { InternalMemberCluster, Work, workProgress } from "@keelson/types/fleet";
import { expect, onTestFinished } from "vitest";
import { compileRule } from "../src/health/cel.ts";
import { HealthCheck } from "../src/index.ts";
import { deployment, test, widgetKind } from "./fixture.ts";

// No controller runs on this plane, so the tests write the objects' status.
const report = (cluster, kind, name, status) =>
  cluster.patch(kind, name, { status }, { subresource: "status" });

const WITH_STATUS = { subresources: { status: {} } };

test("an updated Deployment is never available on its old status", async ({ cluster, member }) => {
  const ready = { replicas: 1, updatedReplicas: 1, readyReplicas: 1, availableReplicas: 1 };
  const starting = await member.place("a", [deployment(cluster.namespace, "nginx:1")]);
  expect(workProgress(starting, "Available")).toBe("progressing");
  await report(cluster, Deployment, "web", { observedGeneration: 1, ...ready });
  await member.until("a", "Available", "AllManifestsAvailable");

  const { resourceVersion } = (await member.send("a", [deployment(cluster.namespace, "nginx:2")]))
    .metadata;
  for await (const { object } of cluster.watch(Work, {
    namespace: member.namespace,
    resourceVersion,
  })) {
    expect(workProgress(object, "Available")).toBe("progressing");
    break;
  }
  const conditions = [{ type: "Progressing", status: "False", reason: "ProgressDeadlineExceeded" }];
  await report(cluster, Deployment, "web", {
    observedGeneration: 2,
    unavailableReplicas: 1,
    conditions,
  });
  await cluster.waitFor(
    Work,
    member.ref("a"),
    (work) => workProgress(work, "Available") === "failed",
  );
});

test("the example HealthCheck is accepted and tells a bound claim from a lost one", async ({
  cluster,
  member: _member,
}) => {
  const file = join(import.meta.dirname, "../../../apps/operator/examples/health-check.yaml");
  const [{ object }] = await readManifests([file]);
  await cluster.create(HealthCheck, object, { dryRun: true });
  const judge = await compileRule({ ...object.spec, name: "claims" });
  const states = ["Pending", "Bound", "Lost"].map((phase) => judge({ status: { phase } }).state);
  expect(states).toEqual(["waiting", "available", "failed"]);
});

test("a Job is available once it is complete", async ({ cluster, member }) => {
  const template = {
    spec: { restartPolicy: "Never", containers: [{ name: "job", image: "job" }] },
  };
  const metadata = { name: "migrate", namespace: cluster.namespace };
  await member.send("a", [{ apiVersion: "batch/v1", kind: "Job", metadata, spec: { template } }]);
  await member.untilManifest("a", "ManifestNotAvailableYet");
  const time = "2030-01-01T00:00:00Z";
  const conditions = ["SuccessCriteriaMet", "Complete"].map((type) => ({ type, status: "True" }));
  await report(cluster, Job, "migrate", { conditions, startTime: time, completionTime: time });
  await member.until("a", "Available", "AllManifestsAvailable");
});

test("a custom resource is available through a current Ready", async ({ cluster, member }) => {
  const column = {
    name: "Ready",
    type: "string",
    jsonPath: ".status.conditions[?(@.type=='Ready')].status",
  };
  const { crd, widget, Widget } = widgetKind(cluster, {
    ...WITH_STATUS,
    additionalPrinterColumns: [column],
  });
  await cluster.install(crd);
  for (const generation of [1, 2]) {
    const work = await member.place("a", [widget({ size: generation })]);
    expect(workProgress(work, "Available")).toBe("progressing");
    const conditions = [{ type: "Ready", status: "True", observedGeneration: generation }];
    await report(cluster, Widget, "widget", { conditions });
    await member.until("a", "Available", "AllManifestsAvailable");
  }
});

test("a HealthCheck decides, on a status that came after the apply", async ({
  cluster,
  member,
}) => {
  const { crd, widget, Widget } = widgetKind(cluster, WITH_STATUS);
  await cluster.install(crd);
  const { name, namespace } = member;
  const spec = { group: Widget.group, kind: "Widget", available: "self.status.phase ==" };
  await cluster.create(HealthCheck, { metadata: { name }, spec });
  onTestFinished(() => cluster.plane.client.delete(HealthCheck, name));
  const broken = await cluster.waitFor(HealthCheck, name, (check) => findCondition(check, "Ready"));
  expect(findCondition(broken, "Ready")).toMatchObject({
    status: "False",
    message: expect.stringContaining("spec.available"),
  });

  const rules = { available: "self.status.phase == 'Up'", failed: "self.status.errors + 1 > 3" };
  await cluster.patch(HealthCheck, name, { spec: rules });
  await cluster.waitFor(InternalMemberCluster, { name, namespace }, ({ metadata }) =>
    JSON.stringify(metadata.annotations).includes("'Up'"),
  );
  await member.place("a", [widget({ size: 1 })]);
  await report(cluster, Widget, "widget", { phase: "Up" });
  await member.until("a", "Available", "AllManifestsAvailable");

  const updated = await member.place("a", [widget({ size: 2 })]);
  expect(workProgress(updated, "Available")).not.toBe("done");
  await report(cluster, Widget, "widget", { size: 2 });
  await member.until("a", "Available", "AllManifestsAvailable");
  await report(cluster, Widget, "widget", { errors: 3 });
  await member.untilManifest("a", "Failed");
});

test("members get HealthChecks up to 200 KiB, and the next is told so", async ({
  cluster,
  member,
}) => {
  // Each takes nearly 4,200 bytes, so 48 fit.
  const expression = `'${"x".repeat(2040)}' == ''`;
  const spec = { group: "big.example.com", kind: "Big", available: expression, failed: expression };
  const names = Array.from({ length: 50 }, (_, at) => `big-${100 + at}`);
  onTestFinished(async () => {
    for (const name of names) await cluster.plane.client.delete(HealthCheck, name);
  });
  for (const name of names) await cluster.create(HealthCheck, { metadata: { name }, spec });
  const untilReady = (name, status) =>
    cluster.waitFor(HealthCheck, name, (check) => findCondition(check, "Ready")?.status === status);
  const untilSent = (name) =>
    cluster.waitFor(InternalMemberCluster, member, ({ metadata }) =>
      JSON.stringify(metadata.annotations).includes(name),
    );

  await untilReady("big-147", "True");
  expect(findCondition(await untilReady("big-148", "False"), "Ready").reason).toBe("TooManyRules");
  expect(JSON.stringify(await untilSent("big-147"))).not.toContain("big-148");
  await cluster.delete(HealthCheck, "big-100");
  await untilReady("big-148", "True");
  await untilSent("big-148");
});
