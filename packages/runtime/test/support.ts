import { eventually } from "@keelson/testing";
import { conditions, defineResource, z } from "@keelson/types/schema";
import { createLogger, createManager } from "../src/index.ts";

export const Widget = defineResource({
  group: "runtime.example.com",
  version: "v1",
  kind: "Widget",
  spec: z.object({ text: z.string().default(""), source: z.string().optional() }),
  status: z.object({ seen: z.string(), conditions: conditions() }),
});

export const widget = (name, spec = {}, metadata = {}) => ({
  metadata: { name, ...metadata },
  spec,
});

export async function startManager(client, controllers, options = {}) {
  const manager = createManager({ client, controllers, log: createLogger("silent"), ...options });
  await manager.start();
  return manager;
}

/**
 * Proves that something did not happen: a watch is in order, so once a controller has reconciled a
 * Widget made now, it has dealt with all that came before.
 */
export async function drain(cluster, runs) {
  const name = `marker-${crypto.randomUUID()}`;
  await cluster.create(Widget, widget(name));
  await eventually(() => {
    if (!runs.includes(name)) throw new Error(`${name} has not been reconciled`);
  });
  return runs.filter((run) => !run.startsWith("marker-"));
}
