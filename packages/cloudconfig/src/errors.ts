import type { z } from "@keelson/types/schema";

const MAX_PROBLEMS = 20;

/** Input that no retry can fix. The message names the object, the field and the cause. */
export class InvalidInputError extends Error {
  override name = "InvalidInputError";

  constructor(subject: string, problems: string | readonly string[]) {
    const all = [problems].flat();
    const more = all.length > MAX_PROBLEMS ? `; and ${all.length - MAX_PROBLEMS} more` : "";
    super(`${subject}: ${all.slice(0, MAX_PROBLEMS).join("; ")}${more}`);
  }
}

/** Something that a config needs does not exist yet. Try again later. */
export class NotReadyError extends Error {
  override name = "NotReadyError";
  /** A CamelCase word for what is missing, such as `BucketMissing`. */
  readonly reason: string;

  constructor(reason: string, message: string, options?: ErrorOptions) {
    super(message, options);
    this.reason = reason;
  }
}

function describeIssue(issue: z.core.$ZodIssue): string {
  const field = issue.path
    .map((key) => (typeof key === "number" ? `[${key}]` : `.${String(key)}`))
    .join("")
    .replace(/^\./, "");
  const cause = issue.code === "invalid_key" ? issue.issues[0]?.message : issue.message;
  return field ? `${field}: ${cause}` : `${cause}`;
}

const describeAbsence = (issue: z.core.$ZodRawIssue) =>
  issue.code === "invalid_type" && issue.input === undefined ? "is required" : undefined;

/** The value with its defaults, or an `InvalidInputError` that lists the problems. */
export function validated<T>(schema: z.ZodType<T>, value: unknown, subject: string): T {
  const { data, error } = schema.safeParse(value, { error: describeAbsence });
  if (error) throw new InvalidInputError(subject, error.issues.map(describeIssue));
  return data;
}
