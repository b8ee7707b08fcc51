import { hashOf } from "@keelson/runtime";
import {
  groupKindOf,
  fieldAt,
  isJsonObject,
  messageOf,
  parseJson,
  timestamp,
  type CustomResourceDefinition,
  type JsonObject,
  type KubeObject,
} from "@keelson/types";
import { builtInVerdict } from "./built-in-rules.ts";
import { compileRule } from "./cel.ts";
import type { HealthRule } from "./health-check.ts";
import { AVAILABLE, failed, UNOBSERVED, untracked, waiting, type Verdict } from "./verdict.ts";

/** How long a controller gets to react before its silence means that it cannot be tracked. */
const REACTION_MS = 10_000;

/** `<time> <generation> <digest>` of a status that names no generation, taken before an update. */
export const PRIOR_STATUS_ANNOTATION = "keelson.dev/prior-status";

/** The compiled HealthChecks, by group and kind. */
export type HealthRules = ReadonlyMap<string, readonly ((object: KubeObject) => Verdict)[]>;

async function compileAll(json: string): Promise<HealthRules> {
  const rules = new Map<string, ((object: KubeObject) => Verdict)[]>();
  for (const rule of parseJson(json) as readonly HealthRule[]) {
    const judge = await compileRule(rule).catch(
      (error: unknown) => () => waiting(`HealthCheck ${rule.name} is broken: ${messageOf(error)}`),
    );
    rules.getOrInsert(`${rule.group}/${rule.kind}`, []).push(judge);
  }
  return rules;
}

// Every member of a hub gets the same rules, so those that one process serves share them.
let latest: { readonly json: string; readonly rules: Promise<HealthRules> } | undefined;

/** Compiles the rules that the hub sent. One that is broken holds its kind back. */
export function compileRules(json = "[]"): Promise<HealthRules> {
  if (latest?.json !== json) latest = { json, rules: compileAll(json) };
  return latest.rules;
}

function conditionsOf(object: KubeObject): JsonObject[] {
  const conditions = fieldAt(object, ["status", "conditions"]);
  return Array.isArray(conditions) ? conditions.filter(isJsonObject) : [];
}

const conditionOf = (object: KubeObject, type: string) =>
  conditionsOf(object).find((condition) => condition.type === type);

/** The generation that an object's status describes, if it says. */
function observedGeneration(object: KubeObject): number | undefined {
  const ofConditions = conditionsOf(object)
    .map((condition) => Number(condition.observedGeneration))
    .filter(Boolean);
  return (
    Number(conditionOf(object, "Ready")?.observedGeneration) ||
    Number(fieldAt(object, ["status", "observedGeneration"])) ||
    (ofConditions.length > 0 ? Math.max(...ofConditions) : undefined)
  );
}

const statusDigest = (object: KubeObject) => hashOf(fieldAt(object, ["status"]) ?? {}).slice(0, 16);

/** What to record before updating `live`, if its status could later pass for a newer one. */
export function priorStatusOf(live: KubeObject, now: number): string | undefined {
  const { generation } = live.metadata;
  const isUndated = generation && fieldAt(live, ["status"]) && !observedGeneration(live);
  if (!isUndated || builtInVerdict(live)) return undefined;
  return `${timestamp(now)} ${generation} ${statusDigest(live)}`;
}

function awaitReaction(since: string, now: number, missing: string): Verdict {
  const untilMs = Date.parse(since) + REACTION_MS;
  return now < untilMs ? { ...UNOBSERVED, untilMs } : untracked(missing);
}

/** Believes `verdict` only if the status behind it came after the last apply. */
function ifFresh(verdict: Verdict, object: KubeObject, now: number): Verdict {
  const { generation = 0, annotations } = object.metadata;
  const observed = observedGeneration(object);
  if (observed) return observed < generation ? UNOBSERVED : verdict;
  const [time = "", before, status] = annotations?.[PRIOR_STATUS_ANNOTATION]?.split(" ") ?? [];
  if (!(Number(before) < generation) || status !== statusDigest(object)) return verdict;
  return verdict.state === "available"
    ? awaitReaction(time, now, "Its status names no generation, and is as before the update")
    : UNOBSERVED;
}

function readyVerdict(object: KubeObject): Verdict | undefined {
  const ready = conditionOf(object, "Ready");
  if (!ready) return undefined;
  if (ready.status === "True") {
    const isReconciling = conditionOf(object, "Reconciling")?.status === "True";
    return isReconciling ? waiting("It is Ready, but still Reconciling") : AVAILABLE;
  }
  const reason = typeof ready.reason === "string" ? `: ${ready.reason}` : "";
  const isStalled = conditionOf(object, "Stalled")?.status === "True";
  return isStalled ? failed(`It is stalled${reason}`) : waiting(`It is not Ready${reason}`);
}

/** The verdict on a placed object, or `undefined` if no rule covers it and it has no `Ready`. */
export function judge(object: KubeObject, rules: HealthRules, now: number): Verdict | undefined {
  const verdicts = rules.get(groupKindOf(object))?.map((rule) => rule(object));
  const builtIn = verdicts ? undefined : builtInVerdict(object);
  if (builtIn) return builtIn;
  const worst = (state: Verdict["state"]) => verdicts?.find((item) => item.state === state);
  const verdict = verdicts
    ? (worst("failed") ?? worst("waiting") ?? AVAILABLE)
    : readyVerdict(object);
  return verdict && ifFresh(verdict, object, now);
}

/** The verdict on an object without `Ready`, which may be only because it is new. */
export function judgeWithoutReady(
  object: KubeObject,
  definition: CustomResourceDefinition | undefined,
  now: number,
): Verdict {
  const version = definition?.spec.versions.find(({ name }) =>
    object.apiVersion.endsWith(`/${name}`),
  );
  if (version?.additionalPrinterColumns?.some(({ jsonPath }) => /["']Ready["']/.test(jsonPath))) {
    return waiting("It has no Ready condition yet");
  }
  const missing = "It has no Ready condition and no HealthCheck";
  return version?.subresources?.status
    ? awaitReaction(object.metadata.creationTimestamp ?? "", now, missing)
    : untracked(missing);
}
