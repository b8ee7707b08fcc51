import type { Command } from "commander";
import { controllersOption, loadParts } from "../operator-parts.ts";

export function addCrdsCommand(program: Command): void {
  program
    .command("crds")
    .description("Print the operator's CRDs as YAML")
    .addOption(controllersOption())
    .action(async ({ controllers }: { controllers: string[] }) => {
      const { toYaml } = await import("@keelson/apply/manifests");
      const parts = await loadParts(controllers);
      process.stdout.write(toYaml(parts.flatMap((part) => part.crds())));
    });
}
