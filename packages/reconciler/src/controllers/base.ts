import { isInvalid } from "@keelson/client";
import { ChildConflictError, TerminalError, type Context } from "@keelson/runtime";
import type { AnyResource, KubeObject, Unstructured } from "@keelson/types";
import { HookError, RenderError } from "../errors.ts";
import type { Children } from "../form-factors/children.ts";
import { acceptChildren } from "../hooks/accept-children.ts";
import type { HookCall } from "../hooks/hook.ts";
import type { WorkloadObject } from "../object.ts";
import type { Assembly } from "../registration/assemble.ts";
import { copyVariablesToStatus } from "../status/added-values.ts";
import { followingLookups } from "./lookups.ts";
import { step, StepError } from "./step.ts";

/** Takes one instance through rendering, hooks, children and status. */
export interface BaseReconciler {
  reconcile(this: void, instance: KubeObject, context: Context): Promise<void>;
  finalize(this: void, instance: KubeObject, context: Context): Promise<void>;
}

const isFinal = (error: unknown) =>
  error instanceof RenderError ||
  (error instanceof HookError && error.permanent) ||
  isInvalid(error);

/**
 * The reconciler of a registration's instances. `formerKinds` are kinds of which an earlier form
 * factor may have left children; the controller must own them.
 */
export function createBaseReconciler(
  { objects, formFactor, hook }: Assembly,
  formerKinds: readonly AnyResource[] = [],
): BaseReconciler {
  const kinds = Object.entries(formFactor.kinds);

  async function callHook<T>(
    phase: string,
    { events, signal }: Context,
    call: (options: HookCall) => Promise<T>,
  ): Promise<T | undefined> {
    try {
      return await call({ formFactor: formFactor.name, signal });
    } catch (error) {
      const failure = new StepError("HookFailed", error, `${phase} hook: `);
      if (!(error instanceof HookError && error.continue)) throw failure;
      events.warning(failure.reason, failure.message);
      return undefined;
    }
  }

  function liveChildren({ children }: Context): Children {
    const live: Record<string, Unstructured> = {};
    for (const [key, { resource }] of kinds) {
      const [child] = children(resource);
      if (child) live[key] = child;
    }
    return live;
  }

  async function applyChildren(object: WorkloadObject, desired: Children, context: Context) {
    const pruneFormer = async () => {
      for (const resource of formerKinds) await context.prune(resource);
    };
    try {
      await formFactor.reconcile(object, desired, context);
    } catch (error) {
      // Knative holds a Service of our name until its own is gone. Once the new workload exists,
      // the former one can make way.
      const hasWorkload = Object.keys(liveChildren(context)).length > 0;
      if (error instanceof ChildConflictError && hasWorkload) await pruneFormer();
      throw error;
    }
    await pruneFormer();
  }

  async function applyThroughHook(object: WorkloadObject, rendered: Children, context: Context) {
    let desired: Children | undefined;
    if (hook?.isPreReconciler()) {
      desired = await callHook("pre-reconcile", context, async (call) => {
        const returned = await hook.reconcile(object, rendered, call);
        return returned ? acceptChildren(rendered, returned) : undefined;
      });
    }
    await step("ApplyFailed", () => applyChildren(object, desired ?? rendered, context));
  }

  function versionsOfChildren(context: Context): string {
    return Object.values(liveChildren(context))
      .map(({ metadata }) => metadata.resourceVersion)
      .join();
  }

  async function converge(object: WorkloadObject, context: Context): Promise<void> {
    const status = object.getStatusManager();
    const isNewSpec = status.getObservedGeneration() !== object.metadata.generation;
    const rendered = await step("RenderFailed", async () => {
      await objects.getRenderer().render(object, followingLookups(context));
      return formFactor.render(object);
    });
    copyVariablesToStatus(object);

    // A hook may act outside the cluster, so `skip` holds it back too.
    const { allowsModify } = context.policy;
    const isHookHeldBack = !allowsModify && hook?.isPreReconciler();
    if (isHookHeldBack) {
      context.heldBack.push("call the pre-reconcile hook and apply what it returns");
    } else {
      const before = object.warnings.length > 0 ? versionsOfChildren(context) : undefined;
      await applyThroughHook(object, rendered, context);
      // Only with a change, so that a restart writes no event.
      if (before !== undefined && (isNewSpec || before !== versionsOfChildren(context))) {
        context.events.warning("NameCollision", object.warnings.join(". "));
      }
      status.setObservedGeneration(object.metadata.generation);
    }

    const live = liveChildren(context);
    formFactor.observe(object, live);
    status.summarize();
    if (allowsModify && hook?.isPostReconciler()) {
      await callHook("post-reconcile", context, (call) => hook.postReconcile(object, live, call));
      status.setObservedGeneration(object.metadata.generation);
      status.summarize();
    }
    if (isHookHeldBack ? isNewSpec : context.heldBack.length > 0) {
      status.setNotReady("ChangesHeldBack", "the reconcile policy is skip; see ReconcilePolicy");
    }
  }

  /** Shows a failed step on the instance, and gives the error that decides about a retry. */
  function report(error: unknown, object: WorkloadObject, context: Context): unknown {
    if (!(error instanceof StepError) || context.signal.aborted) return error;
    const { reason, message, cause } = error;
    const status = object.getStatusManager();
    formFactor.observe(object, liveChildren(context));
    if (context.policy.allowsModify) status.setObservedGeneration(object.metadata.generation);
    status.setNotReady(reason, message);
    context.status.replace(status.toJSON());
    context.events.warning(reason, message);
    return isFinal(cause) ? new TerminalError(message, { cause }) : error;
  }

  return {
    async reconcile(instance, context) {
      const object = objects.newObject(instance);
      try {
        await converge(object, context);
      } catch (error) {
        throw report(error, object, context);
      }
      context.status.replace(object.getStatusManager().toJSON());
    },

    async finalize(instance, context) {
      // What the hook made outlives the instance for the same reason that its children do.
      if (!hook || !context.policy.allowsDelete) return;
      const object = objects.newObject(instance);
      try {
        await callHook("finalize", context, (call) => hook.finalize(object, call));
      } catch (error) {
        throw report(error, object, context);
      }
    },
  };
}
