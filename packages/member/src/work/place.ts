import { isNotFound } from "@keelson/client";
import { RECONCILE_POLICY_ANNOTATION, type PolicyDecision } from "@keelson/reconcile-policy";
import { messageOf, type Resource, type Unstructured } from "@keelson/types";
import { HELD_BACK } from "@keelson/types/fleet";
import { Copy } from "./copy.ts";
import type { Item } from "./decode.ts";
import { detailsOf, MISSING } from "./differences.ts";
import { isPassing } from "./errors.ts";
import { PLACED_LABEL } from "./member-view.ts";
import { failure, notYet, type Outcome } from "./outcome.ts";
import { standingOf } from "./ownership.ts";
import type { WorkRun } from "./run.ts";
import { isNamespace } from "./siblings.ts";

const applied = (live: Unstructured): Outcome => ({
  result: "done",
  reason: "Applied",
  message: "The manifest is applied",
  live,
});

function heldBack({ error }: PolicyDecision, where: string, what: string): Outcome {
  const cause = error
    ? `${error.message}. That counts as skip`
    : `${RECONCILE_POLICY_ANNOTATION} is skip`;
  return {
    result: "held",
    reason: HELD_BACK,
    message: `${cause} ${where}, which holds back ${what}`,
  };
}

const ON_PLACEMENT = "on the placement";

async function reportDiff(copy: Copy, live: Unstructured | undefined): Promise<Outcome> {
  const diffs = live ? await copy.differences(live) : MISSING;
  return diffs.length > 0
    ? { result: "done", reason: "FoundDiff", message: "The member's object differs", diffs, live }
    : { result: "done", reason: "NoDiffFound", message: "The member's object matches", live };
}

async function create(copy: Copy, { manifest }: Item, run: WorkRun): Promise<Outcome> {
  if (!run.policy.allowsModify) return heldBack(run.policy, ON_PLACEMENT, "its creation");
  const { namespace } = manifest.metadata;
  const home = namespace ? await run.member.namespace(namespace) : undefined;
  if (home?.metadata.deletionTimestamp) return notYet(`Namespace ${namespace} is terminating`);
  try {
    return applied(await copy.apply(undefined));
  } catch (error) {
    const isHomeless = namespace && !home && isNotFound(error);
    if (!isHomeless || !run.set.mayBring(isNamespace(namespace))) throw error;
    return notYet(`It waits for Namespace ${namespace}`);
  }
}

/** Under `skip`: an object that needs no write counts as applied. */
async function observeOnly(
  copy: Copy,
  live: Unstructured,
  item: Item,
  run: WorkRun,
  policy: PolicyDecision,
) {
  const changes = copy.isSettled(live) ? [] : await copy.changes(live);
  // Server-side apply keeps no record from which to tell that a field was taken out.
  const mayRemove =
    run.strategy.type === "ServerSideApply" && run.ledger.owns(live) && !copy.isCurrent(live);
  if (changes.length === 0 && !mayRemove) return applied(live);
  const where = policy === run.policy ? ON_PLACEMENT : `on the member's ${policy.source}`;
  return { ...heldBack(policy, where, "a change"), drifts: detailsOf(changes, item.manifest) };
}

async function update(copy: Copy, live: Unstructured, item: Item, run: WorkRun): Promise<Outcome> {
  const { whenToTakeOver, whenToApply } = run.strategy;
  if (live.metadata.deletionTimestamp) return notYet("The member's object is terminating");
  const { isOurs, lapsed, obstacle } = standingOf(live, item.identifier, run);
  if (!isOurs && whenToTakeOver === "Never") {
    return failure("NotTakenOver", "It exists on the member, and whenToTakeOver is Never");
  }
  if (obstacle) return obstacle;

  const policy = run.policy.allowsModify ? await run.member.policyOf(live) : run.policy;
  if (!policy.allowsModify) return observeOnly(copy, live, item, run, policy);

  if (!isOurs && whenToTakeOver === "IfNoDiff") {
    const diffs = await copy.differences(live);
    const message = "It exists on the member and differs, and whenToTakeOver is IfNoDiff";
    if (diffs.length > 0) return { ...failure("FailedToTakeOver", message), diffs };
  }
  const isSettled = copy.isSettled(live);
  const mayHaveDrifted = !isSettled || run.strategy.comparisonOption === "FullComparison";
  if (isOurs && whenToApply === "IfNotDrifted" && copy.isCurrent(live) && mayHaveDrifted) {
    const drifts = await copy.differences(live);
    const message = "It has drifted, and whenToApply is IfNotDrifted";
    if (drifts.length > 0) return { ...failure("FoundDrifts", message), drifts };
  }
  if (isSettled && lapsed.length === 0) return applied(live);
  if (isOurs && !run.ledger.owns(live) && !(await run.ledger.isStanding())) {
    return { ...notYet("Its AppliedWork is being deleted"), retry: true };
  }
  return applied(
    await copy.apply(lapsed.length > 0 ? await copy.replaceOwners(live, lapsed) : live),
  );
}

async function read(resource: Resource, { manifest }: Item, { member, strategy, policy }: WorkRun) {
  const placed = await member.placed(resource, manifest.metadata);
  if (placed) return placed;
  const willWrite = strategy.type !== "ReportDiff" && policy.allowsModify;
  return willWrite
    ? member.client.find(resource, manifest.metadata)
    : member.observe(resource, manifest.metadata);
}

/** Brings one object in line with its manifest, as far as strategy and policy allow. */
export async function place(resource: Resource, item: Item, run: WorkRun): Promise<Outcome> {
  const { member, strategy } = run;
  const isReport = strategy.type === "ReportDiff";
  const copy = new Copy(resource, item.manifest, run);
  let reason = isReport ? "FailedToReportDiff" : "FailedToFindObjInMemberCluster";
  let live: Unstructured | undefined;
  try {
    live = await read(resource, item, run);
    if (isReport) return await reportDiff(copy, live);
    reason = "ManifestApplyFailed";
    const outcome = await (live ? update(copy, live, item, run) : create(copy, item, run));
    live = outcome.live ?? live;
    if (!live) return outcome;

    // An object that stays unadopted is outside the watch of placed ones.
    const isWatched = live.metadata.labels?.[PLACED_LABEL] === "true";
    const seen = isWatched ? live : await member.observe(resource, live.metadata);
    const retry = seen?.metadata.resourceVersion !== live.metadata.resourceVersion;
    const isFull = outcome.result === "done" && strategy.comparisonOption === "FullComparison";
    return { ...outcome, live, retry, ...(isFull && { drifts: await copy.differences(live) }) };
  } catch (error) {
    if (isPassing(error, run.work)) throw error;
    return { ...failure(reason, messageOf(error)), live, retry: true };
  }
}
