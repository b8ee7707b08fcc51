import { Option, type Command } from "commander";
import manifest from "../../package.json" with { type: "json" };
import { withClusterFlags } from "../cluster-flags.ts";
import type { InstallFlags } from "../install/install.ts";
import type { UninstallFlags } from "../install/uninstall.ts";
import { DEFAULT_NAMESPACE, operatorOptions } from "../operator-parts.ts";
import { wholeNumber } from "../whole-number.ts";

/** Adds flags, and collects their values as they were typed, for the Deployment's arguments. */
function passOn(command: Command, options: readonly Option[]): () => string[] {
  const typed = new Map<Option, string>();
  for (const option of options) {
    command.addOption(option);
    for (const source of ["option", "optionEnv"])
      command.on(`${source}:${option.name()}`, (text: string) => typed.set(option, text));
  }
  return () =>
    [...typed]
      .filter(([option]) => command.getOptionValue(option.attributeName()) !== false)
      .map(([option, text]) => `--${option.name()}${option.required ? `=${text}` : ""}`);
}

export function addInstallCommands(program: Command): void {
  const install = program
    .command("install")
    .description(
      `Put the operator on a cluster or upgrade it, in ${DEFAULT_NAMESPACE} unless -n says otherwise`,
    )
    .option("--image <image>", "the operator's image", `keelson:${manifest.version}`)
    .option("--replicas <count>", "how many Pods to run", wholeNumber(1, 64), 2)
    .option("--dry-run", "reach no cluster, and only print what would be installed")
    .addOption(
      new Option("-o, --output <format>", "print the objects").choices(["name", "json", "yaml"]),
    );
  const runArguments = passOn(install, operatorOptions());
  withClusterFlags(install).action(async (flags: InstallFlags) =>
    (await import("../install/install.ts")).install(flags, runArguments()),
  );

  withClusterFlags(program.command("uninstall"))
    .description("Take the operator off a cluster. Workloads and custom resources stay")
    .option("--delete-crds", "also delete Keelson's CRDs, and so all objects of those kinds")
    .option(
      "--timeout <seconds>",
      "how long to wait for its Pods to end",
      wholeNumber(1, 3600),
      120,
    )
    .action(async (flags: UninstallFlags) =>
      (await import("../install/uninstall.ts")).uninstall(flags),
    );
}
