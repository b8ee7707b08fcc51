import { readManifests, toYaml } from "@keelson/apply/manifests";
import { diffWorkloads, renderWorkloads, type Findings } from "@keelson/reconciler";
import { stringifyJson } from "@keelson/types";
import { connectTo, type ClusterFlags } from "../../cluster-flags.ts";
import { describeDiff } from "./describe-diff.ts";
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

/** Exits as `kubectl diff` does: 0 if nothing would change, 1 if something would, 2 on an error. */
async function printDiff(flags: RenderFlags): Promise<void> {
  const { filename, recursive, namespace, output } = flags;
  process.exitCode = 2;
  const manifests = filename ? await readManifests(filename, { recursive }) : [];
  await using client = await connectTo(flags);
  const result = await diffWorkloads(client, manifests, { ...settingsFrom(flags), namespace });
  const { workloads, errors } = result;
  printFindings(result);
  console.log(output === "json" ? stringifyJson({ workloads }, 2) : describeDiff(workloads));
  if (errors.length === 0)
    process.exitCode = Number(workloads.some(({ effect }) => effect !== "none"));
}

export function render(flags: RenderFlags): Promise<void> {
  return flags.diff ? printDiff(flags) : printChildren(flags);
}
