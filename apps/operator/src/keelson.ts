#!/usr/bin/env node
import { messageOf } from "@keelson/types";
import { Command } from "commander";
import manifest from "../package.json" with { type: "json" };
import { addCrdsCommand } from "./commands/crds.ts";
import { addRunCommand } from "./commands/run.ts";
import { features } from "./features/index.ts";

const program = new Command("keelson").description(manifest.description).version(manifest.version);
addRunCommand(program);
addCrdsCommand(program);
for (const feature of features) feature.addCommands?.(program);

program.parseAsync().catch((error: unknown) => {
  console.error(`error: ${messageOf(error)}`);
  process.exitCode ||= 1;
});
