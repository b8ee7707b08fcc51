import { qualifiedName, type AnyResource } from "@keelson/types";

/** A failure that retrying cannot mend. The object is reconciled again at its next change. */
export class TerminalError extends Error {
  override name = "TerminalError";
  /** If given, the object gets `Ready=False` and a warning event with this reason. */
  readonly reason: string | undefined;

  constructor(message: string, options?: ErrorOptions & { reason?: string }) {
    super(message, options);
    this.reason = options?.reason;
  }
}

/** An object with a child's name exists, and belongs to something else. */
export class ChildConflictError extends Error {
  override name = "ChildConflictError";
}

/** This replica no longer holds the lease under which it wanted to write. */
export class LeaseLostError extends Error {
  override name = "LeaseLostError";
}

/** RBAC does not let a cache read its kind. */
export class MissingPermissionError extends Error {
  override name = "MissingPermissionError";

  constructor(verb: string, resource: AnyResource, namespace: string | undefined, cause: unknown) {
    const where = namespace ? `in namespace ${namespace}` : "across the cluster";
    super(`missing permission to ${verb} ${qualifiedName(resource)} ${where}`, { cause });
  }
}

/** The cluster does not serve a cache's kind, usually because its CRD is not installed. */
export class KindNotServedError extends Error {
  override name = "KindNotServedError";

  constructor(resource: AnyResource, cause: unknown) {
    super(`the cluster does not serve ${qualifiedName(resource)} ${resource.version}`, { cause });
  }
}
