import type { Client } from "@keelson/client";
import {
  latestRelease,
  mastersOf,
  readerOf,
  resourceIndexOf,
  type Reader,
} from "@keelson/revisions";
import { findCondition, keyOf, withCondition, type ObjectRef } from "@keelson/types";
import { scopeOf, type Placement } from "@keelson/types/fleet";
import type { PolicySpec, RevisionRecord } from "../policy/kinds.ts";
import { previousAvailable } from "../policy/ledger.ts";
import { isStaged, policyKindIn, policyOf } from "../policy/rules.ts";
import { stagesOf } from "../report/staged.ts";
import { recordOf, releaseOf } from "../revision-record.ts";
import { assess, type Assessment } from "../rolling/assess.ts";
import { isFinished, runsOf, stagedKindsIn } from "../staged/kinds.ts";
import type { UpdateRun } from "../staged/run.ts";
import { pendingEdit } from "./pending-edit.ts";
import { readPlacement } from "./read.ts";

interface Subject {
  readonly reader: Reader;
  readonly placement: Placement;
}

/** Changes a placement's policy. One is made if need be: an empty policy holds nothing back. */
async function editPolicy(client: Client, { reader, placement }: Subject, spec: PolicySpec) {
  const { name, namespace } = placement.metadata;
  const kind = policyKindIn(scopeOf(placement.metadata));
  if (!policyOf(reader, placement.metadata)) {
    await client.create(kind, { metadata: { name, namespace }, spec });
    return;
  }
  // A merge patch would mix a request with the one before it.
  const request = spec.request && { ...spec.request, to: spec.request.to ?? null };
  const paused = spec.paused || null;
  await client.patch(kind, { name, namespace }, { spec: { paused, request } });
}

async function assessed(client: Client, { reader, placement }: Subject): Promise<Assessment> {
  const source = latestRelease(reader, placement.metadata);
  const edit = await pendingEdit(client, reader, placement);
  if (!source || edit) throw new Error(`try again: ${edit ?? "a snapshot is still to be made"}`);
  const policy = policyOf(reader, placement.metadata);
  return assess({ reader, placement, policy, source, now: Date.now() });
}

function setRunState(client: Client, run: UpdateRun, state: "Run" | "Stop") {
  return client.patch(stagedKindsIn(scopeOf(run.metadata)).Run, run.metadata, { spec: { state } });
}

/** Stops a rollout from changing any further cluster. Resolves to a sentence on what was done. */
export async function pauseRollout(client: Client, ref: ObjectRef): Promise<string> {
  await editPolicy(client, await readPlacement(client, ref), { paused: true });
  return `${keyOf(ref)} is paused`;
}

/** Lifts a pause. With `retry` it also tries a halted, rolled back or undone revision again. */
export async function resumeRollout(
  client: Client,
  ref: ObjectRef,
  { retry = false }: { readonly retry?: boolean } = {},
): Promise<string> {
  const subject = await readPlacement(client, ref);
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

/** The index of the newest resource snapshot before this one. */
function indexBefore({ reader, placement }: Subject, index: number): number {
  const earlier = mastersOf(reader, placement.metadata).find(
    (item) => resourceIndexOf(item) < index,
  );
  if (!earlier) throw new Error(`${keyOf(placement.metadata)} has no earlier revision`);
  return resourceIndexOf(earlier);
}

function wayBack(subject: Subject, { ledger, target }: Assessment, to?: string): RevisionRecord {
  const { reader, placement } = subject;
  const records = [ledger.lastAvailable, ...ledger.history.map(({ revision }) => revision)];
  const recorded = to
    ? records.find((record) => record?.id === to)
    : previousAvailable(ledger, [ledger.history[0].revision.id, recordOf(target).id]);
  if (recorded && releaseOf(reader, placement.metadata, recorded)) return recorded;
  if (recorded) throw new Error(`the snapshots of revision ${recorded.id} have been pruned`);

  const taken = target.snapshots[0].metadata.creationTimestamp ?? "";
  if (!to && target.overrides.some(({ metadata }) => (metadata.creationTimestamp ?? "") > taken)) {
    throw new Error(
      "the last change was to an override, and no rollout policy has recorded what came before: edit the override, or name a revision with --to",
    );
  }
  const resourceIndex = to ?? indexBefore(subject, target.index);
  const release = latestRelease(reader, placement.metadata, { resourceIndex });
  if (!release) throw new Error(`${keyOf(placement.metadata)} has no revision ${resourceIndex}`);
  return recordOf(release);
}

async function undoByRun(client: Client, subject: Subject, to?: string): Promise<string> {
  const { reader, placement } = subject;
  const { name, namespace } = placement.metadata;
  const indexOf = (run: UpdateRun) => run.status?.resourceSnapshotIndexUsed;
  const runs = runsOf(reader, placement.metadata).filter(indexOf);
  const [last] = runs;
  if (!last) throw new Error(`${keyOf(placement.metadata)} has no staged run to undo`);
  const good = runs.find(
    (run) =>
      Number(indexOf(run)) < Number(indexOf(last)) &&
      findCondition(run, "Succeeded")?.status === "True",
  );
  const resourceIndex =
    to ?? (good && indexOf(good)) ?? `${indexBefore(subject, Number(indexOf(last)))}`;
  if (!latestRelease(reader, placement.metadata, { resourceIndex })) {
    throw new Error(`${keyOf(placement.metadata)} has no revision ${resourceIndex}`);
  }
  for (const run of runs) {
    if (run.spec.state === "Run" && !isFinished(run)) await setRunState(client, run, "Stop");
  }
  const created = await client.create(stagedKindsIn(scopeOf(placement.metadata)).Run, {
    metadata: { generateName: `${name.slice(0, 50)}-undo-`, namespace },
    spec: { ...last.spec, resourceSnapshotIndex: resourceIndex, state: "Run" },
  });
  if (policyOf(reader, placement.metadata)?.spec.paused) await editPolicy(client, subject, {});
  return `run ${created.metadata.name} returns ${name} to revision ${resourceIndex}`;
}

/** Returns the clusters to an earlier revision until the hub next changes, and lifts a pause. */
export async function undoRollout(
  client: Client,
  ref: ObjectRef,
  options: { readonly to?: string } = {},
): Promise<string> {
  const subject = await readPlacement(client, ref);
  if (isStaged(subject.placement)) return undoByRun(client, subject, options.to);
  const assessment = await assessed(client, subject);
  const revision = assessment.ledger.history[0].revision.id;
  const to = wayBack(subject, assessment, options.to);
  if (to.id === revision) {
    throw new Error(`revision ${revision} is the hub's own: roll it out with resume --retry`);
  }
  const request = { action: "Undo", revision, to, time: new Date().toISOString() } as const;
  await editPolicy(client, subject, { request });
  return `${keyOf(ref)} returns to revision ${to.id} until the hub next changes`;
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
