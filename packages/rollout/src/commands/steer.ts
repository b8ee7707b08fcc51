import type { Client } from "@keelson/client";
import { readerOf } from "@keelson/revisions";
import { keyOf, withCondition, type ObjectRef } from "@keelson/types";
import { scopeOf } from "@keelson/types/fleet";
import { isStaged, policyOf } from "../policy/rules.ts";
import { stagesOf } from "../report/staged.ts";
import { isFinished, runsOf, stagedKindsIn } from "../staged/kinds.ts";
import { assessed, editPolicy, setRunState } from "./controls.ts";
import { readPlacement } from "./read.ts";

/** Stops a rollout from changing any further cluster. Resolves to a sentence on what was done. */
export async function pauseRollout(client: Client, ref: ObjectRef): Promise<string> {
  await editPolicy(client, await readPlacement(client, ref, { clusters: false }), { paused: true });
  return `${keyOf(ref)} is paused`;
}

/** Lifts a pause. With `retry` it also tries a halted, rolled back or undone revision again. */
export async function resumeRollout(
  client: Client,
  ref: ObjectRef,
  { retry = false }: { readonly retry?: boolean } = {},
): Promise<string> {
  const subject = await readPlacement(client, ref, { clusters: retry });
  const { reader, placement } = subject;
  if (retry) {
    if (isStaged(placement)) throw new Error("a staged run cannot be retried: create a new one");
    const { id } = (await assessed(client, subject)).ledger.history[0].revision;
    const request = { action: "Retry", revision: id, time: new Date().toISOString() } as const;
    await editPolicy(client, subject, { request });
    return `${keyOf(ref)} tries revision ${id} again`;
  }
  const policy = policyOf(reader, ref);
  const [run] = isStaged(placement) ? runsOf(reader, ref) : [];
  const isStopped = run?.spec.state === "Stop" && !isFinished(run);
  if (policy?.spec.paused) await editPolicy(client, subject, {});
  if (isStopped) await setRunState(client, run, "Run");
  const head = policy?.status?.history?.[0];
  const hint =
    head?.outcome === "Halted" || head?.returnedTo
      ? `; revision ${head.revision.id} goes out again only with --retry`
      : "";
  return `${keyOf(ref)} ${policy?.spec.paused || isStopped ? "is resumed" : "was not paused"}${hint}`;
}

/** Approves what a run waits for. `ref` names the run, or the placement whose latest run it is. */
export async function approveRollout(
  client: Client,
  ref: ObjectRef,
  { stage }: { readonly stage?: string } = {},
): Promise<string> {
  const { Run, Approval } = stagedKindsIn(scopeOf(ref));
  const { namespace } = ref;
  const runs = readerOf((await client.list(Run, { namespace })).items);
  const run = runsOf(runs, ref)[0] ?? runs.get(Run, ref);
  if (!run) throw new Error(`no ${Run.kind} is named ${keyOf(ref)}, or rolls out such a placement`);
  const waiting = isFinished(run) ? undefined : stagesOf(run).find(({ approval }) => approval);
  if (!waiting?.approval) throw new Error(`run ${run.metadata.name} waits for no approval`);
  if (stage && stage !== waiting.name) {
    throw new Error(`run ${run.metadata.name} waits at stage ${waiting.name}, not ${stage}`);
  }
  const request = await client.get(Approval, { name: waiting.approval, namespace });
  const conditions = withCondition(request.status?.conditions, {
    type: "Approved",
    status: "True",
    reason: "ApprovedByCommand",
    observedGeneration: request.metadata.generation,
  });
  await client.replace(Approval, { ...request, status: { conditions } }, { subresource: "status" });
  return `${waiting.approval} is approved`;
}
