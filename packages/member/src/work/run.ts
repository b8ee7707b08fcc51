import type { PolicyDecision } from "@keelson/reconcile-policy";
import type { ApplyStrategy, Work } from "@keelson/types/fleet";
import type { Ledger } from "./ledger.ts";
import type { MemberView } from "./member-view.ts";
import type { Recollection } from "./recollection.ts";
import type { WorkSet } from "./siblings.ts";

/** What every step of one Work's reconcile needs. */
export interface WorkRun {
  readonly work: Work;
  readonly strategy: ApplyStrategy;
  /** The placement's reconcile policy. */
  readonly policy: PolicyDecision;
  readonly set: WorkSet;
  readonly member: MemberView;
  readonly ledger: Ledger;
  readonly recollection: Recollection;
  /** Whether the hub has a Work of this name for the member. */
  readonly workExists: (name: string) => boolean;
}
