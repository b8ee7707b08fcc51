import { InvalidArgumentError, Option, type Command } from "commander";
import { withClusterFlags } from "../../cluster-flags.ts";
import type { Feature } from "../../feature.ts";
import type { ApplyFlags, InputFlags } from "./flags.ts";

function parseBoolean(text: string): boolean {
  if (text === "true" || text === "false") return text === "true";
  throw new InvalidArgumentError("Use true or false.");
}

/** A switch that also takes `=true` and `=false`, as kubectl's do. */
const toggle = (flags: string, description: string) =>
  new Option(`${flags} [true|false]`, description).preset("true").argParser(parseBoolean);

function withInputFlags(command: Command): Command {
  const addPaths = (text: string, paths: string[] = []) => [...paths, ...text.split(",")];
  return withClusterFlags(command)
    .requiredOption(
      "-f, --filename <path>",
      "a file, a folder or - for stdin; repeatable",
      addPaths,
    )
    .option("-R, --recursive", "also read the folders within folders")
    .option("-l, --selector <labels>", "take only the objects whose labels match")
    .addOption(toggle("--server-side", "let the server merge, by field ownership"))
    .addOption(toggle("--force-conflicts", "with --server-side, take fields from other managers"))
    .addOption(toggle("--overwrite", "with false, refuse to undo others' changes").default(true))
    .option("--field-manager <name>", "the owner of the fields written; by default as kubectl");
}

// kubectl's `diff` keeps 1 for "there are differences".
const DIFF_FAILED = 2;

export const apply: Feature = {
  addCommands(program) {
    withInputFlags(program.command("apply").description("Create or update objects from manifests"))
      .addOption(
        new Option("--dry-run [where]", "store nothing, and check here or on the server")
          .choices(["none", "client", "server"])
          .preset("client"),
      )
      .addOption(
        new Option("-o, --output <format>", "print the objects").choices(["name", "json", "yaml"]),
      )
      .action(async (flags: ApplyFlags) => {
        const { runApply } = await import("./apply.ts");
        if (!(await runApply(flags))) process.exitCode = 1;
      });

    withInputFlags(program.command("diff").description("Show what apply would change"))
      .exitOverride(({ exitCode }) => process.exit(exitCode && DIFF_FAILED))
      .action(async (flags: InputFlags) => {
        process.exitCode = DIFF_FAILED;
        const { runDiff } = await import("./diff.ts");
        const { succeeded, differs } = await runDiff(flags);
        if (succeeded) process.exitCode = differs ? 1 : 0;
      });
  },
};
