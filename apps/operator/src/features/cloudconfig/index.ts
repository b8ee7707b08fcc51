import { Option, type Command } from "commander";
import type { Feature } from "../../feature.ts";
import type { FolderFlags } from "./commands.ts";

const IGNITION_PATH = "a folder of Ignition fragments to merge into every config";

function withFolderFlags(command: Command): Command {
  return command
    .requiredOption(
      "-f, --filename <file...>",
      "files or folders with NodeClusters, NodePools and their Secrets; - for standard input",
    )
    .requiredOption("--out <dir>", "the folder of the configs, with their keys in secrets/")
    .option("--ignition-path <dir>", IGNITION_PATH);
}

export const cloudconfig: Feature = {
  addCommands(program) {
    const commands = () => import("./commands.ts");
    const group = program
      .command("cloudconfig")
      .description("Make Ignition configs for nodes, offline");
    withFolderFlags(group.command("render"))
      .description("Write one *.ign for each master and pool")
      .action(async (flags: FolderFlags) => (await commands()).render(flags));
    withFolderFlags(group.command("diff"))
      .description("Show what render would change, with secrets masked; exit 1 if anything")
      .action(async (flags: FolderFlags) => (await commands()).diff(flags));
    group
      .command("show")
      .description("Print the files and units in a config, with secrets masked")
      .argument("<file>", "a config from render, or from S3")
      .action(async (file: string) => (await commands()).show(file));
  },
  operator: {
    group: "cloudconfig",
    options: [new Option("--ignition-path <dir>", IGNITION_PATH)],
    async load() {
      const { NodeCluster, NodePool } = await import("@keelson/cloudconfig");
      const { cloudconfigControllers } = await import("@keelson/cloudconfig/controller");
      return {
        crds: () => [NodeCluster.crd(), NodePool.crd()],
        controllers: ({ ignitionPath }) =>
          cloudconfigControllers({ ignitionPath: ignitionPath as string | undefined }),
      };
    },
  },
};
