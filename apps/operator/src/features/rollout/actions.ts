import type { Client } from "@keelson/client";
import * as rollout from "@keelson/rollout";
import { stringifyJson, type ObjectRef } from "@keelson/types";
import { ClusterResourcePlacement, ResourcePlacement, wasBound } from "@keelson/types/fleet";
import { connectTo, type ClusterFlags } from "../../cluster-flags.ts";
import { formatHistory, formatPreview } from "./format.ts";
import { createProgressView } from "./progress-view.ts";

type Flags<More = unknown> = ClusterFlags & More & { readonly output?: "json" };

const EXIT_CODES = { Succeeded: 0, Failed: 2, Open: 3 };

/** Without `--namespace` a name is cluster-scoped, unless only the context's namespace has it. */
async function resolve(client: Client, name: string, flags: ClusterFlags): Promise<ObjectRef> {
  const namespaced = { name, namespace: client.namespace };
  if (flags.namespace) return namespaced;
  if (await client.find(ClusterResourcePlacement, { name })) return { name };
  return (await client.find(ResourcePlacement, namespaced)) ? namespaced : { name };
}

const printing =
  <More>(act: (client: Client, ref: ObjectRef, flags: Flags<More>) => Promise<string>) =>
  async (name: string, flags: Flags<More>) => {
    await using client = await connectTo(flags);
    console.log(await act(client, await resolve(client, name, flags), flags));
  };

export const pause = printing(rollout.pauseRollout);
export const resume = printing<{ retry?: boolean }>(rollout.resumeRollout);
export const undo = printing<{ to?: string }>(rollout.undoRollout);
export const approve = printing<{ stage?: string }>(rollout.approveRollout);

export const history = printing(async (client, ref, { output }) => {
  const entries = await rollout.rolloutHistory(client, ref);
  return output ? stringifyJson(entries, 2) : formatHistory(entries);
});

type PlanFlags = { filename?: string[]; recursive?: boolean; strategy?: string };

export const plan = printing<PlanFlags>(async (client, ref, flags) => {
  const { readManifests } = await import("@keelson/apply/manifests");
  const { schedule } = await import("@keelson/placement");
  const preview = await rollout.previewRollout(client, ref, {
    strategy: flags.strategy,
    manifests: flags.filename && (await readManifests(flags.filename, flags)),
    pickClusters({ metadata: { namespace }, spec: { policy } }, clusters, bindings) {
      const earlier = bindings.map((binding) => ({
        decision: binding.spec.clusterDecision,
        isSamePolicy: false,
        isBound: wasBound(binding),
      }));
      const { picked } = schedule({ policy, clusters, earlier, namespace, now: Date.now() });
      return picked.map(({ clusterName }) => clusterName);
    },
  });
  if (preview.clusters.some(({ problem }) => problem)) process.exitCode = EXIT_CODES.Failed;
  return flags.output ? stringifyJson(preview, 2) : formatPreview(preview);
});

function timeoutSignal(timeout: string): AbortSignal | undefined {
  if (timeout !== "0" && !rollout.isDuration(timeout)) {
    throw new Error(`--timeout: "${timeout}" is not a duration such as 90s, 10m or 1h30m`);
  }
  const delayMs = Math.min(Math.ceil(rollout.durationMs(timeout)), 2 ** 31 - 1);
  return delayMs > 0 ? AbortSignal.timeout(delayMs) : undefined;
}

export async function status(name: string, flags: Flags<{ timeout: string; watch: boolean }>) {
  const signal = timeoutSignal(flags.timeout);
  await using connection = await connectTo(flags);
  const client = connection.with({ signal });
  const view = createProgressView(flags.output);
  try {
    const ref = await resolve(client, name, flags);
    const report = flags.watch
      ? await rollout.followRollout(client, ref, { onReport: view.show, signal })
      : await rollout.rolloutStatus(client, ref);
    view.finish(report);
    process.exitCode = EXIT_CODES[report.result ?? "Open"];
  } catch (error) {
    view.finish();
    if (!signal?.aborted) throw error;
    console.error(`error: the rollout of ${name} had no result within ${flags.timeout}`);
    process.exitCode = EXIT_CODES.Open;
  }
}
