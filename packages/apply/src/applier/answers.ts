import { hash } from "node:crypto";
import { stringifyJson, type KubeObject } from "@keelson/types";

const MAX_OBJECTS = 20_000;

/** The object less what changes while its content does not. */
export function contentOf(object: KubeObject): KubeObject {
  const metadata = { ...object.metadata, resourceVersion: undefined, managedFields: undefined };
  return { ...object, metadata };
}

// Status is left out, or every report of a controller would cost another request.
const fingerprint = (live: KubeObject, request: unknown) =>
  hash("sha256", stringifyJson([{ ...contentOf(live), status: undefined }, request]), "base64");

/** Remembers, per object, what the server said of the last request that needed its word. */
export class Answers<T> {
  readonly #byUid = new Map<string | undefined, { fingerprint: string; answer: T }>();

  /** The answer, if neither the request nor the object's content has changed since. */
  recall(live: KubeObject, request: () => unknown): T | undefined {
    const known = this.#byUid.get(live.metadata.uid);
    return known && known.fingerprint === fingerprint(live, request()) ? known.answer : undefined;
  }

  remember(live: KubeObject, request: unknown, answer: T): void {
    const { uid } = live.metadata;
    this.#byUid.delete(uid);
    this.#byUid.set(uid, { fingerprint: fingerprint(live, request), answer });
    if (this.#byUid.size > MAX_OBJECTS) this.#byUid.delete(this.#byUid.keys().next().value);
  }
}
