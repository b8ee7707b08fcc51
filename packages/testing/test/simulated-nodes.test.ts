import { DaemonSet, Deployment, Pod } from "@keelson/types/builtin";
import { expect } from "vitest";
import { eventually, testWith } from "../src/vitest.ts";

const test = testWith({ nodes: 2 });

const workload = (image) => ({
  metadata: { name: "web" },
  spec: {
    selector: { matchLabels: { app: "web" } },
    template: {
      metadata: { labels: { app: "web" } },
      spec: { containers: [{ name: "web", image }] },
    },
  },
});

test("a Deployment becomes available, and its Pods go when it does", async ({ cluster }) => {
  await cluster.create(Deployment, workload("nginx:1"));
  await cluster.waitFor(Deployment, "web", (web) => web.status?.availableReplicas === 1);
  const [pod] = (await cluster.list(Pod, { namespace: cluster.namespace })).items;
  expect(pod.spec.nodeName).toMatch(/^simulated-/);

  await cluster.delete(Deployment, "web");
  await cluster.waitForGone(Pod, pod.metadata);
});

test("a Pod whose tag is broken stays unready until its image is fixed", async ({ cluster }) => {
  const image = (tag) => ({ spec: { containers: [{ name: "web", image: `nginx:${tag}` }] } });
  await cluster.create(Pod, { metadata: { name: "web" }, ...image("broken") });
  const pod = await cluster.waitFor(Pod, "web", ({ status }) => status.containerStatuses);
  expect(pod.status.containerStatuses[0].state.waiting.reason).toBe("ImagePullBackOff");
  expect(pod.status.conditions).toContainEqual(
    expect.objectContaining({ type: "Ready", status: "False" }),
  );

  await cluster.patch(Pod, "web", image("2"), { type: "strategic" });
  await cluster.waitFor(Pod, "web", ({ status }) => status.phase === "Running");
});

test("a DaemonSet gets a ready Pod on each node", async ({ cluster }) => {
  await cluster.create(DaemonSet, workload("agent:1"));
  await eventually(async () =>
    expect((await cluster.get(DaemonSet, "web")).status.numberReady).toBe(2),
  );
});
