import { formatChanges } from "@keelson/apply";
import type { WorkloadDiff } from "@keelson/reconciler";

const EFFECTS: Record<WorkloadDiff["effect"], string> = {
  restarts: "would restart",
  starts: "would start",
  changes: "would change without a restart",
  "held-back": "held back by the policy skip",
  "depends-on-hook": "not compared because of a hook",
  none: "unchanged",
};

/** Each workload that would change, and then a line that counts them. */
export function describeDiff(workloads: readonly WorkloadDiff[]): string {
  const lines = workloads
    .filter(({ effect }) => effect !== "none")
    .flatMap(({ instance, effect, children }) => [
      `${instance}: ${EFFECTS[effect]}`,
      ...children.flatMap(({ action, child, changes }) => [
        `  ${action} ${child}`,
        ...(changes.length > 0 ? [formatChanges(changes, { indent: "    " })] : []),
      ]),
    ]);
  const counts = Object.entries(EFFECTS).flatMap(([effect, text]) => {
    const { length } = workloads.filter((workload) => workload.effect === effect);
    return length > 0 || effect === "restarts" ? `${length} ${text}` : [];
  });
  return [...lines, `Workloads: ${counts.join(", ")}.`].join("\n");
}
