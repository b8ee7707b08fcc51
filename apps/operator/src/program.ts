import type { Command } from "commander";
import manifest from "../package.json" with { type: "json" };
import { addCrdsCommand } from "./commands/crds.ts";
import { addInstallCommands } from "./commands/install.ts";
import { addRunCommand } from "./commands/run.ts";
import { CommandWithVariables } from "./environment.ts";
import { features } from "./features/index.ts";

export function createProgram(): Command {
  const program = new CommandWithVariables("keelson")
    .description(manifest.description)
    .version(manifest.version);
  addRunCommand(program);
  addInstallCommands(program);
  addCrdsCommand(program);
  for (const feature of features) feature.addCommands?.(program);
  return program;
}
