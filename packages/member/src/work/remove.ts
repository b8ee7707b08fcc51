import { RECONCILE_POLICY_ANNOTATION } from "@keelson/reconcile-policy";
import {
  groupKindOf,
  CustomResourceDefinition,
  describeObject,
  qualifiedName,
  type KubeObject,
  type Resource,
} from "@keelson/types";
import { FleetAnnotation } from "@keelson/types/fleet";
import { PRIOR_STATUS_ANNOTATION } from "../health/availability.ts";
import type { LedgerEntry } from "./ledger.ts";
import { PLACED_LABEL, policies } from "./member-view.ts";
import type { WorkRun } from "./run.ts";
import { inParallel, inWaves } from "./waves.ts";

/** What to do with objects that their own policy does not protect. */
type Intent = "delete" | "leave" | "hold";

/** An object that has not left the Work yet. */
export interface Remnant {
  readonly entry: LedgerEntry;
  /** Set if a policy keeps it. Otherwise it is terminating. */
  readonly held?: string;
}

const isProtected = (object: KubeObject) =>
  policies.resolve(object, { metadata: {} })?.allowsDelete === false;

/** Whether deleting this Namespace or CRD would take an object along that has to stay. */
async function sheltersOthers(live: KubeObject, { member, set }: WorkRun): Promise<boolean> {
  const { name } = live.metadata;
  const isNamespace = groupKindOf(live) === "/Namespace";
  if (!isNamespace && live.kind !== CustomResourceDefinition.kind) return false;
  const { resources, failed } = await member.discover();
  if (failed.length > 0) {
    throw new Error(`cannot see all that ${describeObject(live)} holds: ${failed[0]} is down`);
  }
  const kinds = resources.filter(
    (kind) =>
      kind.preferred &&
      kind.verbs.includes("list") &&
      kind.verbs.includes("patch") &&
      (isNamespace ? kind.namespaced : qualifiedName(kind) === name),
  );
  const namespace = isNamespace ? name : undefined;
  const lists = await inParallel(kinds, (kind) =>
    member.client.list(kind, { namespace, labelSelector: PLACED_LABEL, metadataOnly: true }),
  );
  return lists.some(({ items }) => items.some((item) => isProtected(item) || set.wants(item)));
}

async function disown(
  resource: Resource,
  live: KubeObject,
  { member, ledger }: WorkRun,
  { isMoving }: { isMoving: boolean },
): Promise<undefined> {
  const bookkeeping = {
    // A protected object stays findable, so that its Namespace is not deleted over it.
    labels: { [PLACED_LABEL]: isProtected(live) ? "detached" : null },
    annotations: { [FleetAnnotation.specHash]: null, [PRIOR_STATUS_ANNOTATION]: null },
  };
  await member.client.patch(resource, live.metadata, {
    metadata: {
      resourceVersion: live.metadata.resourceVersion,
      ownerReferences: ledger.otherOwnersOf(live),
      ...(!isMoving && bookkeeping),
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

  if (set.listersOf(entry).length > 0) return disown(resource, live, run, { isMoving: true });
  const policy = await member.policyOf(live);
  if (intent === "hold" || (!policy.allowsModify && !work.metadata.deletionTimestamp)) {
    return {
      entry,
      held: `${describeObject(live)}: ${RECONCILE_POLICY_ANNOTATION} holds back its deletion`,
    };
  }
  const stays =
    intent === "leave" ||
    !policy.allowsDelete ||
    ledger.otherOwnersOf(live).length > 0 ||
    (await sheltersOthers(live, run));
  if (stays) return disown(resource, live, run, { isMoving: false });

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
