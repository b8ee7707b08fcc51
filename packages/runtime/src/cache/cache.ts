import { qualifiedName, type AnyResource, type ObjectOf, type ObjectRef } from "@keelson/types";
import type { Index, KindReader, ListFilter } from "./reader.ts";

/**
 * Reads the kinds that a controller declared, without a request. Objects are frozen, lists are in
 * name order, and both include this process's own writes.
 */
export interface Cache {
  /** A bare name means the namespace of the object being reconciled. */
  get<R extends AnyResource>(resource: R, target: string | ObjectRef): ObjectOf<R> | undefined;
  list<R extends AnyResource>(resource: R, filter?: ListFilter): ObjectOf<R>[];
  lookup<R extends AnyResource>(index: Index<R>, value: string): ObjectOf<R>[];
}

export class DeclaredCache implements Cache {
  /** How many objects it has handed out. */
  objectsRead = 0;
  readonly #readers: readonly KindReader[];
  readonly #namespace: string | undefined;

  /** Where a kind has several readers, the first one serves. */
  constructor(readers: readonly KindReader[], namespace?: string) {
    this.#readers = readers;
    this.#namespace = namespace;
  }

  get<R extends AnyResource>(resource: R, target: string | ObjectRef): ObjectOf<R> | undefined {
    const reader = this.readerOf(resource);
    this.objectsRead++;
    return reader.get(reader.keyFor(target, this.#namespace));
  }

  list<R extends AnyResource>(resource: R, filter?: ListFilter): ObjectOf<R>[] {
    return this.count(this.readerOf(resource).list(filter));
  }

  lookup<R extends AnyResource>({ resource, indexer }: Index<R>, value: string): ObjectOf<R>[] {
    return this.count(this.readerOf(resource).lookup(indexer, value));
  }

  count<T>(objects: T[]): T[] {
    this.objectsRead += objects.length;
    return objects;
  }

  inNamespace(namespace: string | undefined): DeclaredCache {
    return new DeclaredCache(this.#readers, namespace);
  }

  readerOf(resource: AnyResource): KindReader {
    const reader = this.#readers.find((candidate) => candidate.holds(resource));
    if (reader) return reader;
    throw new TypeError(
      `${qualifiedName(resource)} is not cached: add .reads(${resource.kind}) to the controller`,
    );
  }
}
