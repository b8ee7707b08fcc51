import { RECONCILE_POLICY_ANNOTATION } from "@keelson/reconcile-policy";
import { describeObject, type KubeObject, type Resource } from "@keelson/types";
import { FleetAnnotation } from "@keelson/types/fleet";
import { PRIOR_STATUS_ANNOTATION } from "../health/availability.ts";
import { objectKey } from "../identity.ts";
import { claimOnContents } from "./contents.ts";
import type { LedgerEntry } from "./ledger.ts";
import { PLACED_LABEL } from "./member-view.ts";
import type { WorkRun } from "./run.ts";
import { inParallel, inWaves } from "./waves.ts";

/**
 * What to do with objects that their own policy does not protect. A Namespace or CRD whose
 * contents are still wanted is kept for later by `delete`, and let go of by `delete-or-leave`.
 */
type Intent = "delete" | "delete-or-leave" | "leave" | "hold";

/** An object that has not left the Work yet. */
export interface Remnant {
  readonly entry: LedgerEntry;
  /** Set if a policy keeps it. Otherwise it is terminating, or waits for its contents to go. */
  readonly held?: string;
}

const marks = (label: string | null) => ({
  labels: { [PLACED_LABEL]: label },
  annotations: { [FleetAnnotation.specHash]: null, [PRIOR_STATUS_ANNOTATION]: null },
});

const MARKS_LEFT = {
  /** The next Work takes it up as one of the fleet's own. */
  moving: {},
  /** It stays findable, so that its Namespace or CRD is not deleted over it. */
  detached: marks("detached"),
  released: marks(null),
};

async function disown(
  resource: Resource,
  live: KubeObject,
  { member, ledger }: WorkRun,
  as: keyof typeof MARKS_LEFT,
): Promise<undefined> {
  await member.client.patch(resource, live.metadata, {
    metadata: {
      resourceVersion: live.metadata.resourceVersion,
      ownerReferences: ledger.otherOwnersOf(live),
      ...MARKS_LEFT[as],
    },
  });
}

async function removeOne(
  entry: LedgerEntry,
  intent: Intent,
  run: WorkRun,
): Promise<Remnant | undefined> {
  const { member, ledger, set, work } = run;
  const resource = await member.resolveAnyVersion(entry);
  if (resource?.namespaced !== Boolean(entry.namespace)) return undefined;
  const ref = { name: entry.name ?? "", namespace: entry.namespace };
  const live = (await member.placed(resource, ref)) ?? (await member.client.find(resource, ref));
  if (!live || !ledger.owns(live)) return undefined;
  if (live.metadata.deletionTimestamp) return { entry };

  if (set.listersOf(entry).length > 0) return disown(resource, live, run, "moving");
  const policy = await member.policyOf(live);
  if (intent === "hold" || (!policy.allowsModify && !work.metadata.deletionTimestamp)) {
    return {
      entry,
      held: `${describeObject(live)}: ${RECONCILE_POLICY_ANNOTATION} holds back its deletion`,
    };
  }
  if (intent === "leave" || !policy.allowsDelete) return disown(resource, live, run, "detached");
  if (ledger.otherOwnersOf(live).length > 0) return disown(resource, live, run, "released");
  if (run.wishes().objects.has(objectKey(entry))) return disown(resource, live, run, "moving");
  const claim = await claimOnContents(live, run);
  if (claim === "wanted" && intent === "delete") return { entry };
  if (claim) return disown(resource, live, run, "released");

  const { uid, resourceVersion } = live.metadata;
  await member.client.delete(resource, ref, { preconditions: { uid, resourceVersion } });
  return (await member.placed(resource, ref)) && { entry };
}

/** Takes objects out of a Work, in the reverse of the order in which they were applied. */
export async function removeObjects(
  entries: readonly LedgerEntry[],
  intent: Intent,
  run: WorkRun,
): Promise<Remnant[]> {
  const remnants: Remnant[] = [];
  for (const wave of inWaves(entries.map((identifier) => ({ identifier }))).toReversed()) {
    const left = await inParallel(wave, ({ identifier }) => removeOne(identifier, intent, run));
    remnants.push(...left.filter((remnant) => remnant !== undefined));
  }
  return remnants;
}
