import { ApiError, ConnectionError } from "@keelson/client";
import { LeaseLostError } from "@keelson/runtime";
import { messageOf, type KubeObject } from "@keelson/types";

/** The other field managers that made a server-side apply fail, as the server names them. */
export function conflictingManagers(error: unknown): string[] {
  if (!(error instanceof ApiError)) return [];
  const causes = error.status?.details?.causes ?? [];
  return causes.flatMap(({ reason, message = "" }) =>
    reason === "FieldManagerConflict" ? (/"(.*?)"/.exec(message)?.[1] ?? []) : [],
  );
}

/**
 * Whether an error says nothing about the object: the member is away or busy, or another write came
 * first. Reporting it as the Work's failure would let a rollout spend its budget on it.
 */
export function isPassing(error: unknown): boolean {
  if (error instanceof ApiError) {
    return [401, 409, 429, 504].includes(error.code) && conflictingManagers(error).length === 0;
  }
  return error instanceof ConnectionError || error instanceof LeaseLostError;
}

/** An error's text, fit for status. Servers and webhooks may quote what they refuse. */
export function describeError(error: unknown, { kind }: KubeObject): string {
  if (kind !== "Secret" || !(error instanceof ApiError)) return messageOf(error);
  const fields = (error.status?.details?.causes ?? []).flatMap(({ field }) =>
    field && field !== "patch" ? field : [],
  );
  const where = fields.length > 0 ? ` at ${fields.join(", ")}` : "";
  return `The member answered ${error.code} ${error.reason}${where}. Its message could quote the Secret`;
}
