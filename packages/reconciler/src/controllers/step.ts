import { isConflict } from "@keelson/client";
import { LeaseLostError } from "@keelson/runtime";
import { messageOf } from "@keelson/types";

/** A failure together with the reason that a condition gives for it. */
export class StepError extends Error {
  override name = "StepError";
  readonly reason: string;

  constructor(reason: string, cause: unknown, lead = "") {
    super(lead + messageOf(cause), { cause });
    this.reason = reason;
  }
}

/** Runs `work`, and gives its failure this reason. */
export async function step<T>(reason: string, work: () => T | Promise<T>): Promise<T> {
  try {
    return await work();
  } catch (error) {
    // These mend themselves on the next run, so they are no news for the user.
    if (isConflict(error) || error instanceof LeaseLostError) throw error;
    throw new StepError(reason, error);
  }
}
