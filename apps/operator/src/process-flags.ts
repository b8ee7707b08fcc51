import type { ManagerOptions } from "@keelson/runtime";
import { InvalidArgumentError, Option, type Command } from "commander";

/** The flags of a command that runs controllers until it is stopped. */
export interface ProcessFlags {
  readonly metricsBindAddress: string;
  readonly healthProbeBindAddress: string;
  readonly leaderElect: boolean;
  readonly logLevel: string;
}

function parseAddress(text: string): string {
  if (text === "0" || Number(/:(\d+)$/.exec(text)?.[1]) < 65_536) return text;
  throw new InvalidArgumentError("Give host:port, :port, or 0 for off.");
}

export function withProcessFlags(command: Command): Command {
  return command
    .option(
      "--metrics-bind-address <address>",
      "where to serve /metrics; 0 for off",
      parseAddress,
      ":8080",
    )
    .option(
      "--health-probe-bind-address <address>",
      "where to serve /healthz and /readyz; 0 for off",
      parseAddress,
      ":8081",
    )
    .option("--no-leader-elect", "work without a Lease; safe only if no other replica can run")
    .addOption(
      new Option("--log-level <level>", "the least severe lines to log")
        .choices(["debug", "info", "warn", "error"])
        .default("info"),
    );
}

export async function managerOptionsFrom(
  flags: ProcessFlags,
  election: NonNullable<ManagerOptions["leaderElection"]>,
): Promise<Omit<ManagerOptions, "client">> {
  const { createLogger } = await import("@keelson/runtime");
  const unlessOff = (address: string) => (address === "0" ? undefined : address);
  return {
    log: createLogger(flags.logLevel),
    metricsAddress: unlessOff(flags.metricsBindAddress),
    probeAddress: unlessOff(flags.healthProbeBindAddress),
    leaderElection: flags.leaderElect ? election : undefined,
  };
}
