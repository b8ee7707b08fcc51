import type { ClusterFlags } from "../../cluster-flags.ts";

/** The flags that `apply` and `diff` share. */
export interface InputFlags extends ClusterFlags {
  readonly filename: readonly string[];
  readonly recursive?: boolean;
  readonly selector?: string;
  readonly serverSide?: boolean;
  readonly forceConflicts?: boolean;
  readonly overwrite: boolean;
  readonly fieldManager?: string;
}

export interface ApplyFlags extends InputFlags {
  readonly dryRun?: "none" | "client" | "server";
  readonly output?: "name" | "json" | "yaml";
}
