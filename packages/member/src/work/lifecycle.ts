import type { Cluster, Context } from "@keelson/runtime";
import { DEFAULT_APPLY_STRATEGY, type Work } from "@keelson/types/fleet";
import type { HealthRules } from "../health/availability.ts";
import { policyOfWork, takesObjectsAlong } from "./directives.ts";
import { Ledger } from "./ledger.ts";
import { MemberView } from "./member-view.ts";
import { followWorks, wishesOf, type Wishes } from "./member-works.ts";
import { Recollection } from "./recollection.ts";
import { removeObjects } from "./remove.ts";
import type { WorkRun } from "./run.ts";
import { WorkSet } from "./siblings.ts";
import { workStatus } from "./status.ts";
import { synchronize } from "./synchronize.ts";

/** How long a Work waits for its objects to finish terminating. They go in the end either way. */
const TERMINATION_PATIENCE_MS = 5 * 60_000;

/** How long a Namespace or CRD waits for the placements in it, which are often deleted with it. */
const CONTENTS_PATIENCE_MS = 15_000;

async function runFor(
  work: Work,
  parts: Pick<WorkRun, "member" | "ledger" | "recollection">,
  context: Context<Work>,
): Promise<WorkRun> {
  const works = await followWorks(work, context);
  let wishes: Wishes | undefined;
  return {
    work,
    ...parts,
    strategy: work.spec.applyStrategy ?? DEFAULT_APPLY_STRATEGY,
    policy: policyOfWork(work),
    set: new WorkSet(work, works),
    works,
    wishes: () => (wishes ??= wishesOf(works.list())),
    requeueAfter: context.requeueAfter,
  };
}

/** Takes a deleted Work's objects off the member, or lets go of them. Resolves to whether it is done. */
export async function withdraw(
  work: Work,
  cluster: Cluster,
  context: Context<Work>,
): Promise<boolean> {
  const member = new MemberView(context, cluster);
  // The watch may not yet show one that was made a moment ago, or by another replica.
  const ledger = await Ledger.fetch(work, member);
  if (!ledger) return true;
  const run = await runFor(work, { member, ledger, recollection: new Recollection() }, context);
  const waitedMs = Date.now() - Date.parse(work.metadata.deletionTimestamp ?? "");
  const [intent, patienceMs] =
    waitedMs < CONTENTS_PATIENCE_MS
      ? (["delete", CONTENTS_PATIENCE_MS] as const)
      : (["delete-or-leave", TERMINATION_PATIENCE_MS] as const);
  const remnants = await removeObjects(
    ledger.entries,
    takesObjectsAlong(work) ? intent : "leave",
    run,
  );
  if (remnants.length > 0 && waitedMs < patienceMs) {
    // Or each later run would ask the member again for every object that has gone.
    await ledger.record(remnants.map(({ entry }) => entry));
    context.requeueAfter(patienceMs - waitedMs);
    return false;
  }
  await ledger.delete();
  return true;
}

/** Makes the member match a Work, and reports how that went. */
export async function carryOut(
  work: Work,
  {
    cluster,
    rules,
    recollection,
  }: { cluster: Cluster; rules: HealthRules; recollection: Recollection },
  context: Context<Work>,
): Promise<void> {
  const member = new MemberView(context, cluster);
  const ledger = (await Ledger.find(work, member, context)) ?? (await Ledger.create(work, member));
  if (ledger.isDeleting) return;
  const { reports, heldPrune, pruneError } = await synchronize(
    await runFor(work, { member, ledger, recollection }, context),
    rules,
  );
  const now = Date.now();
  context.status.replace(workStatus(work, reports, { now, heldPrune, pruneError }));
  for (const { verdict } of reports) {
    if (verdict?.untilMs) context.requeueAfter(verdict.untilMs - now);
  }
  const unfinished = reports.find(({ retry }) => retry);
  if (unfinished) {
    const { kind, name } = unfinished.identifier;
    throw new Error(`${kind} ${name}: ${unfinished.message}`);
  }
  if (pruneError) throw pruneError;
}
