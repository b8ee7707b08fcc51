#!/usr/bin/env node
import { messageOf } from "@keelson/types";
import { Command } from "commander";
import manifest from "../package.json" with { type: "json" };
import { features } from "./features/index.ts";

const program = new Command("keelson").description(manifest.description).version(manifest.version);
for (const feature of features) feature.addCommands?.(program);

program.parseAsync().catch((error: unknown) => {
  console.error(`error: ${messageOf(error)}`);
  process.exitCode ||= 1;
});
