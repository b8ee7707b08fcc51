import type { KubeObject, OwnerReference } from "@keelson/types";
import type { WorkResourceIdentifier } from "@keelson/types/fleet";
import { isAppliedWork } from "./ledger.ts";
import { PLACED_LABEL } from "./member-view.ts";
import { failure, notYet, type Outcome } from "./outcome.ts";
import type { WorkRun } from "./run.ts";

/** Where a Work stands with an object that exists. */
export interface Standing {
  /** Whether it is the Work's without a take-over. */
  readonly isOurs: boolean;
  /** References to Works that are gone or have let go, which must make way. */
  readonly lapsed: readonly OwnerReference[];
  /** Set if another owner is in the way. */
  readonly obstacle?: Outcome;
}

export function standingOf(
  live: KubeObject,
  identifier: WorkResourceIdentifier,
  { ledger, set, strategy, works }: WorkRun,
): Standing {
  const owners = ledger.otherOwnersOf(live);
  const lapsed = owners.filter(isAppliedWork);
  const isPlaced = live.metadata.labels?.[PLACED_LABEL] === "true";
  const isOurs = ledger.owns(live) || (isPlaced && lapsed.every(({ name }) => set.has(name)));
  const refuse = (message: string) =>
    failure(isOurs ? "ManifestApplyFailed" : "FailedToTakeOver", message);

  const obstacles = owners.flatMap((owner): Outcome[] => {
    const { kind, name } = owner;
    if (!isAppliedWork(owner)) {
      const message = `${kind} ${name} owns it, and allowCoOwnership is off`;
      return strategy.allowCoOwnership ? [] : [refuse(message)];
    }
    if (name === ledger.reference.name || !works.get(name)) return [];
    if (!set.has(name)) return [refuse(`Another placement manages it, through Work ${name}`)];
    return {
      ours: [],
      both: [failure("Duplicated", `Work ${name} lists it too`)],
      theirs: [notYet(`It is moving between this Work and ${name}`)],
    }[set.claimAgainst(name, identifier)];
  });
  return { isOurs, lapsed, obstacle: obstacles[0] };
}
