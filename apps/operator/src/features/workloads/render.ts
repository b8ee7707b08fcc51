import { readManifests, toYaml } from "@keelson/apply/manifests";
import { renderWorkloads, type Findings } from "@keelson/reconciler";
import { stringifyJson } from "@keelson/types";
import type { ClusterFlags } from "../../cluster-flags.ts";
import { settingsFrom, type WorkloadFlags } from "./flags.ts";

export interface RenderFlags extends ClusterFlags, WorkloadFlags {
  readonly filename?: readonly string[];
  readonly recursive?: boolean;
  readonly output: "yaml" | "json";
  readonly diff?: boolean;
}

function printFindings({ notes, errors }: Findings): void {
  for (const note of notes) console.error(`warning: ${note}`);
  for (const error of errors) console.error(`error: ${error}`);
}

async function printChildren(flags: RenderFlags): Promise<void> {
  const { filename, recursive, namespace, output } = flags;
  if (!filename) throw new Error("give the CRD, its registration and instances with -f");
  const manifests = await readManifests(filename, { recursive });
  const result = await renderWorkloads(manifests, { ...settingsFrom(flags), namespace });
  printFindings(result);
  // Part of the children would look like all of them to whatever reads the output.
  if (result.errors.length > 0) process.exitCode = 1;
  else if (output === "yaml") process.stdout.write(toYaml(result.children));
  else console.log(stringifyJson({ apiVersion: "v1", kind: "List", items: result.children }, 2));
}

export async function render(flags: RenderFlags): Promise<void> {
  await printChildren(flags);
}
