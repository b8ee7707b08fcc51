import type { KubeObject, ObjectMeta } from "@keelson/types";
import type { Entry, RecentEntries } from "./entry.ts";

/** A change to a cached object. A delete carries the last state known. */
export type CacheEvent<T = KubeObject> =
  | { readonly type: "create" | "delete"; readonly object: T; readonly old?: undefined }
  | { readonly type: "update"; readonly object: T; readonly old: T };

/** Tells one state of one object from every other. */
export const writeIdOf = ({ uid, resourceVersion }: ObjectMeta): string =>
  `${uid}@${resourceVersion}`;

/** A `CacheEvent` whose objects are parsed only if somebody needs more than their metadata. */
export class Change {
  readonly type: CacheEvent["type"];
  readonly metadata: ObjectMeta;
  /** Set if one write made this change. What a relist finds can sum up several. */
  readonly writeId: string | undefined;
  readonly #entry: Entry;
  readonly #old: Entry | undefined;
  readonly #recent: RecentEntries;

  constructor(
    type: CacheEvent["type"],
    entry: Entry,
    old: Entry | undefined,
    recent: RecentEntries,
    isOneWrite: boolean,
  ) {
    this.type = type;
    this.metadata = entry.metadata;
    this.writeId = isOneWrite ? writeIdOf(this.metadata) : undefined;
    this.#entry = entry;
    this.#old = old;
    this.#recent = recent;
  }

  get oldMetadata(): ObjectMeta | undefined {
    return this.#old?.metadata;
  }

  get event(): CacheEvent {
    const old = this.#old?.read(this.#recent);
    return { type: this.type, old, object: this.#entry.read(this.#recent) } as CacheEvent;
  }

  /** Says why this change led to a reconcile. */
  describe(kind: string): string {
    return `${this.type} of ${kind} ${this.#entry.key}`;
  }
}
