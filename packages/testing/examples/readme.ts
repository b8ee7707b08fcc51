import { startFaultProxy } from "@keelson/testing";
import { testWith } from "@keelson/testing/vitest";
import { Pod } from "@keelson/types/builtin";
import { expect } from "vitest";

const test = testWith({ nodes: 2 });

test("a Pod runs, even if the reply to its creation is lost", async ({ cluster }) => {
  await using proxy = await startFaultProxy(cluster.plane);
  proxy.inject({ type: "lost-reply" }, { match: ({ method }) => method === "POST" });

  const creating = proxy.client.create(Pod, {
    metadata: { name: "web", namespace: cluster.namespace },
    spec: { containers: [{ name: "web", image: "nginx" }] },
  });

  await expect(creating).rejects.toThrow("no complete answer");
  await cluster.waitFor(Pod, "web", (pod) => pod.status?.phase === "Running");
});
