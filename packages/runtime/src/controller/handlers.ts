import { jsonEqual, type KubeObject, type ObjectRef } from "@keelson/types";
import type { Cache } from "../cache/cache.ts";
import type { CacheEvent } from "../cache/change.ts";
import type { AddOptions } from "../queue.ts";

/** Where a handler puts the objects that need a reconcile. */
export interface HandlerQueue {
  add(ref: ObjectRef, options?: AddOptions): void;
  readonly cache: Cache;
}

/** Decides which objects an event concerns. `generic` gets what is passed to `notify`. */
export interface EventHandler<T = KubeObject> {
  create?(event: { readonly object: T }, queue: HandlerQueue): void;
  update?(event: { readonly old: T; readonly object: T }, queue: HandlerQueue): void;
  delete?(event: { readonly object: T }, queue: HandlerQueue): void;
  generic?(event: { readonly object: T }, queue: HandlerQueue): void;
}

/** Lets an event through, or drops it. */
export type Predicate<T = KubeObject> = (event: CacheEvent<T>) => boolean;

/** A handler that queues whatever an object maps to. For an update it maps the old state too. */
export function enqueueMapped<T = KubeObject>(
  map: (object: T, cache: Cache) => Iterable<ObjectRef>,
): EventHandler<T> {
  const enqueue = ({ object }: { object: T }, queue: HandlerQueue) => {
    for (const ref of map(object, queue.cache)) queue.add(ref);
  };
  return {
    create: enqueue,
    delete: enqueue,
    generic: enqueue,
    update({ old, object }, queue) {
      enqueue({ object: old }, queue);
      enqueue({ object }, queue);
    },
  };
}

/** Passes creates, deletes, and the updates that change what `select` returns. */
export function changed<T = KubeObject>(select: (object: T) => unknown): Predicate<T> {
  return ({ old, object }) => !old || !jsonEqual(select(old), select(object));
}

/** Passes changes of the spec, and the start of deletion. */
export const generationChanged: Predicate = changed(({ metadata }) => metadata.generation);

/** Passes changes of the labels. */
export const labelsChanged: Predicate = changed(({ metadata }) => metadata.labels);

/** Passes changes of the annotations. */
export const annotationsChanged: Predicate = changed(({ metadata }) => metadata.annotations);

/** Passes what any of the predicates passes. */
export function anyOf<T = KubeObject>(...predicates: Predicate<T>[]): Predicate<T> {
  return (event) => predicates.some((passes) => passes(event));
}
