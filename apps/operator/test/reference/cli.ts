import type { Command } from "commander";
import { code, table } from "./markdown.ts";

function* sections(parent: Command, path: string): Generator<string> {
  for (const command of parent.commands) {
    const help = command.createHelp();
    const name = `${path} ${command.name()}`;
    yield `## ${name}`;
    yield `${code(`${name} ${command.usage()}`)}: ${command.description()}.`;
    const rows = [
      ...command.registeredArguments.map((item) => [code(item.name()), item.description]),
      ...command.options.map((item) => [code(item.flags), help.optionDescription(item)]),
    ];
    if (rows.length > 0) yield table(["Argument or flag", "Meaning"], rows);
    yield* sections(command, name);
  }
}

const INTRODUCTION = `# Commands

<!-- Generated from the code by \`pnpm run generate\`. -->

Every flag can come from \`KEELSON_\` and its name in capitals. A flag on the command line wins, an empty variable counts as unset, and a switch takes \`true\` or \`false\`. A variable holds for every command that has its flag. Where a flag lists another variable, the \`KEELSON_\` one works too and comes first.`;

export const cliReference = (program: Command) =>
  `${[INTRODUCTION, ...sections(program, program.name())].join("\n\n")}\n`;
