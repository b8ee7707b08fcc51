import type { PolicyDecision } from "@keelson/reconcile-policy";
import type { Followed } from "@keelson/runtime";
import type { ApplyStrategy, Work } from "@keelson/types/fleet";
import type { Ledger } from "./ledger.ts";
import type { MemberView } from "./member-view.ts";
import type { Wishes } from "./member-works.ts";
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
  /** The Works of every placement on this member. */
  readonly works: Followed<Work>;
  /** What those want. It reads them all, so ask only before a delete. */
  readonly wishes: () => Wishes;
  readonly requeueAfter: (delayMs: number) => void;
}
