import { Option } from "commander";
import { withClusterFlags } from "../../cluster-flags.ts";
import type { Feature } from "../../feature.ts";
import { settingsFrom, workloadOptions, type WorkloadFlags } from "./flags.ts";
import type { RenderFlags } from "./render.ts";

export const workloads: Feature = {
  addCommands(program) {
    const command = program
      .command("render")
      .description(
        "Print the children that CRDs, registrations and instances give, with no cluster",
      )
      .option(
        "-f, --filename <paths...>",
        "files or folders, or - for standard input; objects that instances refer to belong here too",
      )
      .option("-R, --recursive", "also read the folders within folders")
      .addOption(
        new Option("-o, --output <format>", "the format").choices(["yaml", "json"]).default("yaml"),
      )
      .option("--diff", "compare with the cluster, and say which workloads would restart");
    for (const option of workloadOptions()) command.addOption(option);
    withClusterFlags(command).action(async (flags: RenderFlags) => {
      const { render } = await import("./render.ts");
      await render(flags);
    });
  },
  operator: {
    group: "workloads",
    options: workloadOptions(),
    async load() {
      const { CRDRegistration, workloadControllers } = await import("@keelson/reconciler");
      return {
        crds: () => [CRDRegistration.crd()],
        controllers: (settings) =>
          workloadControllers(settingsFrom(settings as WorkloadFlags, settings.namespace)),
      };
    },
  },
};
