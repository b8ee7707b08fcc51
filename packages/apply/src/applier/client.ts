import type { KubeObject, ObjectRef, Resource, Unstructured } from "@keelson/types";

interface CallOptions {
  readonly signal?: AbortSignal;
}

interface WriteOptions extends CallOptions {
  readonly dryRun?: boolean;
  readonly fieldManager?: string;
}

interface PatchOptions extends WriteOptions {
  readonly type?: "merge" | "strategic" | "json" | "apply";
  readonly force?: boolean;
}

/**
 * What an Applier needs of a cluster. `@keelson/client` has it all. A refusal by the server must be
 * thrown as an `Error` whose `code` is the HTTP status. Errors pass through unchanged, so it is the
 * client that must keep the Secret values which a server echoes out of them.
 */
export interface ApplyClient {
  /** The namespace of manifests that name none. */
  readonly namespace: string;
  /** The object, or `undefined` if it does not exist. */
  find(
    resource: Resource,
    target: ObjectRef,
    options?: CallOptions,
  ): Promise<KubeObject | undefined>;
  create(resource: Resource, object: Unstructured, options?: WriteOptions): Promise<KubeObject>;
  patch(
    resource: Resource,
    target: ObjectRef,
    patch: unknown,
    options?: PatchOptions,
  ): Promise<KubeObject>;
  /** The JSON at a path, such as `/openapi/v3`. */
  getJson(path: string, options?: CallOptions): Promise<unknown>;
}

export function hasCode(error: unknown, code: number): boolean {
  return error instanceof Error && "code" in error && error.code === code;
}
