import { connect, type Client } from "@keelson/client";
import { createManager, type ManagerOptions } from "./manager.ts";

/**
 * The body of an operator's main file: connects as kubectl or a Pod would unless given a client,
 * runs a manager until SIGINT or SIGTERM, and then stops it gracefully.
 */
export async function runOperator(
  options: Omit<ManagerOptions, "client"> & { readonly client?: Client },
): Promise<void> {
  const client = options.client ?? (await connect());
  const stopped = Promise.withResolvers<void>();
  // `once`, so that a second signal ends the process the usual way.
  const stop = () => stopped.resolve();
  process.once("SIGINT", stop).once("SIGTERM", stop);
  // Signal handlers do not keep a process alive, and a manager may have nothing to watch yet.
  const keepAlive = setInterval(() => undefined, 2 ** 30);
  try {
    await using manager = createManager({ ...options, client });
    const started = manager.start().then(() => manager.log.info(manager.endpoints, "started"));
    await Promise.race([started.then(() => stopped.promise), stopped.promise]);
    manager.log.info("stopping");
  } finally {
    clearInterval(keepAlive);
    process.off("SIGINT", stop).off("SIGTERM", stop);
    if (!options.client) await client.close();
  }
}
