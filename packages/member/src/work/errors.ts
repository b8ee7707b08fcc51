import { ApiError, ConfigError, ConnectionError } from "@keelson/client";
import { LeaseLostError, MissingPermissionError } from "@keelson/runtime";
import { currentCondition } from "@keelson/types";
import type { Work } from "@keelson/types/fleet";

/** The other field managers that made a server-side apply fail, as the server names them. */
export function conflictingManagers(error: unknown): string[] {
  if (!(error instanceof ApiError)) return [];
  const causes = error.status.details?.causes ?? [];
  return causes.flatMap(({ reason, message = "" }) =>
    reason === "FieldManagerConflict" ? (/"(.*?)"/.exec(message)?.[1] ?? []) : [],
  );
}

/** A server that has just started denies everything until it has read its roles. */
function isServersTrouble(error: unknown): boolean {
  if (!(error instanceof ApiError)) return error instanceof MissingPermissionError;
  return error.code >= 500 || (error.code === 403 && /User ".*" cannot /.test(error.message));
}

/** A server's own trouble is no verdict on a revision that it has accepted already. */
export const stalls = (error: unknown, work: Work): boolean =>
  isServersTrouble(error) && currentCondition(work, "Applied")?.status === "True";

/**
 * Whether an error says nothing about the object: the member is away or busy, or another write came
 * first. Reporting it as the Work's failure would let a rollout spend its budget on it.
 */
export function isPassing(error: unknown, work: Work): boolean {
  if (stalls(error, work)) return true;
  if (!(error instanceof ApiError)) {
    return [ConnectionError, ConfigError, LeaseLostError].some((type) => error instanceof type);
  }
  // Without a reason the answer is a load balancer's, not the API server's.
  if (error.code >= 500 && !error.reason) return [502, 503, 504].includes(error.code);
  return [401, 409, 410, 429, 504].includes(error.code) && conflictingManagers(error).length === 0;
}
