import { keyOf } from "@keelson/types";
import type { Binding, PatchDetail, ResourceIdentifier } from "@keelson/types/fleet";
import type { Drift } from "../protocol.ts";

const HIDDEN = "(hidden)";

/** Keelson's members hide these too, but any agent can write a Work's status. */
function withoutSecrets({ group, kind }: ResourceIdentifier, field: PatchDetail): PatchDetail {
  if (group || kind !== "Secret") return field;
  const hide = (value: string | undefined) => (value === undefined ? undefined : HIDDEN);
  const { path, valueInHub, valueInMember } = field;
  return { path, valueInHub: hide(valueInHub), valueInMember: hide(valueInMember) };
}

/** What the bindings report as drifted or differing. Clusters that agree share one entry. */
export function driftsOf(bindings: readonly Binding[]): Drift[] {
  const drifts = new Map<string, Drift & { clusters: string[] }>();
  for (const { spec, status } of bindings) {
    const add = (type: Drift["type"], id: ResourceIdentifier, found: readonly PatchDetail[]) => {
      const fields = found.map((field) => withoutSecrets(id, field));
      const drift = { object: `${id.kind} ${keyOf(id)}`, type, fields };
      const key = JSON.stringify(drift);
      drifts.getOrInsert(key, { ...drift, clusters: [] }).clusters.push(spec.targetCluster);
    };
    for (const item of status?.driftedPlacements ?? [])
      add("Drifted", item, item.observedDrifts ?? []);
    for (const item of status?.diffedPlacements ?? [])
      add("Differs", item, item.observedDiffs ?? []);
  }
  return [...drifts.values()];
}
