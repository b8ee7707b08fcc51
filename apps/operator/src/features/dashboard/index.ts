import { connectTo, withClusterFlags, type ClusterFlags } from "../../cluster-flags.ts";
import type { Feature } from "../../feature.ts";
import { wholeNumber } from "../../whole-number.ts";

async function serve(flags: ClusterFlags & { port: number }): Promise<void> {
  const { serveDashboard } = await import("@keelson/dashboard");
  // Only a ping tells a dead connection from a quiet one, and the page claims to be live.
  await using client = await connectTo(flags, { pingIntervalMs: 6000 });
  const stopping = new AbortController();
  for (const signal of ["SIGINT", "SIGTERM"]) process.once(signal, () => stopping.abort());
  await serveDashboard({
    client,
    port: flags.port,
    namespace: flags.namespace,
    signal: stopping.signal,
    onListening: (url) => console.log(`The dashboard is at ${url} until you press Ctrl-C.`),
  });
}

export const dashboard: Feature = {
  addCommands(program) {
    withClusterFlags(program.command("dashboard"))
      .description("show the fleet in a browser, read-only and on loopback")
      .option(
        "--port <number>",
        "the port to serve on; 0 for any free one",
        wholeNumber(0, 65_535),
        8090,
      )
      .action(serve);
  },
};
