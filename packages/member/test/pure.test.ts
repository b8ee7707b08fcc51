import { jsonEqual } from "@keelson/types";
import { ineligibleReason, workProgress } from "@keelson/types/fleet";
import * as fc from "fast-check";
import { describe, expect, test } from "vitest";
import {
  compileRules,
  judge,
  judgeWithoutReady,
  priorStatusOf,
} from "../src/health/availability.ts";
import { resourceUsage, slimPod } from "../src/heartbeat/usage.ts";
import { connectionFrom, credentialsSecret } from "../src/hosting/credentials.ts";
import { detailsOf, fullDifferences } from "../src/work/differences.ts";
import { Recollection } from "../src/work/recollection.ts";
import { workStatus } from "../src/work/status.ts";

const SEEDED = { seed: 6, numRuns: 200 };
const NOW = Date.parse("2030-01-01T00:00:00Z");

const object = (apiVersion, kind, fields = {}, metadata = {}) => ({
  apiVersion,
  kind,
  metadata: { name: "x", generation: 2, ...metadata },
  ...fields,
});

describe("availability", () => {
  const seen = { observedGeneration: 2 };
  const set = {
    ...seen,
    availableReplicas: 1,
    currentReplicas: 1,
    updatedReplicas: 1,
    currentRevision: "b",
    updateRevision: "b",
  };
  const daemons = {
    ...seen,
    numberAvailable: 2,
    desiredNumberScheduled: 2,
    currentNumberScheduled: 2,
    updatedNumberScheduled: 2,
  };
  const pods = { ...seen, availableReplicas: 1, updatedReplicas: 1 };
  const is = (type, status = "True", more = {}) => ({ conditions: [{ type, status, ...more }] });

  test.each([
    ["apps/v1", "Deployment", {}, pods, "available"],
    ["apps/v1", "Deployment", {}, { ...pods, observedGeneration: 1 }, "waiting"],
    ["apps/v1", "Deployment", {}, { ...pods, unavailableReplicas: 1 }, "waiting"],
    ["apps/v1", "Deployment", { replicas: 0 }, seen, "available"],
    ["apps/v1", "StatefulSet", {}, set, "available"],
    ["apps/v1", "StatefulSet", {}, { ...set, currentRevision: "a" }, "waiting"],
    ["apps/v1", "DaemonSet", {}, daemons, "available"],
    ["apps/v1", "DaemonSet", {}, { ...daemons, updatedNumberScheduled: 1 }, "waiting"],
    ["v1", "Service", { clusterIPs: ["None"] }, {}, "available"],
    ["v1", "Service", { type: "LoadBalancer", clusterIPs: ["10.0.0.1"] }, {}, "waiting"],
    [
      "v1",
      "Service",
      { type: "LoadBalancer" },
      { loadBalancer: { ingress: [{ hostname: "lb" }] } },
      "available",
    ],
    ["v1", "Service", { type: "ExternalName" }, {}, "untracked"],
    ["batch/v1", "Job", {}, is("Failed"), "failed"],
    ["batch/v1", "Job", { suspend: true }, {}, "untracked"],
    ["policy/v1", "PodDisruptionBudget", {}, is("DisruptionAllowed", "False", seen), "available"],
    [
      "policy/v1",
      "PodDisruptionBudget",
      {},
      is("DisruptionAllowed", "True", { observedGeneration: 1 }),
      "waiting",
    ],
    ["apiextensions.k8s.io/v1", "CustomResourceDefinition", {}, is("NamesAccepted"), "waiting"],
    ["serving.knative.dev/v1", "Service", {}, { ...is("Ready"), observedGeneration: 1 }, "waiting"],
    ["example.com/v1", "Widget", {}, is("Ready", "False", seen), "waiting"],
    ["example.com/v1", "Widget", {}, { conditions: "garbage" }, undefined],
  ])("%s %s %j with %j is %s", (apiVersion, kind, spec, status, state) => {
    expect(judge(object(apiVersion, kind, { spec, status }), new Map(), NOW)?.state).toBe(state);
  });

  test("a Ready that names no generation does not vouch for an update", () => {
    const status = is("Ready");
    const prior = priorStatusOf(
      object("example.com/v1", "Widget", { status }, { generation: 1 }),
      NOW,
    );
    const updated = object(
      "example.com/v1",
      "Widget",
      { status },
      { annotations: { "keelson.dev/prior-status": prior } },
    );
    expect(judge(updated, new Map(), NOW)).toMatchObject({
      state: "waiting",
      untilMs: NOW + 10_000,
    });
    expect(judge(updated, new Map(), NOW + 10_000).state).toBe("untracked");
    expect(judge({ ...updated, status: { ...status, size: 2 } }, new Map(), NOW).state).toBe(
      "available",
    );
  });

  test("a new custom resource gets a moment to report Ready", () => {
    const widget = object(
      "example.com/v1",
      "Widget",
      {},
      { creationTimestamp: "2030-01-01T00:00:00Z" },
    );
    const crd = (version) => ({ spec: { versions: [{ name: "v1", ...version }] } });
    const withStatus = crd({ subresources: { status: {} } });
    expect(judgeWithoutReady(widget, crd({}), NOW).state).toBe("untracked");
    expect(judgeWithoutReady(widget, withStatus, NOW).state).toBe("waiting");
    expect(judgeWithoutReady(widget, withStatus, NOW + 10_000).state).toBe("untracked");
  });

  test.each(["self.data ==", "self.data.key", "int(self.data.key) > 0"])(
    "the HealthCheck %s holds a Secret back and quotes nothing",
    async (available) => {
      const rules = await compileRules(
        JSON.stringify([{ name: "check", group: "", kind: "Secret", available }]),
      );
      const verdict = judge(object("v1", "Secret", { data: { key: "hunter2" } }), rules, NOW);
      expect(verdict.state).toBe("waiting");
      expect(verdict.message).not.toContain("hunter2");
    },
  );
});

describe("a full comparison", () => {
  const spec = fc.dictionary(
    fc.string(),
    fc.oneof(fc.string(), fc.integer(), fc.array(fc.string())),
    { noNullPrototype: true },
  );
  const widget = (fields) => object("example.com/v1", "Widget", { spec: fields });
  const at = (value, pointer) =>
    pointer
      .split("/")
      .slice(1)
      .reduce((parent, step) => {
        const key = step.replaceAll("~1", "/").replaceAll("~0", "~");
        return Object.hasOwn(parent, key) ? parent[key] : undefined;
      }, value);

  test("points at both values of every difference, and finds none between equals", async () => {
    await fc.assert(
      fc.property(spec, spec, (hub, member) => {
        expect(fullDifferences(widget(hub), widget(hub))).toEqual([]);
        const differences = fullDifferences(widget(hub), widget(member));
        expect(differences.length === 0).toBe(jsonEqual(hub, member));
        for (const { pointer, before, after } of differences) {
          expect([at(widget(hub), pointer), at(widget(member), pointer)]).toEqual([after, before]);
        }
      }),
      SEEDED,
    );
  });

  test("is bounded in number and length", () => {
    const large = widget(
      Object.fromEntries(Array.from({ length: 500 }, (_, key) => [key, "x".repeat(5000)])),
    );
    const details = detailsOf(fullDifferences(large, widget({})), large);
    expect(details).toHaveLength(100);
    expect(details[0].valueInHub).toHaveLength(1025);
  });
});

describe("Work status", () => {
  const work = { metadata: { name: "w", generation: 1 }, spec: {} };
  const report = fc.record({
    result: fc.constantFrom("done", "waiting", "held", "failed"),
    state: fc.constantFrom("available", "untracked", "waiting", "failed"),
    drifts: fc.array(fc.record({ path: fc.string() }), { maxLength: 2 }),
  });
  const reportsOf = (items) =>
    items.map(({ result, state, drifts }, ordinal) => ({
      identifier: { ordinal, kind: "ConfigMap", name: `c${ordinal}` },
      reason: "Reason",
      message: "",
      result,
      drifts,
      verdict: result === "done" ? { state, message: "" } : undefined,
    }));

  test("does not change with time alone, and fails only if a manifest does", async () => {
    await fc.assert(
      fc.property(fc.array(report, { maxLength: 4 }), (items) => {
        const reports = reportsOf(items);
        const reported = { ...work, status: workStatus(work, reports, { now: NOW }) };
        expect(workStatus(reported, reports, { now: NOW + 60_000 })).toEqual(reported.status);
        const isApplied = items.every(({ result }) => result === "done");
        expect(workProgress(reported, "Applied") === "failed").toBe(
          items.some(({ result }) => result === "failed"),
        );
        expect(workProgress(reported, "Available") === "failed").toBe(
          isApplied && items.some(({ state }) => state === "failed"),
        );
      }),
      SEEDED,
    );
  });

  test("is trimmed to fit, and stays the same afterwards", () => {
    const drifts = Array.from({ length: 100 }, () => ({
      path: "/data/key",
      valueInHub: "x".repeat(1000),
    }));
    for (const count of [20, 6000]) {
      const items = Array.from({ length: count }, (_, index) => ({
        result: "done",
        state: index === count - 1 ? "failed" : "waiting",
        drifts: index < 20 ? drifts : [],
      }));
      const status = workStatus(work, reportsOf(items), { now: NOW });
      expect(JSON.stringify(status).length).toBeLessThan(1.35 * 2 ** 20);
      expect(status.conditions.at(-1).type).toBe("StatusTrimmed");
      expect(workProgress({ ...work, status }, "Available")).toBe("failed");
      expect(workStatus({ ...work, status }, reportsOf(items), { now: NOW + 60_000 })).toEqual(
        status,
      );
    }
  });
});

test("a Pod reserves the most that it needs at any time", () => {
  const wanting = (cpu, more = {}) => ({ resources: { requests: { cpu } }, ...more });
  const pod = object("v1", "Pod", {
    spec: {
      initContainers: [wanting("1", { restartPolicy: "Always" }), wanting("3")],
      containers: [wanting("1")],
      overhead: { cpu: "100m" },
    },
  });
  const node = (cpu) => object("v1", "Node", { status: { allocatable: { cpu } } });
  expect(resourceUsage([node("5")], [slimPod(pod)]).available.cpu).toBe("900m");
  expect(resourceUsage([node("1")], [pod]).available.cpu).toBe("0");
});

test("a connection survives its Secret", () => {
  const connection = {
    server: "https://a",
    ca: "ca",
    cert: "c",
    key: "k",
    token: "t",
    tlsServerName: "n",
    proxyUrl: "http://p",
    insecureSkipTlsVerify: true,
  };
  expect(
    connectionFrom(credentialsSecret("member", { name: "a", namespace: "b" }, connection)),
  ).toEqual(connection);
});

test.each([
  [4, "True", 60, "nothing"],
  [6, "True", 60, "no heartbeat"],
  [6, "True", 600, "nothing"],
  [4, "False", 60, "nothing"],
  [6, "False", 600, "unhealthy"],
])(
  "after %i minutes with Healthy=%s and a period of %i s, eligibility says %s",
  (minutes, status, period, reason) => {
    const time = new Date(NOW - minutes * 60_000).toISOString();
    const conditions = [
      { type: "Joined", status: "True" },
      { type: "Healthy", status, lastTransitionTime: time },
    ];
    const cluster = {
      metadata: {},
      spec: { heartbeatPeriodSeconds: period },
      status: { agentStatus: [{ type: "MemberAgent", lastReceivedHeartbeat: time, conditions }] },
    };
    expect(ineligibleReason(cluster, NOW) ?? "nothing").toMatch(reason);
  },
);

test("repairs of one object slow to five a second after a burst, and recover", () => {
  const recollection = new Recollection();
  const repair = (now, uid = "a") => recollection.pauseAfterRepair({ metadata: { uid } }, now);
  expect(Array.from({ length: 101 }, () => repair(NOW)).slice(-2)).toEqual([0, 200]);
  expect(repair(NOW + 200)).toBe(200);
  expect(repair(NOW + 200, "b")).toBe(0);
  expect(repair(NOW + 1000)).toBe(0);
});
