import { planApply, type Applied } from "@keelson/apply";
import { toYaml } from "@keelson/apply/manifests";
import { stringifyJson, type KubeObject } from "@keelson/types";
import { runBatch, type Job } from "./batch.ts";
import type { ApplyFlags } from "./flags.ts";
import { nameOf } from "./report.ts";

const SUFFIXES = { none: "", client: " (dry run)", server: " (server dry run)" };

async function planOnly({ applier, resource, object, options }: Job): Promise<Applied> {
  const { element, isNoop, merged, warnings } = await applier.plan(resource, object, options);
  const outcome = element.remote ? (isNoop ? "unchanged" : "configured") : "created";
  return { outcome, object: merged as KubeObject, warnings };
}

function printObjects(objects: readonly KubeObject[], format: "json" | "yaml"): void {
  const items = objects.map((object) => ({
    ...object,
    metadata: { ...object.metadata, managedFields: undefined },
  }));
  const output =
    items.length === 1 ? items[0] : { apiVersion: "v1", items, kind: "List", metadata: {} };
  process.stdout.write(format === "json" ? `${stringifyJson(output, 4)}\n` : toYaml([output]));
}

/** `keelson apply`. Resolves to whether every object went through. */
export async function runApply(flags: ApplyFlags): Promise<boolean> {
  const { dryRun = "none", output, serverSide } = flags;
  if (serverSide && dryRun === "client") {
    throw new Error("--dry-run=client does not work with --server-side: use --dry-run=server");
  }
  const objects: (KubeObject | undefined)[] = [];
  const describe = (index: number, { outcome, object }: Omit<Applied, "warnings">) => {
    if (output === "name") return nameOf(object);
    if (!output) {
      return `${nameOf(object)} ${serverSide ? "serverside-applied" : outcome}${SUFFIXES[dryRun]}`;
    }
    objects[index] = object;
    return "";
  };

  const succeeded = await runBatch(flags, {
    async run(job) {
      const { applier, resource, object } = job;
      // kubectl's line for a server-side apply is the same whatever was there, so nothing is read.
      const live = serverSide ? null : job.options.live;
      const options = { ...job.options, live, dryRun: dryRun === "server" };
      const applied = await (dryRun === "client"
        ? planOnly(job)
        : applier.apply(resource, object, options));
      applied.warnings.forEach(job.warn);
      return describe(job.index, applied);
    },
    assumeNew:
      dryRun === "none"
        ? undefined
        : ({ index, object }) =>
            describe(index, {
              outcome: "created",
              object: planApply(object, null).merged as KubeObject,
            }),
  });
  if ((output === "json" || output === "yaml") && objects.length > 0) {
    printObjects(
      objects.filter((object) => object !== undefined),
      output,
    );
  }
  return succeeded;
}
