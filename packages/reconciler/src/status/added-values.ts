import type { WorkloadObject } from "../object.ts";
import type { CRDRegistration } from "../registration/resource.ts";

/** The key in a registration's `status.annotations` that remembers where it has written. */
export const ADDED_PATHS = "keelson.dev/status-paths";

const rulesOf = ({ spec }: CRDRegistration) =>
  (spec.workload.statusConfiguration?.add ?? []).filter(({ valueFrom }) => valueFrom);

/** Every path that `statusConfiguration.add` has named for this CRD, now or in an earlier edit. */
export function addedPathsOf(registration: CRDRegistration): string[] {
  const remembered = registration.status?.annotations?.[ADDED_PATHS]?.split("\n") ?? [];
  return [...new Set([...remembered, ...rulesOf(registration).map(({ path }) => path)])];
}

/** Follows `statusConfiguration.add`. A value goes when its variable or its rule does. */
export function copyVariablesToStatus(object: WorkloadObject): void {
  const rules = rulesOf(object.registration);
  for (const path of addedPathsOf(object.registration)) {
    const source = rules.findLast((rule) => rule.path === path)?.valueFrom?.path;
    const variable = source === undefined ? undefined : object.getEnvVarAtPath(source);
    const [, field = "", ...deeper] = path.split(".");
    object.getStatusManager().setValue(variable && (variable.value ?? ""), field, ...deeper);
  }
}
