import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, readFileSync } from "node:fs";
import { dirname } from "node:path";
import { isExpired } from "@keelson/client";
import { controllerReferenceTo } from "@keelson/types";
import { ConfigMap, Secret } from "@keelson/types/builtin";
import { defineResource, z } from "@keelson/types/schema";
import { expect } from "vitest";
import { startControlPlane } from "../src/index.ts";
import { eventually, test } from "../src/vitest.ts";

function isRunning(pid) {
  try {
    // A zombie has no command line. In a container, nothing may ever collect it.
    if (process.platform === "linux") return readFileSync(`/proc/${pid}/cmdline`).length > 0;
    return process.kill(pid, 0);
  } catch {
    return false;
  }
}

test("a plane counts writes, loses history to compaction, restarts and stops", async () => {
  await using plane = await startControlPlane();
  const { client } = plane;
  const created = await client.create(Secret, { metadata: { name: "a" } });
  await client.patch(Secret, "a", { stringData: { a: "1" } });
  await client.patch(Secret, "a", { stringData: { a: "2" } });
  await client.delete(Secret, "a", { dryRun: true });
  await eventually(
    async () => (await plane.writeCount(({ resource }) => resource === "secrets")) === 4,
  );
  expect(await plane.requestCounts()).toContainEqual({
    verb: "PATCH",
    group: "",
    resource: "secrets",
    subresource: "",
    code: 200,
    count: 2,
  });

  const before = plane.pid;
  await plane.compact();
  await plane.compact();
  await plane.restart();
  expect(isRunning(before)).toBe(false);
  const { resourceVersion } = created.metadata;
  await expect(
    client.request(`/api/v1/secrets?resourceVersion=${resourceVersion}&resourceVersionMatch=Exact`),
  ).rejects.toSatisfy(isExpired);
  expect(await plane.kubectl("get", "secrets", "-o", "name")).toBe("secret/a\n");

  await plane.stop();
  expect([isRunning(plane.pid), existsSync(dirname(plane.kubeconfig))]).toEqual([false, false]);
});

test.for(["SIGKILL", "SIGINT", "exit"])("programs end with their parent's %s", async (ending) => {
  const script = `
    const { Sandbox } = await import(${JSON.stringify(new URL("../src/sandbox.ts", import.meta.url))});
    const sandbox = new Sandbox();
    console.log(JSON.stringify({ pid: sandbox.run("sleep", ["300"]).pid, folder: sandbox.folder }));
    process.stdin.resume();`;
  const parent = spawn(process.execPath, ["--input-type=module", "-e", script], { detached: true });
  const { pid, folder } = JSON.parse((await once(parent.stdout, "data"))[0]);
  await eventually(() => isRunning(pid) && existsSync(folder));

  // A terminal sends Ctrl-C to the whole process group.
  if (ending === "exit") parent.stdin.end();
  else process.kill(-Number(parent.pid), ending);
  await eventually(() => !isRunning(pid) && !existsSync(folder));
});

test("the children of a new kind are collected", async ({ cluster }) => {
  const Owner = defineResource({
    group: `${cluster.namespace}.example.com`,
    version: "v1",
    kind: "Owner",
    spec: z.object({}),
  });
  await cluster.install(Owner);
  const owner = await cluster.create(Owner, { metadata: { name: "a" }, spec: {} });
  await cluster.create(ConfigMap, {
    metadata: { name: "child", ownerReferences: [controllerReferenceTo(owner)] },
  });
  await cluster.delete(Owner, "a");
  await cluster.waitForGone(ConfigMap, "child");
});

test("a failed wait shows the last state, but no Secret's values", async ({ cluster }) => {
  const briefly = { timeoutMs: 1 };
  await expect(cluster.waitFor(ConfigMap, "a", undefined, briefly)).rejects.toThrow(
    `ConfigMap ${cluster.namespace}/a does not exist`,
  );
  await cluster.kubectl("create", "configmap", "a", "--from-literal=colour=red");
  await expect(cluster.waitFor(ConfigMap, "a", ({ data }) => data.size, briefly)).rejects.toThrow(
    /data\.size[^]*"colour": "red"/,
  );
  await cluster.create(Secret, { metadata: { name: "a" }, data: { key: "aHVudGVyMg==" } });
  await expect(cluster.waitForGone(Secret, "a", briefly)).rejects.toThrow(
    /still exists[^]*"data": "\(hidden\)"/,
  );
});

test("controllers get the test's namespace, and their writes are counted", async ({ cluster }) => {
  let stops = 0;
  const running = await cluster.run({
    async start({ client, namespace }) {
      await client.create(ConfigMap, { metadata: { name: "a", namespace } });
      return { stop: async () => stops++ };
    },
  });
  await cluster.delete(ConfigMap, (await cluster.get(ConfigMap, "a")).metadata);
  await running.stop();
  await running.stop();
  expect([cluster.controllerWrites(), stops]).toEqual([1, 1]);
});
