import { test as base, type TestAPI } from "vitest";
import { startControlPlane, type ControlPlane, type ControlPlaneOptions } from "./control-plane.ts";
import { openTestCluster, type TestCluster } from "./test-cluster.ts";

export type { Startable, TestCluster } from "./test-cluster.ts";
export { eventually } from "./wait.ts";

// Planes end with the worker, so every file that it runs can share them.
const planes = new Map<string, Promise<ControlPlane>>();

/** Like `test`, on a plane with these options. Tests that give the same options share one. */
export function testWith(options: ControlPlaneOptions): TestAPI<{ cluster: TestCluster }> {
  const key = JSON.stringify(options);
  return base.extend<{ cluster: TestCluster }>({
    // oxlint-disable-next-line no-empty-pattern -- vitest reads a fixture's needs from this pattern
    cluster: async ({}, use) => {
      const plane = planes.getOrInsertComputed(key, () => startControlPlane(options));
      const { cluster, close } = await openTestCluster(await plane);
      await use(cluster);
      await close();
    },
  });
}

/** vitest's `test` with a `cluster`: a fresh namespace on a shared plane that collects garbage. */
export const test: TestAPI<{ cluster: TestCluster }> = testWith({ garbageCollection: true });
