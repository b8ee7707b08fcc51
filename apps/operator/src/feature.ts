import type { Controller } from "@keelson/runtime";
import type { CustomResourceDefinition } from "@keelson/types";
import type { Command, Option } from "commander";

/** The names that `keelson run --controllers` takes. */
export const CONTROLLER_GROUPS = ["workloads", "fleet", "cloudconfig"] as const;

/** What `keelson run` was told. Each feature reads its own flags from it. */
export interface RunSettings {
  /** The operator's own namespace. */
  readonly namespace: string;
  readonly [flag: string]: unknown;
}

/** A feature's part of the operator. */
export interface OperatorPart {
  crds(): CustomResourceDefinition[];
  controllers(settings: RunSettings): Controller[];
}

/**
 * What one package adds to the binary. The module that exports it imports only commander, and
 * loads the rest with `import()`, so that `--help` starts at once.
 */
export interface Feature {
  addCommands?(program: Command): void;
  readonly operator?: {
    readonly group: (typeof CONTROLLER_GROUPS)[number];
    /** Flags of `keelson run`. */
    readonly options?: readonly Option[];
    load(): Promise<OperatorPart>;
  };
}
