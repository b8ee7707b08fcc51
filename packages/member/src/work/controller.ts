import { changed, controller, type Cluster, type Context, type Controller } from "@keelson/runtime";
import { Namespace } from "@keelson/types/builtin";
import {
  FleetFinalizer,
  InternalMemberCluster,
  memberAgentStatus,
  memberNamespace,
  Work,
} from "@keelson/types/fleet";
import { compileRules, type HealthRules } from "../health/availability.ts";
import { HEALTH_RULES_ANNOTATION } from "../health/health-check.ts";
import { FIELD_MANAGER } from "./copy.ts";
import { stalls } from "./errors.ts";
import { carryOut, withdraw } from "./lifecycle.ts";
import { Recollection } from "./recollection.ts";
import { stalledBy } from "./status.ts";

const isJoined = (internal: InternalMemberCluster | undefined): internal is InternalMemberCluster =>
  internal?.spec.state === "Join" && !internal.metadata.deletionTimestamp;

/** How long a deleted Work waits before it looks again for a member whose record is missing. */
const MISSING_RECORD_MS = 30_000;

/** Works also go when a member leaves or its namespace does. The caches may not know that yet. */
async function membershipOf(name: string, { cache, client }: Context<Work>) {
  if (cache.get(InternalMemberCluster, name)?.spec.state === "Leave") return "over";
  const [internal, home] = await Promise.all([
    client.find(InternalMemberCluster, name),
    client.get(Namespace, memberNamespace(name), { metadataOnly: true }),
  ]);
  if (internal?.spec.state === "Leave" || home.metadata.deletionTimestamp) return "over";
  return isJoined(internal) ? "joined" : "unknown";
}

/** Discovery stops offering `create` while a CRD is being removed, and needs no rights. */
async function isWorkBeingRemoved({ client }: Context<Work>): Promise<boolean> {
  const { resources } = (await client.getJson(`/apis/${Work.apiVersion}`)) as {
    resources: { name: string; verbs: string[] }[];
  };
  return !resources.some(({ name, verbs }) => name === Work.plural && verbs.includes("create"));
}

/** Applies one member's Work to `cluster`. It has its own queue, so it delays no other member. */
export function workController(name: string, cluster: Cluster): Controller {
  const namespace = memberNamespace(name);
  let compiled: { source?: string; rules: Promise<HealthRules> } | undefined;
  const recollections = new Map<string, { revision: string; recollection: Recollection }>();

  function rulesFrom(source: string | undefined): Promise<HealthRules> {
    if (!compiled || compiled.source !== source) compiled = { source, rules: compileRules(source) };
    return compiled.rules;
  }

  function recollectionOf({ metadata }: Work): Recollection {
    const revision = `${metadata.uid}/${metadata.generation}`;
    const known = recollections.get(metadata.name);
    const recollection = known?.revision === revision ? known.recollection : new Recollection();
    recollections.set(metadata.name, { revision, recollection });
    return recollection;
  }

  return controller(`member-work/${name}`, {
    replicas: "sharded",
    shardKey: () => name,
    fieldManager: FIELD_MANAGER,
  })
    .for(Work, { namespace })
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
    .finalize(FleetFinalizer.work, async (work, context) => {
      const membership = await membershipOf(name, context);
      if (membership === "over" || (await isWorkBeingRemoved(context))) return true;
      if (membership === "joined") return withdraw(work, cluster, context);
      context.requeueAfter(MISSING_RECORD_MS);
      return false;
    })
    .onForget((ref) => void recollections.delete(ref.name))
    .reconcile(async (work, context) => {
      const internal = context.cache.get(InternalMemberCluster, name);
      if (!isJoined(internal)) return;
      const source = internal.metadata.annotations?.[HEALTH_RULES_ANNOTATION];
      const means = { cluster, rules: await rulesFrom(source), recollection: recollectionOf(work) };
      try {
        await carryOut(work, means, context);
      } catch (error) {
        if (stalls(error, work)) context.status.condition(stalledBy(error));
        throw error;
      }
    });
}
