import { Option, type Command } from "commander";
import { withClusterFlags } from "../../cluster-flags.ts";
import type * as Actions from "./actions.ts";

const STATUS_HELP = `
Exit codes:
  0  the rollout is complete, or an undo is
  1  the command failed
  2  the rollout was halted or rolled back, or its staged run failed
  3  it had no result within --timeout, or has none yet with --no-watch`;

const outputOption = () => new Option("-o, --output <format>", "print data").choices(["json"]);

/** Adds `keelson rollout` and its verbs. */
export function addRolloutCommands(program: Command): void {
  const rollout = program.command("rollout").description("follow and steer a placement's rollout");
  const verb = (name: keyof typeof Actions, description: string, subject = "the placement") =>
    withClusterFlags(rollout.command(name))
      .description(description)
      .argument("<name>", `${subject}: cluster-scoped, or namespaced with --namespace`)
      .action(async (target: string, flags: Parameters<typeof Actions.status>[1]) => {
        const actions = await import("./actions.ts");
        await actions[name](target, flags);
      });

  verb("status", "show each cluster's progress until the rollout has a result")
    .option("--timeout <duration>", "give up after this long, such as 90s or 10m; 0 is never", "0")
    .option("--no-watch", "print the present state and exit")
    .addOption(outputOption())
    .addHelpText("after", STATUS_HELP);
  verb("plan", "preview the waves and each cluster's diff, without writing")
    .option("-f, --filename <path...>", "manifests to treat as applied to the hub")
    .option("-R, --recursive", "read directories recursively")
    .option("--strategy <name>", "the stages of an External placement; by default its last run's")
    .addOption(outputOption());
  verb("history", "list the revisions and how their rollouts went").addOption(outputOption());
  verb("pause", "change no further cluster");
  verb("resume", "lift a pause").option(
    "--retry",
    "also try a halted, rolled back or undone revision again",
  );
  verb("undo", "return to an earlier revision until the hub next changes").option(
    "--to <revision>",
    "a revision from `rollout history`; by default the last good one",
  );
  verb("approve", "approve what a staged run waits for", "the placement or the run").option(
    "--stage <name>",
    "refuse unless the run waits at this stage",
  );
}
