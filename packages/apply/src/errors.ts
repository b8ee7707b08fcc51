import type { Change } from "./merge/changes.ts";

/** A manifest, or the record of an earlier one, that cannot be applied as it is. */
export class ApplyError extends Error {
  override name = "ApplyError";
}

/** With `overwrite: false`: applying would undo what someone else has changed. */
export class ConflictError extends ApplyError {
  override name = "ConflictError";
  readonly conflicts: readonly Change[];

  constructor(conflicts: readonly Change[]) {
    const paths = conflicts.map(({ path }) => path).join(", ");
    super(`applying would overwrite what someone else changed: ${paths}`);
    this.conflicts = conflicts;
  }
}
