import type { PolicyDecision } from "@keelson/reconcile-policy";
import {
  changed,
  controller,
  type Cache,
  type Cluster,
  type Context,
  type Controller,
} from "@keelson/runtime";
import { Namespace } from "@keelson/types/builtin";
import {
  DEFAULT_APPLY_STRATEGY,
  FleetFinalizer,
  FleetLabel,
  InternalMemberCluster,
  memberAgentStatus,
  memberNamespace,
  Work,
  WORK_ANNOTATIONS,
} from "@keelson/types/fleet";
import { compileRules, type HealthRules } from "../health/availability.ts";
import { HEALTH_RULES_ANNOTATION } from "../health/health-check.ts";
import { FIELD_MANAGER } from "./copy.ts";
import { Ledger } from "./ledger.ts";
import { MemberView, policies } from "./member-view.ts";
import { removeObjects } from "./remove.ts";
import type { WorkRun } from "./run.ts";
import { WorkSet } from "./siblings.ts";
import { workStatus } from "./status.ts";
import { synchronize } from "./synchronize.ts";

/** How long a Work waits for its objects to finish terminating. They go in the end either way. */
const TERMINATION_PATIENCE_MS = 5 * 60_000;

function siblingsOf({ metadata: { name, namespace, labels } }: Work, cache: Cache): Work[] {
  const binding = labels?.[FleetLabel.binding];
  if (!binding) return [];
  const isSameScope = ({ metadata }: Work) =>
    metadata.labels?.[FleetLabel.placementNamespace] === labels[FleetLabel.placementNamespace];
  return cache
    .list(Work, { namespace, labels: { [FleetLabel.binding]: binding } })
    .filter((work) => work.metadata.name !== name && isSameScope(work));
}

function runFor(work: Work, member: MemberView, ledger: Ledger, { cache }: Context<Work>): WorkRun {
  return {
    work,
    member,
    ledger,
    strategy: work.spec.applyStrategy ?? DEFAULT_APPLY_STRATEGY,
    policy: policies.resolve(work, { metadata: {} }) as PolicyDecision,
    set: new WorkSet(work, siblingsOf(work, cache)),
    workExists: (name) => cache.get(Work, name) !== undefined,
  };
}

const isJoined = (internal: InternalMemberCluster | undefined): internal is InternalMemberCluster =>
  internal?.spec.state === "Join" && !internal.metadata.deletionTimestamp;

/** Works also go when a member leaves or its namespace does. The caches may not know that yet. */
async function isStillMember(name: string, { client }: Context<Work>): Promise<boolean> {
  const [internal, home] = await Promise.all([
    client.find(InternalMemberCluster, name),
    client.get(Namespace, memberNamespace(name), { metadataOnly: true }),
  ]);
  return isJoined(internal) && !home.metadata.deletionTimestamp;
}

async function withdraw(work: Work, member: MemberView, context: Context<Work>): Promise<boolean> {
  const ledger = await Ledger.find(work, member, context);
  if (!ledger) return true;
  const run = runFor(work, member, ledger, context);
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

async function carryOut(
  work: Work,
  member: MemberView,
  rules: HealthRules,
  context: Context<Work>,
) {
  const ledger = (await Ledger.find(work, member, context)) ?? (await Ledger.create(work, member));
  if (ledger.isDeleting) return;
  const { reports, heldPrune, pruneError } = await synchronize(
    runFor(work, member, ledger, context),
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

/** Applies one member's Work to `cluster`. It has its own queue, so it delays no other member. */
export function workController(name: string, cluster: Cluster): Controller {
  const namespace = memberNamespace(name);
  const hubInput = changed<Work>(({ metadata }) => [
    metadata.generation,
    metadata.labels,
    metadata.annotations,
  ]);
  let compiled: { source?: string; rules: Promise<HealthRules> } | undefined;

  return controller(`member-work/${name}`, {
    replicas: "sharded",
    shardKey: () => name,
    fieldManager: FIELD_MANAGER,
  })
    .for(Work, { namespace })
    .watches(Work, {
      namespace,
      predicate: hubInput,
      map: (work, cache) => siblingsOf(work, cache).map(({ metadata }) => metadata),
    })
    .watches(InternalMemberCluster, {
      namespace,
      predicate: changed((internal) => [
        internal.spec.state,
        internal.metadata.annotations?.[HEALTH_RULES_ANNOTATION],
        memberAgentStatus(internal)?.conditions?.map(({ status }) => status),
      ]),
      map: (_internal, cache) => cache.list(Work).map(({ metadata }) => metadata),
    })
    .may(Namespace, ["get"], { namespace })
    .finalize(
      FleetFinalizer.work,
      async (work, context) =>
        !(await isStillMember(name, context)) ||
        withdraw(work, new MemberView(context, cluster), context),
    )
    .reconcile(async (work, context) => {
      const internal = context.cache.get(InternalMemberCluster, name);
      if (!isJoined(internal)) return;
      const source = internal.metadata.annotations?.[HEALTH_RULES_ANNOTATION];
      if (!compiled || compiled.source !== source)
        compiled = { source, rules: compileRules(source) };
      await carryOut(work, new MemberView(context, cluster), await compiled.rules, context);
    });
}
