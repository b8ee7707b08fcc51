import { setTimeout as sleep } from "node:timers/promises";
import type { Client, Target } from "@keelson/client";
import {
  keyOf,
  messageOf,
  stringifyJson,
  type AnyResource,
  type KubeObject,
  type ObjectOf,
} from "@keelson/types";

/** How long to keep trying. */
export interface WaitOptions {
  /** 60 s by default. */
  readonly timeoutMs?: number;
  readonly signal?: AbortSignal;
}

/**
 * Repeats `check` until it neither throws nor returns `false`, and resolves to its result. On a
 * timeout the error holds the last failure.
 */
export async function eventually<T>(
  check: () => T | Promise<T>,
  { timeoutMs = 60_000, signal }: WaitOptions = {},
): Promise<Exclude<T, false>> {
  const deadline = performance.now() + timeoutMs;
  // Made now, so that its stack shows the caller.
  const timeout = new Error();
  for (let pauseMs = 10; ; pauseMs = Math.min(pauseMs * 1.5, 200)) {
    signal?.throwIfAborted();
    try {
      const result = await check();
      if (result !== false) return result as Exclude<T, false>;
      timeout.cause = undefined;
    } catch (error) {
      timeout.cause = error;
    }
    if (performance.now() >= deadline) {
      timeout.message = `after ${timeoutMs / 1000} s: ${messageOf(timeout.cause ?? "the check is still false")}`;
      throw timeout;
    }
    await sleep(pauseMs);
  }
}

function lastState({ metadata, ...fields }: KubeObject): string {
  const hidden = fields.kind === "Secret" && { data: "(hidden)" };
  const annotations = hidden ? undefined : metadata.annotations;
  const shown = {
    metadata: { ...metadata, annotations, managedFields: undefined },
    ...fields,
    ...hidden,
  };
  return `Last seen:\n${stringifyJson(shown, 2)}`;
}

const nameOf = ({ kind }: AnyResource, target: Target) =>
  `${kind} ${typeof target === "string" ? target : keyOf(target)}`;

/** Waits until the object exists and `predicate` returns something truthy for it. */
export function waitFor<R extends AnyResource>(
  client: Client,
  resource: R,
  target: Target,
  predicate: (object: ObjectOf<R>) => unknown = () => true,
  options?: WaitOptions,
): Promise<ObjectOf<R>> {
  return eventually(async () => {
    const object = await client.find(resource, target);
    if (!object) throw new Error(`${nameOf(resource, target)} does not exist`);
    let reason = `does not satisfy ${String(predicate)}`;
    try {
      if (await predicate(object)) return object;
    } catch (error) {
      reason += `, which threw: ${messageOf(error)}`;
    }
    throw new Error(`${nameOf(resource, target)} ${reason}\n${lastState(object)}`);
  }, options);
}

/** Waits until the object, or the one with the target's `uid`, no longer exists. */
export function waitForGone(
  client: Client,
  resource: AnyResource,
  target: Target,
  options?: WaitOptions,
): Promise<void> {
  const uid = typeof target === "string" ? undefined : target.uid;
  return eventually(async () => {
    const object = await client.find(resource, target);
    if (object && (!uid || object.metadata.uid === uid)) {
      throw new Error(`${nameOf(resource, target)} still exists\n${lastState(object)}`);
    }
  }, options);
}
