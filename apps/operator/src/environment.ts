import { Command, Option } from "commander";

const BOOLEANS: Readonly<Record<string, boolean>> = { true: true, 1: true, false: false, 0: false };

const variableOf = (option: Option) =>
  `KEELSON_${option.name().replace(/^no-/, "").replaceAll("-", "_").toUpperCase()}`;

/** A command where `KEELSON_LOG_LEVEL` stands for `--log-level`, and so for every other flag. */
export class CommandWithVariables extends Command {
  override createCommand(name?: string): Command {
    return new CommandWithVariables(name);
  }

  override addOption(option: Option): this {
    const own = variableOf(option);
    // Templates often leave a variable empty to mean that it is not set.
    if (process.env[own] === "") delete process.env[own];
    // Some flags name the variable that Scoby has for them. Keelson's own comes first.
    const variable = own in process.env ? own : (option.envVar ?? own);
    // A copy, because commands share the features' options.
    super.addOption(Object.assign(new Option(option.flags), option).env(variable));
    if (!option.required && !option.optional) this.#readAsBoolean(option, variable);
    return this;
  }

  /** Commander takes any value of a switch's variable, `false` included, to mean that it is given. */
  #readAsBoolean(option: Option, variable: string): void {
    this.on(`optionEnv:${option.name()}`, () => {
      const text = process.env[variable] ?? "";
      const value = BOOLEANS[text.toLowerCase()];
      if (typeof value !== "boolean")
        this.error(`error: ${variable} is '${text}', which is neither true nor false`);
      this.setOptionValueWithSource(option.attributeName(), value, "env");
    });
  }
}
