import { latestRelease } from "@keelson/revisions";
import {
  controller,
  mapConcurrently,
  type Context,
  type Controller,
  type GoneContext,
} from "@keelson/runtime";
import type { ObjectRef } from "@keelson/types";
import { belongingTo, scopeOf, type FleetScope, type Placement } from "@keelson/types/fleet";
import { isStrategyOf } from "../apply-strategy.ts";
import { moveCluster, reapplyOn } from "../move-cluster.ts";
import type { RolloutOptions } from "../options.ts";
import { createWatchClock, type WatchClock } from "../policy/watch-clock.ts";
import { nextChangeAt, policyHold } from "../plan/observe.ts";
import type { PolicyStatus } from "../policy/kinds.ts";
import { previousAvailable } from "../policy/ledger.ts";
import { isStaged, policyKindIn, policyOf, rulesOf } from "../policy/rules.ts";
import { trackRollout, untrackRollout, untrackScope } from "../report/metrics.ts";
import { retain } from "../retention.ts";
import { releaseOf } from "../revision-record.ts";
import { placementOfRun, stagedKindsIn } from "../staged/kinds.ts";
import { withRolloutWatches } from "../watches.ts";
import { decide, statusFor } from "./assess.ts";
import { announce, writePolicyStatus } from "./policy-status.ts";

/** Keeps what a rollback or an undo would return to. */
function retainWaysBack(ctx: GoneContext, placement: ObjectRef, status: PolicyStatus) {
  const { lastAvailable, history } = status;
  const releases = [
    lastAvailable,
    lastAvailable && previousAvailable(status, [lastAvailable.id]),
    history?.[0]?.returnedTo,
  ].flatMap((record) => releaseOf(ctx.cache, placement, record) ?? []);
  const { name, namespace } = placement;
  return retain(ctx, { role: "rollout", name, namespace }, releases);
}

/** A changed apply strategy reaches every binding at once. Resolves to whether any needed it. */
async function pushApplyStrategy({ cache, client }: GoneContext, placement: Placement) {
  const { Binding } = scopeOf(placement.metadata);
  const applyStrategy = placement.spec.strategy?.applyStrategy;
  const behind = cache
    .list(Binding, belongingTo(placement.metadata))
    .filter(
      ({ metadata, spec }) =>
        !metadata.deletionTimestamp && !isStrategyOf(placement, spec.applyStrategy),
    );
  await mapConcurrently(behind, (binding) => reapplyOn(client, binding, applyStrategy));
  return behind.length > 0;
}

async function rollOneRound(placement: Placement, ctx: Context<Placement>, clock: WatchClock) {
  const { cache, client } = ctx;
  const { metadata } = placement;
  const now = Date.now();
  const policy = policyOf(cache, metadata);
  const rules = rulesOf(placement, policy?.spec, now);
  const isRolling = !isStaged(placement);
  // The writes wake the next round.
  if (isRolling && !policyHold(rules) && (await pushApplyStrategy(ctx, placement))) return;

  const source = isRolling ? latestRelease(cache, metadata) : undefined;
  const judgedSince = clock.since(metadata, now);
  const round = source && decide({ reader: cache, placement, policy, source, now, judgedSince });
  const before = statusFor(placement, policy);
  const status =
    policy && isRolling ? (round?.ledger ?? before) : { ...before, history: undefined };

  // What a restart must know is stored before any cluster moves.
  await retainWaysBack(ctx, metadata, status);
  if (policy) {
    const refusal = rules.problem ? { reason: "Invalid", message: rules.problem } : undefined;
    await writePolicyStatus(ctx, policy, status, refusal);
    if (round) announce(ctx, before.history?.[0], round.ledger.history[0]);
  }
  if (!round) return;

  const wakeAt = nextChangeAt(round.clusters, now);
  if (wakeAt < Infinity && (policy || round.plan.needRoll)) ctx.requeueAfter(wakeAt - now);
  const applyStrategy = placement.spec.strategy?.applyStrategy;
  await mapConcurrently(round.plan.picked, (view) => moveCluster(client, view, applyStrategy));
}

/** The controller that paces the rolling updates of one scope's placements, and guards them. */
export function rollingUpdateController(
  scope: FleetScope,
  { maxConcurrentReconciles }: RolloutOptions,
): Controller {
  const clock = createWatchClock();
  const placements = controller(`rollout-${scope.name}`, {
    concurrency: maxConcurrentReconciles,
    replicas: "sharded",
  }).for(scope.Placement, { predicate: () => false });

  return withRolloutWatches(placements, scope)
    .may(policyKindIn(scope), ["update"], {
      subresource: "status",
    })
    .watches(stagedKindsIn(scope).Run, { map: (run) => [placementOfRun(run)] })
    .onStop((manager) => {
      clock.clear();
      untrackScope(manager, scope);
    })
    .onForget((ref, manager) => {
      clock.forget(ref);
      untrackRollout(manager, ref);
    })
    .onGone(async (ref, ctx) => {
      await retainWaysBack(ctx, ref, {});
      const policy = policyOf(ctx.cache, ref);
      if (!policy) return;
      const { conditions, observedRequestTime } = policy.status ?? {};
      const message = `there is no ${scope.Placement.kind} named ${ref.name}`;
      const refusal = { reason: "PlacementMissing", message };
      await writePolicyStatus(ctx, policy, { conditions, observedRequestTime }, refusal);
    })
    .reconcile(async (placement, ctx) => {
      try {
        await rollOneRound(placement, ctx, clock);
      } finally {
        trackRollout(ctx.manager, ctx.cache, placement.metadata);
      }
    });
}
