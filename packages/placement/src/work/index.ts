import { ApiError, ConnectionError, isAlreadyExists, isConflict } from "@keelson/client";
import { RECONCILE_POLICY_ANNOTATION } from "@keelson/reconcile-policy";
import {
  EnvelopeError,
  OverrideError,
  createReleaseLoader,
  snapshotOutlines,
} from "@keelson/revisions";
import { changed, controller, type Context, type Controller } from "@keelson/runtime";
import {
  currentCondition,
  CustomResourceDefinition,
  keyOf,
  messageOf,
  type KubeObject,
} from "@keelson/types";
import { Namespace } from "@keelson/types/builtin";
import {
  ClusterResourceOverrideSnapshot,
  FLEET_SCOPES,
  FleetFinalizer,
  MemberCluster,
  ResourceOverrideSnapshot,
  Work,
  belongingTo,
  placementOf,
  wasBound,
  workProgress,
  type Binding,
  type FleetScope,
  type Placement,
} from "@keelson/types/fleet";
import { removeAll, removeOutdated } from "./clean-up.ts";
import { direct, directivesOf } from "./directives.ts";
import { MissingSnapshotError, generateWorks } from "./generate.ts";
import { StatusFold } from "./status-fold.ts";
import { bindingStatus } from "./status.ts";
import { bindingOf, workOutlines, worksOf } from "./works.ts";
import { completeSet, writeWork } from "./write.ts";

const BEING_DELETED = "A Work is being deleted, and will be made again";

const policyOn = ({ metadata }: KubeObject) => metadata.annotations?.[RECONCILE_POLICY_ANNOTATION];

/** Whether only a change to the binding or its snapshots can help, as opposed to a retry. */
const isLasting = (error: unknown) =>
  [OverrideError, EnvelopeError, MissingSnapshotError].some((type) => error instanceof type);

/** Whether the hub is only busy or away, which is no fault of the release. */
const isPassing = (error: unknown) =>
  error instanceof ConnectionError ||
  (error instanceof ApiError && [429, 503, 504].includes(error.code));

function workController(scope: FleetScope): Controller {
  const load = createReleaseLoader();
  const fold = new StatusFold();

  async function reconcile(binding: Binding, context: Context<Binding>): Promise<void> {
    const { cache, client, status } = context;
    const ref = placementOf(binding);
    if (!ref || !wasBound(binding)) return;
    const placement = cache.get(scope.Placement, ref);
    const cluster = cache.get(MemberCluster, binding.spec.targetCluster);
    if (!placement || !cluster || cluster.metadata.deletionTimestamp) return;

    // First, so that a policy takes hold even while the revision cannot be rendered.
    const directives = directivesOf(placement, context);
    for (const work of worksOf(cache, binding)) await direct(client, work, directives);

    // A lost Work takes nothing off the member. Saying otherwise would free it from the budgets.
    const isRunning = currentCondition(binding, "Available")?.status === "True";

    let works = completeSet(binding, worksOf(cache, binding));
    if (!works) {
      try {
        const wanted = await generateWorks({ binding, placement: ref, cluster }, load, context);
        for (const work of wanted) await writeWork(work, directives, context);
      } catch (error) {
        if (isConflict(error) || isAlreadyExists(error) || context.signal.aborted) throw error;
        const outcome = isPassing(error) ? { delay: messageOf(error) } : { error };
        if (isRunning) context.events.warning("SyncWorkFailed", messageOf(error));
        else status.replace(bindingStatus(binding, outcome));
        if (isLasting(error)) return;
        throw error;
      }
      works = completeSet(binding, worksOf(cache, binding));
      fold.start(binding);
    }

    const isReported = works?.every((work) => workProgress(work, "Applied") !== "pending");
    if (isRunning && !isReported) return;
    const next = bindingStatus(binding, works ? { works } : { delay: BEING_DELETED });
    const waitMs = fold.waitMs(binding, next);
    if (waitMs > 0) context.requeueAfter(waitMs);
    else status.replace(next);
    if (works) await removeOutdated(binding, works, context);
  }

  const shardKey = (binding: KubeObject) => keyOf(placementOf(binding) ?? binding.metadata);
  const declared = controller(`${scope.name}-work`, {
    concurrency: 32,
    replicas: "sharded",
    shardKey,
  })
    .for(scope.Binding)
    .watches(Work, {
      ...workOutlines,
      map(work) {
        const binding = bindingOf(work);
        return binding && !!binding.namespace === scope.namespaced ? [binding] : [];
      },
    })
    .watches(scope.Placement, {
      predicate: changed<Placement>((item) => [policyOn(item), item.spec.strategy?.deleteStrategy]),
      map: (placement, cache) =>
        cache.list(scope.Binding, belongingTo(placement.metadata)).map(({ metadata }) => metadata),
    })
    .reads(MemberCluster)
    .reads(scope.ResourceSnapshot, snapshotOutlines)
    .reads(ClusterResourceOverrideSnapshot)
    .reads(ResourceOverrideSnapshot)
    .may(scope.Placement, ["get"])
    .may(CustomResourceDefinition, ["get"])
    .may(scope.ResourceSnapshot, ["get"])
    .may(Work, ["create", "update", "patch", "delete"])
    .onForget((ref) => fold.forget(ref))
    .finalize(FleetFinalizer.work, async (binding, context) => {
      if (!(await removeAll(binding, context))) return false;
    });
  if (!scope.namespaced) return declared.reconcile(reconcile);
  return declared
    .watches(Namespace, {
      metadataOnly: true,
      predicate: changed(policyOn),
      map: ({ metadata: { name } }, cache) =>
        cache.list(scope.Binding, { namespace: name }).map(({ metadata }) => metadata),
    })
    .reconcile(reconcile);
}

/** The controllers that turn bindings into Work. They alone write the status of bindings. */
export function workControllers(): Controller[] {
  return FLEET_SCOPES.map(workController);
}
