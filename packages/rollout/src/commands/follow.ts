import { addAbortListener } from "node:events";
import { ApiError, ConnectionError, type Client } from "@keelson/client";
import { snapshotOutlines, type Reader } from "@keelson/revisions";
import { controller, createLogger, createManager, type SourceOptions } from "@keelson/runtime";
import { jsonEqual, type ObjectRef } from "@keelson/types";
import { scopeOf, type Placement } from "@keelson/types/fleet";
import { rolloutReport } from "../report/report.ts";
import { rolloutSources } from "../report/sources.ts";
import type { RolloutReport } from "../report/types.ts";
import { pendingEdit } from "./pending-edit.ts";
import { missingPlacement, readPlacement } from "./read.ts";

/** An edit that is taken back before its snapshot raises no event on anything watched here. */
const RECHECK_MS = 2000;

/** A report whose result, if it has one, is known to be about what the hub holds now. */
async function confirmedReport(client: Client, reader: Reader, placement: Placement) {
  const current = () => {
    const report = rolloutReport(reader, placement.metadata);
    if (report) return report;
    throw missingPlacement(placement.metadata);
  };
  const first = current();
  if (!first.result || first.phase === "Failed") return { report: first, isStale: false };
  const edit = await pendingEdit(client, reader, placement);
  // A live cache may have received the edit's snapshot in the meantime.
  const report = current();
  if (!edit) return { report, isStale: false };
  const pending: RolloutReport = { ...report, phase: "Pending", result: undefined, message: edit };
  return { report: pending, isStale: true };
}

/** Where a rollout stands now. After an edit it is `Pending`, never the result from before. */
export async function rolloutStatus(client: Client, ref: ObjectRef): Promise<RolloutReport> {
  const { reader, placement } = await readPlacement(client, ref);
  return (await confirmedReport(client, reader, placement)).report;
}

/** Options of `followRollout`. */
export interface FollowOptions {
  /** Called with each report that differs from the one before. */
  readonly onReport?: (report: RolloutReport) => void;
  readonly signal?: AbortSignal;
}

/** Watches a rollout until it has a result. Rejects with the signal's reason if that comes first. */
export async function followRollout(
  client: Client,
  ref: ObjectRef,
  { onReport, signal }: FollowOptions = {},
): Promise<RolloutReport> {
  const scope = scopeOf(ref);
  if (!(await client.find(scope.Placement, ref, { signal }))) throw missingPlacement(ref);
  const { promise, resolve, reject } = Promise.withResolvers<RolloutReport>();
  let last: RolloutReport | undefined;

  const [own, ...others] = rolloutSources(ref);
  const watching = others.reduce(
    (builder, { resource, ...filter }) => {
      const outline =
        resource === scope.ResourceSnapshot ? (snapshotOutlines as SourceOptions) : {};
      return builder.watches(resource, { ...filter, ...outline, map: () => [ref] });
    },
    controller("rollout-status").for(scope.Placement, { ...own }),
  );
  const follower = watching
    .onGone(() => reject(missingPlacement(ref)))
    .reconcile(async (placement, { cache, client: scoped, requeueAfter }) => {
      try {
        const { report, isStale } = await confirmedReport(scoped, cache, placement);
        if (!jsonEqual(report, last)) onReport?.(report);
        last = report;
        if (report.result) resolve(report);
        if (isStale) requeueAfter(RECHECK_MS);
        if (report.changesAt) requeueAfter(report.changesAt - Date.now());
      } catch (error) {
        const isPassing =
          error instanceof ConnectionError || (error instanceof ApiError && error.code >= 429);
        if (isPassing) throw error;
        reject(error);
      }
    });

  await using manager = createManager({
    client,
    controllers: [follower],
    log: createLogger("silent"),
    shutdownGraceMs: 0,
  });
  using _aborts = signal && addAbortListener(signal, () => reject(signal.reason));
  manager.start().catch(reject);
  return await promise;
}
