import { messageOf, type Resource } from "@keelson/types";
import { judge, judgeWithoutReady, type HealthRules } from "../health/availability.ts";
import { objectKey } from "../identity.ts";
import { itemsOf, resourceOf, type Item } from "./decode.ts";
import { onlyReports } from "./directives.ts";
import { isPassing } from "./errors.ts";
import type { LedgerEntry } from "./ledger.ts";
import type { Outcome, Pruning, Report } from "./outcome.ts";
import { place } from "./place.ts";
import { removeObjects, type Remnant } from "./remove.ts";
import type { WorkRun } from "./run.ts";
import { manifestsOf } from "./siblings.ts";
import { inParallel, inWaves } from "./waves.ts";

async function verdictOn(
  { result, live }: Outcome,
  resource: Resource,
  run: WorkRun,
  rules: HealthRules,
) {
  if (!live || result !== "done" || onlyReports(run.work)) return undefined;
  return (
    judge(live, rules, Date.now()) ??
    judgeWithoutReady(live, await run.member.definitionOf(resource), Date.now())
  );
}

async function reportOn(item: Item, run: WorkRun, rules: HealthRules): Promise<Report> {
  const resource = await resourceOf(item, run);
  if ("result" in resource) return { ...resource, identifier: item.identifier };
  const outcome = await place(resource, item, run);
  const identifier = { ...item.identifier, resource: resource.plural };
  return { ...outcome, identifier, verdict: await verdictOn(outcome, resource, run, rules) };
}

async function prune(unwanted: readonly LedgerEntry[], reports: readonly Report[], run: WorkRun) {
  const untouched = (entries: readonly LedgerEntry[]) =>
    entries.map((entry): Remnant => ({ entry }));
  if (unwanted.length === 0 || !run.set.isComplete) return { remnants: untouched(unwanted) };
  // A manifest with a mistyped kind or scope may be meant for the object that it replaced.
  const unreadable = new Set(
    reports.flatMap(({ reason, identifier }) =>
      reason === "DecodingErred" ? identifier.name : [],
    ),
  );
  const { doubtful = [], certain = [] } = Object.groupBy(unwanted, ({ name }) =>
    unreadable.has(name) ? "doubtful" : "certain",
  );
  try {
    const left = await removeObjects(certain, run.policy.allowsModify ? "delete" : "hold", run);
    return { remnants: [...untouched(doubtful), ...left] };
  } catch (cause) {
    if (isPassing(cause, run.work)) throw cause;
    const error = new Error(`cannot prune: ${messageOf(cause)}`, { cause });
    return { remnants: untouched(unwanted), error };
  }
}

/** Applies a Work's manifests, and then prunes what it no longer lists. */
export async function synchronize(
  run: WorkRun,
  rules: HealthRules,
): Promise<{ reports: Report[] } & Pruning> {
  const { ledger, work } = run;
  const isReport = onlyReports(work);
  const items = itemsOf(manifestsOf(work));
  const wanted = items.filter(({ refusal }) => !refusal).map(({ identifier }) => identifier);
  if (!isReport) await ledger.announce(wanted);

  const reports: Report[] = [];
  for (const wave of inWaves(items)) {
    for (const report of await inParallel(wave, (item) => reportOn(item, run, rules))) {
      reports[report.identifier.ordinal] = report;
    }
  }
  if (isReport) return { reports };

  const wantedKeys = new Set(wanted.map(objectKey));
  const unwanted = ledger.entries.filter((entry) => !wantedKeys.has(objectKey(entry)));
  const { remnants, error } = await prune(unwanted, reports, run);
  const listed = reports
    .filter(({ identifier }) => !items[identifier.ordinal]?.refusal)
    .map(({ identifier, live }) => ({
      ...identifier,
      uid: live && ledger.owns(live) ? live.metadata.uid : undefined,
    }));
  await ledger.record([...listed, ...remnants.map(({ entry }) => entry)]);
  await ledger.saveSettled();
  return { reports, heldPrune: remnants.find(({ held }) => held)?.held, pruneError: error };
}
