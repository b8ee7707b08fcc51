import { scaledCount } from "@keelson/types/fleet";
import { describeObstacle } from "../plan/health.ts";
import type { ClusterView } from "../plan/observe.ts";
import type { Failure } from "./kinds.ts";
import type { Rules } from "./rules.ts";

const MAX_MESSAGE_LENGTH = 300;

/**
 * The clusters that are past their deadline, if they are enough to halt. No more than `inFlight`
 * clusters are ever tried at once, so a higher threshold could never be reached.
 */
export function haltingFailures(
  clusters: readonly ClusterView[],
  { rules, inFlight, now }: { rules: Rules; inFlight: number; now: number },
): Failure[] | undefined {
  const overdue = clusters.filter(({ failsAt = Infinity, skipped }) => failsAt <= now && !skipped);
  const threshold = Math.min(scaledCount(rules.failureThreshold, clusters.length), inFlight);
  if (overdue.length < Math.max(1, threshold)) return undefined;
  return overdue.map((view) => {
    const cause = view.offline ?? describeObstacle(view.binding, view);
    const message = `not available within ${rules.deadlineSeconds} s: ${cause}`;
    return { cluster: view.cluster, message: message.slice(0, MAX_MESSAGE_LENGTH) };
  });
}
