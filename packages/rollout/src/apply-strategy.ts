import { jsonEqual } from "@keelson/types";
import { DEFAULT_APPLY_STRATEGY, type ApplyStrategy, type Placement } from "@keelson/types/fleet";

/** Whether this is the apply strategy that a placement asks for. Either may be left to default. */
export function isStrategyOf({ spec }: Placement, strategy: ApplyStrategy | undefined): boolean {
  return jsonEqual(
    spec.strategy?.applyStrategy ?? DEFAULT_APPLY_STRATEGY,
    strategy ?? DEFAULT_APPLY_STRATEGY,
  );
}
