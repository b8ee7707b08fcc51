import type { ConditionUpdate } from "@keelson/types";
import { HELD_BACK, type Placement } from "@keelson/types/fleet";
import { nameSome } from "../name-some.ts";
import type { ClusterEntry } from "./cluster-status.ts";
import { EXTERNAL_ROLLOUT, isExternal, STEP_REASONS, stepsOf, type Step } from "./steps.ts";

/** The resource index that every cluster runs, if they all run the same. */
export function sharedIndex(entries: readonly ClusterEntry[]): string | undefined {
  const indexes = new Set(entries.map((entry) => entry.observedResourceIndex));
  return indexes.size === 1 ? entries[0]?.observedResourceIndex : undefined;
}

function summarise(type: Step, entries: readonly ClusterEntry[]): ConditionUpdate {
  const reports = entries.map(({ clusterName = "", conditions }) => ({
    clusterName,
    ...conditions.find((condition) => condition.type === type),
  }));
  const byStatus = Map.groupBy(reports, ({ status }) => status);
  const status = (["Unknown", "False"] as const).find((item) => byStatus.has(item)) ?? "True";
  const group = byStatus.get(status) ?? [];
  // These two say more than the step's usual reason, when they hold for every cluster in question.
  const special = ["NoOverrideSpecified", HELD_BACK].find((reason) =>
    group.every((report) => report.reason === reason),
  );
  const count = `${group.length} of ${entries.length} clusters`;
  const details = group.map(({ clusterName, message }) =>
    message ? `${clusterName} (${message})` : clusterName,
  );
  return {
    type,
    status,
    reason: special ?? STEP_REASONS[type][status],
    message: status === "True" ? count : `${count}: ${nameSome(details)}`,
  };
}

/** The steps over all picked clusters, up to the first that is not done everywhere. */
export function summary(placement: Placement, entries: readonly ClusterEntry[]): ConditionUpdate[] {
  if (entries.length === 0) return [];
  if (isExternal(placement) && sharedIndex(entries) === undefined) {
    const message = "staged update runs have not brought all clusters to one revision";
    return [{ type: "RolloutStarted", status: "Unknown", reason: EXTERNAL_ROLLOUT, message }];
  }
  const conditions: ConditionUpdate[] = [];
  for (const step of stepsOf(placement)) {
    const condition = summarise(step, entries);
    conditions.push(condition);
    if (condition.status !== "True") break;
  }
  return conditions;
}
