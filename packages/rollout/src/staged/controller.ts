import {
  InvalidSelectorsError,
  latestRelease,
  resourceIndexOf,
  snapshotNow,
} from "@keelson/revisions";
import {
  controller,
  defineIndex,
  mapConcurrently,
  type Context,
  type Controller,
  type HandlerQueue,
} from "@keelson/runtime";
import { findCondition, keyOf, type ObjectRef } from "@keelson/types";
import { FleetFinalizer, type FleetScope } from "@keelson/types/fleet";
import { moveCluster } from "../move-cluster.ts";
import type { RolloutOptions } from "../options.ts";
import { createWatchClock } from "../policy/watch-clock.ts";
import { retain } from "../retention.ts";
import { withRolloutWatches, type Reroute } from "../watches.ts";
import { advanceRun, failedRun } from "./advance.ts";
import { InitializationError, initializeRun, prerequisitesOf } from "./initialize.ts";
import { isFinished, placementOfRun, stagedKindsIn } from "./kinds.ts";
import { requestsOf, serveApproval } from "./requests.ts";
import type { RunStatus, UpdateRun } from "./run.ts";
import { conditionOf } from "./step.ts";
import { UnwrittenProgress } from "./unwritten.ts";

/** A run is often applied together with its placement and strategy, in any order. */
const INITIALIZATION_GRACE_MS = 30_000;

const holderOf = ({ metadata: { name, namespace } }: UpdateRun) =>
  ({ role: "run", name, namespace }) as const;

async function freeze(run: UpdateRun, ctx: Context<UpdateRun>, { selection }: RolloutOptions) {
  const prerequisites = prerequisitesOf(ctx.cache, run);
  const { placement } = prerequisites;
  const resourceIndex =
    run.spec.resourceSnapshotIndex || resourceIndexOf(await snapshotNow(placement, ctx, selection));
  const release = latestRelease(ctx.cache, placement.metadata, { resourceIndex });
  if (!release) {
    throw new InitializationError(
      `spec.resourceSnapshotIndex: the placement has no whole snapshot with index ${resourceIndex}`,
    );
  }
  const status = initializeRun(ctx.cache, run.metadata.name, prerequisites, release);
  await retain(ctx, holderOf(run), [release]);
  return status;
}

/** Resolves to whether the run is now initialized. */
async function initialize(
  run: UpdateRun,
  ctx: Context<UpdateRun>,
  { since, ...options }: RolloutOptions & { since: number },
): Promise<boolean> {
  const mark = (status: "True" | "False" | "Unknown", reason: string, message?: string) =>
    ctx.status.condition({ type: "Initialized", status, reason: `UpdateRun${reason}`, message });
  try {
    ctx.status.replace(await freeze(run, ctx, options));
    mark("True", "InitializedSuccessfully");
    // A restart must find what was frozen, or it would roll out something else.
    await ctx.status.flush();
    return true;
  } catch (error) {
    if (!(error instanceof InitializationError || error instanceof InvalidSelectorsError)) {
      throw error;
    }
    const graceMs = since + INITIALIZATION_GRACE_MS - Date.now();
    if (graceMs > 0) {
      mark("Unknown", "Initializing", error.message);
      ctx.requeueAfter(graceMs);
    } else {
      ctx.status.replace(failedRun(run, error.message, Date.now()));
      mark("False", "InitializedFailed", error.message);
    }
    return false;
  }
}

async function advance(
  run: UpdateRun,
  ctx: Context<UpdateRun>,
  { judgedSince, unwritten }: { judgedSince: number; unwritten: UnwrittenProgress },
) {
  const now = Date.now();
  const plan = advanceRun(
    ctx.cache,
    { ...run, status: unwritten.statusOf(run) },
    { now, judgedSince },
  );
  const { status, moves = [], approvals = [], wakeAt = Infinity } = plan;
  await mapConcurrently(approvals, (need) => serveApproval(ctx, run, need));
  await mapConcurrently(moves, (view) => moveCluster(ctx.client, view, status.appliedStrategy));
  const waitMs = unwritten.hold(run, status, now);
  if (waitMs > 0) ctx.requeueAfter(waitMs);
  else ctx.status.replace(status);
  if (wakeAt < Infinity) ctx.requeueAfter(wakeAt - now);
}

/** A change of state moves the generation, and what was settled before still holds. */
function restamped(status: RunStatus, observedGeneration: number | undefined): RunStatus {
  const conditions = status.conditions?.map((item) => ({ ...item, observedGeneration }));
  return { ...status, conditions };
}

/** The controller that carries out one scope's staged runs. */
export function stagedRunController(scope: FleetScope, options: RolloutOptions): Controller {
  const { Run, Strategy, Approval } = stagedKindsIn(scope);
  const clock = createWatchClock();
  const unwritten = new UnwrittenProgress();
  const activeRuns = defineIndex(Run, (run) =>
    isFinished(run) ? [] : [keyOf(placementOfRun(run))],
  );

  const toRuns = (queue: HandlerQueue): HandlerQueue => ({
    cache: queue.cache,
    add(placement: ObjectRef) {
      for (const run of queue.cache.lookup(activeRuns, keyOf(placement))) queue.add(run.metadata);
    },
  });
  const reroute: Reroute = (handler) => ({
    create: (event, queue) => handler.create?.(event, toRuns(queue)),
    update: (event, queue) => handler.update?.(event, toRuns(queue)),
    delete: (event, queue) => handler.delete?.(event, toRuns(queue)),
  });

  const runs = controller(`staged-runs-${scope.name}`, {
    concurrency: options.maxConcurrentReconciles,
    replicas: "sharded",
    shardKey: (run) => keyOf(placementOfRun(run as UpdateRun)),
  }).for(Run);

  return withRolloutWatches(runs, scope, reroute)
    .owns(Approval)
    .watches(Strategy, { referencedBy: ({ spec }) => spec.stagedRolloutStrategyName })
    .may(Approval, ["update"], { subresource: "status" })
    .may(scope.ResourceSnapshot, ["create", "delete"])
    .may({ group: "*", plural: "*" }, ["list"])
    .onStop(() => clock.clear())
    .onForget((ref) => {
      clock.forget(ref);
      unwritten.forget(ref);
    })
    .finalize(FleetFinalizer.updateRun, async (run, ctx) => {
      await mapConcurrently(requestsOf(ctx.cache, run), ({ metadata }) =>
        ctx.client.delete(Approval, metadata),
      );
      await retain(ctx, holderOf(run), []);
    })
    .reconcile(async (run, ctx) => {
      const { metadata, spec } = run;
      const created = Date.parse(metadata.creationTimestamp ?? "");
      const since = Math.max(clock.since(metadata, Date.now()), created);
      const current = () => ({ ...run, status: ctx.status.current });
      if (!isFinished(run)) {
        const isInitialized =
          findCondition(run, "Initialized")?.status === "True" ||
          (await initialize(run, ctx, { ...options, since }));
        if (isInitialized && spec.state !== "Initialize")
          await advance(current(), ctx, { judgedSince: since, unwritten });
      }
      ctx.status.replace(restamped(ctx.status.current, metadata.generation));
      const end = conditionOf(ctx.status.current, "Succeeded");
      if (!end) return;

      await ctx.status.flush();
      if (!isFinished(run)) {
        const note = end.message || "every stage has succeeded";
        ctx.events[end.status === "True" ? "normal" : "warning"](end.reason, note);
      }
      await retain(ctx, holderOf(run), []);
    });
}
