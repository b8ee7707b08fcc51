import { setTimeout as sleep } from "node:timers/promises";
import { isExpired, isNotFound, type Client } from "@keelson/client";
import type { AnyResource, KubeObject } from "@keelson/types";

/** One change to one object. */
export interface Sighting<T = KubeObject> {
  readonly before?: T;
  readonly after?: T;
  /** False if it was found by listing again, so that its order among other changes is unknown. */
  readonly isInOrder: boolean;
}

const RETRY_MS = 100;

/** Reports every change to a kind until `signal` ends it. It shares no code with Keelson's caches. */
export async function follow(
  client: Client,
  kind: AnyResource,
  signal: AbortSignal,
  report: (sighting: Sighting) => void,
): Promise<void> {
  const known = new Map<string | undefined, KubeObject>();
  function note(uid: string | undefined, after: KubeObject | undefined, isInOrder: boolean) {
    const before = known.get(uid);
    if (after) known.set(uid, after);
    else known.delete(uid);
    report({ before, after, isInOrder });
  }

  async function listAgain(): Promise<string> {
    const { items, resourceVersion } = await client.list(kind, { signal });
    const listed = new Set(items.map(({ metadata }) => metadata.uid));
    for (const uid of known.keys()) if (!listed.has(uid)) note(uid, undefined, false);
    for (const item of items) note(item.metadata.uid, item, false);
    return resourceVersion;
  }

  let resourceVersion: string | undefined;
  while (!signal.aborted) {
    try {
      resourceVersion ??= await listAgain();
      for await (const { type, object } of client.watch(kind, { resourceVersion, signal })) {
        resourceVersion = object.metadata.resourceVersion;
        if (type === "BOOKMARK") continue;
        note(object.metadata.uid, type === "DELETED" ? undefined : object, true);
      }
    } catch (error) {
      if (isExpired(error) || isNotFound(error)) resourceVersion = undefined;
    }
    await sleep(RETRY_MS);
  }
}
