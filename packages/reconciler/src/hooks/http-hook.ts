import {
  messageOf,
  readAtMost,
  stringifyJson,
  type JsonObject,
  type OpenApiSchema,
} from "@keelson/types";
import { parse as parseDuration, toSeconds } from "iso8601-duration";
import { HookError } from "../errors.ts";
import type { Children } from "../form-factors/children.ts";
import type { WorkloadObject } from "../object.ts";
import type { CRDRegistration } from "../registration/resource.ts";
import type { HookCall, HookReconciler } from "./hook.ts";
import { childrenIn, parseReply, statusIn } from "./reply.ts";

const DEFAULT_TIMEOUT_MS = 15_000;
const MAX_TIMEOUT_MS = 300_000;
// An instance and its children, each at etcd's limit, fit.
const MAX_REPLY_MIB = 8;

type HookSpec = NonNullable<CRDRegistration["spec"]["hook"]>;

/** The time that a call may take. */
export function timeoutMsOf({ timeout = "" }: Pick<HookSpec, "timeout">): number {
  try {
    const timeoutMs = Math.ceil(toSeconds(parseDuration(timeout)) * 1000);
    return timeoutMs > 0 ? Math.min(timeoutMs, MAX_TIMEOUT_MS) : DEFAULT_TIMEOUT_MS;
  } catch {
    return DEFAULT_TIMEOUT_MS;
  }
}

async function post(url: string, body: string, timeoutMs: number, signal: AbortSignal) {
  const timeout = AbortSignal.timeout(timeoutMs);
  try {
    const response = await fetch(url, {
      method: "POST",
      headers: { "content-type": "application/json; charset=UTF-8" },
      body,
      signal: AbortSignal.any([signal, timeout]),
    });
    const reply = await readAtMost(response.body ?? [], MAX_REPLY_MIB * 2 ** 20);
    if (!reply) throw new Error(`the reply is over ${MAX_REPLY_MIB} MiB`);
    return { code: response.status, text: new TextDecoder().decode(reply) };
  } catch (error) {
    signal.throwIfAborted();
    // fetch says only "fetch failed", and keeps the reason in its cause.
    const reason = messageOf((error as Error).cause ?? error);
    const message = timeout.aborted ? `no reply within ${timeoutMs / 1000} s` : reason;
    throw new HookError(message, { cause: error });
  }
}

/** The hook that a registration describes, at its resolved address. */
export function httpHook(
  url: string,
  spec: HookSpec,
  statusSchema?: OpenApiSchema,
): HookReconciler {
  const timeoutMs = timeoutMsOf(spec);
  const can = (capability: string) => () => spec.capabilities?.includes(capability) ?? false;

  async function call(
    phase: string,
    object: WorkloadObject,
    children: Children | undefined,
    { formFactor, signal }: HookCall,
  ): Promise<JsonObject> {
    const request = stringifyJson({
      formFactor: { name: formFactor },
      phase,
      object: { ...object.asKubeObject(), status: object.getStatusManager().toJSON() },
      children,
    });
    return parseReply(await post(url, request, timeoutMs, signal));
  }

  function takeStatus(reply: JsonObject, object: WorkloadObject): void {
    const status = statusIn(reply, statusSchema);
    if (status) object.getStatusManager().replace(status);
  }

  return {
    isPreReconciler: can("pre-reconcile"),
    isPostReconciler: can("post-reconcile"),
    isFinalizer: can("finalize"),
    async reconcile(object, desired, options) {
      const reply = await call("pre-reconcile", object, desired, options);
      const children = childrenIn(reply);
      takeStatus(reply, object);
      return children;
    },
    async postReconcile(object, live, options) {
      takeStatus(await call("post-reconcile", object, live, options), object);
    },
    async finalize(object, options) {
      await call("finalize", object, undefined, options);
    },
  };
}
