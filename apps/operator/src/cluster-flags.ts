import type { Client, TransportOptions } from "@keelson/client";
import type { Command } from "commander";

/** The flags that choose a cluster, as kubectl has them. */
export interface ClusterFlags {
  readonly kubeconfig?: string;
  readonly context?: string;
  readonly namespace?: string;
}

export function withClusterFlags(command: Command): Command {
  return command
    .option("--kubeconfig <file>", "the kubeconfig to use, instead of KUBECONFIG or ~/.kube/config")
    .option("--context <name>", "the kubeconfig context to use")
    .option("-n, --namespace <name>", "the namespace to work in");
}

export async function connectTo(
  { kubeconfig, context, namespace }: ClusterFlags,
  transport?: TransportOptions,
): Promise<Client> {
  const { connect } = await import("@keelson/client");
  return connect({ ...transport, kubeconfig, context, namespace });
}
