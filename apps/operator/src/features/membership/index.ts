import { InvalidArgumentError, type Command } from "commander";
import manifest from "../../../package.json" with { type: "json" };
import { withClusterFlags } from "../../cluster-flags.ts";
import type { Feature } from "../../feature.ts";
import { withProcessFlags } from "../../process-flags.ts";
import { wholeNumber } from "../../whole-number.ts";
import type { AgentFlags, JoinFlags, LeaveFlags } from "./actions.ts";

function addLabel(text: string, labels: Record<string, string> = {}): Record<string, string> {
  const [, key, value = ""] = /^([^=]+)=(.*)$/.exec(text) ?? [];
  if (!key) throw new InvalidArgumentError("Give key=value.");
  return { ...labels, [key]: value };
}

const seconds = (most: number) => (text: string) => wholeNumber(1, most)(text.replace(/s$/, ""));

const withMemberFlags = (command: Command, purpose: string) =>
  withClusterFlags(command)
    .argument("<name>", "the member's name in the fleet")
    .option("--member-kubeconfig <file>", `the member's kubeconfig; ${purpose}`)
    .option("--member-context <name>", "the context to use in it");

const actions = () => import("./actions.ts");

function addCommands(program: Command): void {
  withMemberFlags(program.command("join"), "with --pull and without it, manifests are printed")
    .description("Add a cluster to the fleet. --kubeconfig is the hub's")
    .option("--label <key=value>", "a label for the MemberCluster; can be repeated", addLabel)
    .option("--heartbeat <seconds>", "how often the member reports; 60 at first", seconds(600))
    .option("--pull", "run an agent on the member, instead of giving the hub its credentials")
    .option(
      "--image <image>",
      `with --pull: the agent's image; keelson:${manifest.version} by default`,
    )
    .option("--hub-server <url>", "with --pull: the hub's address as the member reaches it")
    .action(async (name: string, flags: JoinFlags) =>
      (await actions()).join(name, flags, `keelson:${manifest.version}`),
    );

  withMemberFlags(program.command("leave"), "removes the agent and accounts that join made there")
    .description("Take a cluster out of the fleet. What was placed on it stays")
    .option("--timeout <seconds>", "how long to wait for the operator", seconds(3600), 240)
    .action(async (name: string, flags: LeaveFlags) => (await actions()).leave(name, flags));

  withClusterFlags(withProcessFlags(program.command("agent")))
    .description("Run the agent of a member that joined with --pull. --kubeconfig is the member's")
    .action(async (flags: AgentFlags) => (await actions()).agent(flags));
}

export const membership: Feature = {
  addCommands,
  operator: {
    group: "fleet",
    async load() {
      const { HealthCheck, healthCheckControllers, pushController } =
        await import("@keelson/member");
      const { AppliedWork, InternalMemberCluster, MemberCluster, Work } =
        await import("@keelson/types/fleet");
      const kinds = [MemberCluster, InternalMemberCluster, Work, AppliedWork, HealthCheck];
      return {
        crds: () => kinds.map((kind) => kind.crd()),
        controllers: ({ namespace }) => [
          pushController({ namespace }),
          ...healthCheckControllers(),
        ],
      };
    },
  },
};
