import { setFlagsFromString } from "node:v8";
import { connect, type Client } from "@keelson/client";
import { createManager, type ManagerOptions } from "./manager.ts";

// V8 sizes its heap for short bursts, and would let an operator's memory grow to several times what
// is live. Flags that the user gave to node are left alone.
// A young generation this small is collected with less CPU by one thread than by several.
const HEAP_FLAGS = [
  "--heap-growing-percent=30",
  "--semi-space-growth-factor=1",
  "--no-parallel-scavenge",
];

function keepHeapSmall(): void {
  const given = `${process.execArgv.join(" ")} ${process.env.NODE_OPTIONS}`;
  if (/(heap-growing|semi-space|scavenge)/.test(given.replaceAll("_", "-"))) return;
  for (const flag of HEAP_FLAGS) setFlagsFromString(flag);
}

/**
 * The body of an operator's main file: connects as kubectl or a Pod would unless given a client,
 * runs a manager until SIGINT or SIGTERM, and then stops it gracefully. It tunes V8's heap for a
 * long-running process.
 */
export async function runOperator(
  options: Omit<ManagerOptions, "client"> & { readonly client?: Client },
): Promise<void> {
  keepHeapSmall();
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
