import type { PolicyDecision } from "@keelson/reconcile-policy";
import type { Cluster, Context } from "@keelson/runtime";
import { DEFAULT_APPLY_STRATEGY, Work, WORK_ANNOTATIONS } from "@keelson/types/fleet";
import type { HealthRules } from "../health/availability.ts";
import { Ledger } from "./ledger.ts";
import { MemberView, policies } from "./member-view.ts";
import { Recollection } from "./recollection.ts";
import { removeObjects } from "./remove.ts";
import type { WorkRun } from "./run.ts";
import { siblingsOf, WorkSet } from "./siblings.ts";
import { workStatus } from "./status.ts";
import { synchronize } from "./synchronize.ts";

/** How long a Work waits for its objects to finish terminating. They go in the end either way. */
const TERMINATION_PATIENCE_MS = 5 * 60_000;

function runFor(
  work: Work,
  parts: Pick<WorkRun, "member" | "ledger" | "recollection">,
  { cache }: Context<Work>,
): WorkRun {
  return {
    work,
    ...parts,
    strategy: work.spec.applyStrategy ?? DEFAULT_APPLY_STRATEGY,
    policy: policies.resolve(work, { metadata: {} }) as PolicyDecision,
    set: new WorkSet(work, siblingsOf(work, cache)),
    workExists: (name) => cache.get(Work, name) !== undefined,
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
  const run = runFor(work, { member, ledger, recollection: new Recollection() }, context);
  const { annotations, deletionTimestamp = "" } = work.metadata;
  const mayDelete =
    run.policy.allowsDelete &&
    run.strategy.type !== "ReportDiff" &&
    annotations?.[WORK_ANNOTATIONS.abandon] !== "true";
  const remnants = await removeObjects(ledger.entries, mayDelete ? "delete" : "leave", run);
  const waitMs = Date.parse(deletionTimestamp) + TERMINATION_PATIENCE_MS - Date.now();
  if (remnants.length > 0 && waitMs > 0) {
    context.requeueAfter(waitMs);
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
    runFor(work, { member, ledger, recollection }, context),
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
