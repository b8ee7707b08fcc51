import type { Client } from "@keelson/client";
import { latestRelease, mastersOf, resourceIndexOf } from "@keelson/revisions";
import { findCondition, keyOf, type ObjectRef } from "@keelson/types";
import { scopeOf } from "@keelson/types/fleet";
import type { RevisionRecord } from "../policy/kinds.ts";
import { previousAvailable } from "../policy/ledger.ts";
import { isStaged, policyOf } from "../policy/rules.ts";
import { recordOf, releaseOf } from "../revision-record.ts";
import type { Assessment } from "../rolling/assess.ts";
import { isFinished, runsOf, stagedKindsIn } from "../staged/kinds.ts";
import type { UpdateRun } from "../staged/run.ts";
import { assessed, editPolicy, setRunState } from "./controls.ts";
import { readPlacement, type Subject } from "./read.ts";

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
