import {
  annotationsChanged,
  controller,
  generationChanged,
  type Cache,
  type Controller,
} from "@keelson/runtime";
import { canonicalJson, compareBytewise, messageOf } from "@keelson/types";
import { InternalMemberCluster } from "@keelson/types/fleet";
import { compileRule } from "./cel.ts";
import { HEALTH_RULES_ANNOTATION, HealthCheck, type HealthRule } from "./health-check.ts";

/** Leaves room under the 256 KiB that an object's annotations may take. */
const MAX_RULES_BYTES = 200 * 1024;

const ruleOf = ({ metadata, spec }: HealthCheck): HealthRule => ({ ...spec, name: metadata.name });

/** The rules that fit, the oldest first, so that a new one cannot push a working one out. */
function publishedRules(cache: Cache): HealthRule[] {
  const age = ({ metadata }: HealthCheck) => `${metadata.creationTimestamp} ${metadata.name}`;
  let bytes = 0;
  return cache
    .list(HealthCheck)
    .sort((a, b) => compareBytewise(age(a), age(b)))
    .map(ruleOf)
    .filter((rule) => (bytes += Buffer.byteLength(canonicalJson(rule)) + 1) <= MAX_RULES_BYTES);
}

const everyOf = (kind: typeof HealthCheck | typeof InternalMemberCluster) => ({
  predicate: generationChanged,
  map: (_changed: unknown, cache: Cache) => cache.list(kind).map(({ metadata }) => metadata),
});

/** The hub's controllers that check HealthChecks and hand them to every member. */
export function healthCheckControllers(): Controller[] {
  const validation = controller("health-checks")
    .for(HealthCheck)
    .watches(HealthCheck, everyOf(HealthCheck))
    .reconcile(async (check, { cache, status }) => {
      try {
        await compileRule(ruleOf(check));
      } catch (error) {
        return status.notReady("InvalidExpression", messageOf(error));
      }
      if (publishedRules(cache).some(({ name }) => name === check.metadata.name)) status.ready();
      else status.notReady("TooManyRules", "All HealthChecks together may take 200 KiB");
    });

  const distribution = controller("health-check-distribution")
    .for(InternalMemberCluster, { predicate: annotationsChanged })
    .watches(HealthCheck, everyOf(InternalMemberCluster))
    .may(InternalMemberCluster, ["patch"])
    .reconcile(async ({ metadata }, { cache, client }) => {
      const rules = publishedRules(cache);
      const wanted = rules.length > 0 ? canonicalJson(rules) : undefined;
      if (wanted === metadata.annotations?.[HEALTH_RULES_ANNOTATION]) return;
      const annotations = { [HEALTH_RULES_ANNOTATION]: wanted ?? null };
      await client.patch(InternalMemberCluster, metadata, { metadata: { annotations } });
    });
  return [validation, distribution];
}
