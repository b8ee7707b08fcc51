import type { Client } from "@keelson/client";
import { memberControllers } from "@keelson/member";
import { createManager } from "@keelson/runtime";

/** Serves the MemberCluster `name`: reads its Work from `hub` and applies it to `member`. */
export async function serve(name: string, hub: Client, member: Client) {
  const manager = createManager({ client: hub });
  await manager.start();
  const cluster = manager.addCluster(name, member);
  for (const controller of memberControllers(name, cluster)) manager.add(controller);
  return manager;
}
