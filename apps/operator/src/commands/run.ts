import type { Client } from "@keelson/client";
import type { Command } from "commander";
import { connectTo, withClusterFlags, type ClusterFlags } from "../cluster-flags.ts";
import { DEFAULT_NAMESPACE, loadParts, operatorOptions } from "../operator-parts.ts";
import { managerOptionsFrom, withProcessFlags, type ProcessFlags } from "../process-flags.ts";

type RunFlags = ClusterFlags &
  ProcessFlags & { readonly controllers: string[]; readonly shards?: number };

/** Run from outside the cluster, the operator may be the first to need its namespace. */
async function ensureNamespace(client: Client, name: string): Promise<void> {
  const { isAlreadyExists, isForbidden } = await import("@keelson/client");
  const { Namespace } = await import("@keelson/types/builtin");
  try {
    if (!(await client.find(Namespace, name)))
      await client.create(Namespace, { metadata: { name } });
  } catch (error) {
    if (!isAlreadyExists(error) && !isForbidden(error)) throw error;
  }
}

async function run(flags: RunFlags): Promise<void> {
  const { namespace = DEFAULT_NAMESPACE, shards } = flags;
  if (shards && !flags.leaderElect)
    throw new Error("--shards needs Leases, so it cannot go with --no-leader-elect");
  const { runOperator } = await import("@keelson/runtime");
  const parts = await loadParts(flags.controllers);
  const controllers = parts.flatMap((part) => part.controllers({ ...flags, namespace }));
  const options = await managerOptionsFrom(flags, { name: "keelson", namespace, shards });
  await using client = await connectTo({ ...flags, namespace });
  await ensureNamespace(client, namespace);
  await runOperator({ ...options, client, controllers });
}

export function addRunCommand(program: Command): void {
  const command = program
    .command("run")
    .description(
      `Run the operator. Its Leases and Secrets are in ${DEFAULT_NAMESPACE} unless -n says otherwise`,
    );
  for (const option of operatorOptions()) command.addOption(option);
  withClusterFlags(withProcessFlags(command)).action(run);
}
