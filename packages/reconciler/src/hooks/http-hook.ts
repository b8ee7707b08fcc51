import {
  fieldAt,
  isJsonObject,
  messageOf,
  parseJson,
  stringifyJson,
  type Json,
} from "@keelson/types";
import { z } from "@keelson/types/schema";
import { parse as parseDuration, toSeconds } from "iso8601-duration";
import { HookError } from "../errors.ts";
import type { Children } from "../form-factors/children.ts";
import type { WorkloadObject } from "../object.ts";
import type { CRDRegistration } from "../registration/resource.ts";
import type { HookCall, HookReconciler } from "./hook.ts";

const DEFAULT_TIMEOUT_MS = 15_000;
const MAX_TIMEOUT_MS = 300_000;
// An instance and its children, each at etcd's limit, fit.
const MAX_REPLY_MIB = 8;
const MAX_MESSAGE_LENGTH = 1000;

const replyStatus = z.object({
  conditions: z
    .array(
      z.object({
        type: z.string(),
        status: z.enum(["True", "False", "Unknown"]),
        reason: z.string().nullish(),
        message: z.string().nullish(),
      }),
    )
    .nullish(),
});

type HookSpec = NonNullable<CRDRegistration["spec"]["hook"]>;

function timeoutMsOf({ timeout = "" }: HookSpec): number {
  try {
    const timeoutMs = Math.ceil(toSeconds(parseDuration(timeout)) * 1000);
    return Math.min(timeoutMs || DEFAULT_TIMEOUT_MS, MAX_TIMEOUT_MS);
  } catch {
    return DEFAULT_TIMEOUT_MS;
  }
}

async function boundedText({ body }: Response): Promise<string> {
  const chunks: Uint8Array[] = [];
  let size = 0;
  for await (const chunk of (body ?? []) as AsyncIterable<Uint8Array>) {
    size += chunk.length;
    if (size > MAX_REPLY_MIB * 2 ** 20) throw new Error(`the reply is over ${MAX_REPLY_MIB} MiB`);
    chunks.push(chunk);
  }
  return new Blob(chunks).text();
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
    return { ok: response.ok, code: response.status, text: (await boundedText(response)).trim() };
  } catch (error) {
    signal.throwIfAborted();
    // fetch says only "fetch failed", and keeps the reason in its cause.
    const reason = messageOf((error as Error).cause ?? error);
    const message = timeout.aborted ? `no reply within ${timeoutMs / 1000} s` : reason;
    throw new HookError(message, { cause: error });
  }
}

function jsonIn(text: string): Json | undefined {
  try {
    return parseJson(text);
  } catch {
    return undefined;
  }
}

function refusal(code: number, text: string): HookError {
  const body = jsonIn(text);
  const { message = text, permanent, continue: carryOn } = isJsonObject(body) ? body : {};
  const detail = (typeof message === "string" ? message : text).slice(0, MAX_MESSAGE_LENGTH);
  return new HookError(detail ? `${detail} (HTTP ${code})` : `HTTP ${code}`, {
    permanent: permanent === true,
    continue: carryOn === true,
  });
}

/** One malformed condition would make the server refuse the whole status, `Ready` included. */
function checked(status: Json): Json {
  const [issue] = replyStatus.safeParse(status).error?.issues ?? [];
  if (issue) throw new HookError(`object.status.${issue.path.join(".")}: ${issue.message}`);
  return status;
}

/** The hook that a registration describes, at its resolved address. */
export function httpHook(url: string, spec: HookSpec): HookReconciler {
  const timeoutMs = timeoutMsOf(spec);
  const can = (capability: string) => () => spec.capabilities?.includes(capability) ?? false;

  async function call(
    phase: string,
    object: WorkloadObject,
    children: Children | undefined,
    { formFactor, signal }: HookCall,
  ): Promise<Children | undefined> {
    const status = object.getStatusManager();
    const request = stringifyJson({
      formFactor: { name: formFactor },
      phase,
      object: { ...object.asKubeObject(), status: status.toJSON() },
      children,
    });
    const { ok, code, text } = await post(url, request, timeoutMs, signal);
    if (!ok) throw refusal(code, text);
    if (text === "") return undefined;

    const reply = jsonIn(text);
    if (!isJsonObject(reply)) throw new HookError("the reply is not a JSON object");
    const returned = reply.children ?? {};
    if (!isJsonObject(returned)) throw new HookError("children in the reply is not an object");
    const nextStatus = fieldAt(reply, ["object", "status"]);
    if (isJsonObject(nextStatus)) status.replace(checked(nextStatus));
    return Object.keys(returned).length > 0 ? (returned as Children) : undefined;
  }

  return {
    isPreReconciler: can("pre-reconcile"),
    isPostReconciler: can("post-reconcile"),
    isFinalizer: can("finalize"),
    reconcile: (object, desired, options) => call("pre-reconcile", object, desired, options),
    async postReconcile(object, live, options) {
      await call("post-reconcile", object, live, options);
    },
    async finalize(object, options) {
      await call("finalize", object, undefined, options);
    },
  };
}
