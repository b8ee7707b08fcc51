import type { AnyResource, InputOf, KubeObject, ObjectOf } from "@keelson/types";
import type { Change } from "../merge/changes.ts";
import type { StrategyPicker } from "../merge/strategies.ts";
import type { Plan, RecordOptions } from "../plan.ts";
import type { ApplyClient } from "./client.ts";

/** Options of `plan`. */
export interface PlanOptions extends RecordOptions {
  /**
   * The object as you know it, or `null` if you know it to be absent; by default it is fetched.
   * If what you pass turns out to be stale, the server's refusal is thrown instead of retried.
   */
  readonly live?: KubeObject | null | undefined;
  /** With `false`, throw a `ConflictError` instead of undoing someone else's change. */
  readonly overwrite?: boolean | undefined;
  readonly strategy?: StrategyPicker | undefined;
  readonly fieldManager?: string | undefined;
  /** Send this call's requests through another client for the same cluster. */
  readonly client?: ApplyClient | undefined;
  readonly signal?: AbortSignal | undefined;
}

/** Options of `apply` and `diff`. */
export interface ApplyOptions extends PlanOptions {
  /** Let the server merge, by field ownership. No annotation is written. */
  readonly serverSide?: boolean | undefined;
  /** With `serverSide`, take fields from other managers. */
  readonly force?: boolean | undefined;
  /** Have the server refuse the write with a 409 unless the object is still exactly `live`. */
  readonly ifUnchanged?: boolean | undefined;
  /** Have the server check the write and store nothing. */
  readonly dryRun?: boolean | undefined;
}

/** What an apply did. */
export interface Applied<T = KubeObject> {
  readonly outcome: "created" | "configured" | "unchanged";
  /** The object afterwards. */
  readonly object: T;
  readonly warnings: readonly string[];
}

/** Applies manifests to one cluster. Keep it, because it caches that cluster's schemas. */
export interface Applier {
  /** Creates or patches the object. With `live` given and nothing to change, it sends nothing. */
  apply<R extends AnyResource>(
    resource: R,
    manifest: InputOf<R>,
    options?: ApplyOptions,
  ): Promise<Applied<ObjectOf<R>>>;
  /** What `apply` would do. It stores nothing, and dry-runs only to settle uncertain changes. */
  plan<R extends AnyResource>(
    resource: R,
    manifest: InputOf<R>,
    options?: PlanOptions,
  ): Promise<Plan>;
  /** The changes that `apply` would make, once a dry run has shown that the server accepts them. */
  diff<R extends AnyResource>(
    resource: R,
    manifest: InputOf<R>,
    options?: ApplyOptions,
  ): Promise<readonly Change[]>;
}
