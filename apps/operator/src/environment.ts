import type { Command, Option } from "commander";

const PREFIX = "KEELSON_";
const BOOLEANS: Readonly<Record<string, boolean>> = { true: true, 1: true, false: false, 0: false };

const variableOf = (option: Option) =>
  PREFIX + option.name().replace(/^no-/, "").replaceAll("-", "_").toUpperCase();

/** Commander takes any value of a switch's variable, `false` included, to mean that it is given. */
function readAsBoolean(command: Command, option: Option, variable: string): void {
  command.on(`optionEnv:${option.name()}`, () => {
    const text = process.env[variable] ?? "";
    const value = BOOLEANS[text.toLowerCase()];
    if (typeof value !== "boolean")
      command.error(`error: ${variable} is '${text}', which is neither true nor false`);
    command.setOptionValueWithSource(option.attributeName(), value, "env");
  });
}

/** Lets `KEELSON_LOG_LEVEL` stand for `--log-level`, and so for every flag of every subcommand. */
export function readFlagsFromEnvironment(parent: Command): void {
  for (const command of parent.commands) {
    for (const option of command.options) {
      const own = variableOf(option);
      // Templates often leave a variable empty to mean that it is not set.
      if (process.env[own] === "") delete process.env[own];
      // Some flags name the variable that Scoby has for them. Keelson's own comes first.
      const variable = own in process.env ? own : (option.envVar ?? own);
      option.env(variable);
      if (!option.required && !option.optional) readAsBoolean(command, option, variable);
    }
    readFlagsFromEnvironment(command);
  }
}
