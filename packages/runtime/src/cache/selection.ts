import {
  fieldAt,
  formatSelector,
  matchesSelector,
  parseJson,
  parseSelector,
  stringifyJson,
  qualifiedName,
  type AnyResource,
  type KubeObject,
  type LabelSelector,
  type ObjectMeta,
} from "@keelson/types";
import type { ObjectText } from "./entry.ts";
import { findMetadata } from "./json-spans.ts";

/** Which objects of a kind a cache holds, and how much of each. */
export interface CacheOptions<T = KubeObject> {
  /** By default the manager's namespaces, which are by default all. */
  readonly namespace?: string | readonly string[];
  readonly labelSelector?: LabelSelector | string;
  readonly fieldSelector?: string;
  /** Hold `metadata` alone. */
  readonly metadataOnly?: boolean;
  /** Keep `metadata.managedFields`, which is otherwise dropped. */
  readonly managedFields?: boolean;
  /** Slims each object before it is stored. Caches are shared only if this is the same function. */
  transform?(this: void, object: T): T;
}

function fieldMatcher(selector: string): (json: string) => boolean {
  const terms = [...selector.matchAll(/([^,!=]+)(!=|==?)((?:\\.|[^,\\])*)/g)];
  return (json) => {
    const object = parseJson(json);
    return terms.every(([, path = "", operator, value = ""]) => {
      const field = fieldAt(object, path.trim().split("."));
      const text = typeof field === "object" ? "" : String(field ?? "");
      return (text === value.replace(/\\(.)/g, "$1")) === (operator !== "!=");
    });
  };
}

/** What one watch asks the server for, and what it keeps of the answer. */
export class Selection {
  readonly resource: AnyResource;
  readonly query;
  readonly transform: CacheOptions["transform"];
  /** Equal for selections that can share a watch, given the same `transform`. */
  readonly id: string;
  readonly #labels: LabelSelector;
  readonly #matchesFields: (json: string) => boolean;
  readonly #keepsManagedFields: boolean;

  /** One selection for each namespace that the options name. */
  static each(
    resource: AnyResource,
    options: CacheOptions,
    byDefault: CacheOptions["namespace"],
  ): Selection[] {
    const named = resource.namespaced ? [options.namespace ?? byDefault ?? []].flat() : [];
    const namespaces = named.length > 0 ? [...new Set(named)] : [undefined];
    return namespaces.map((namespace) => new Selection(resource, namespace, options));
  }

  private constructor(resource: AnyResource, namespace: string | undefined, options: CacheOptions) {
    const { labelSelector = {}, fieldSelector, metadataOnly = false } = options;
    this.resource = resource;
    this.transform = options.transform;
    this.#labels = typeof labelSelector === "string" ? parseSelector(labelSelector) : labelSelector;
    this.#matchesFields = fieldSelector ? fieldMatcher(fieldSelector) : () => true;
    this.#keepsManagedFields = options.managedFields ?? false;
    const labels = formatSelector(this.#labels) || undefined;
    this.query = { namespace, labelSelector: labels, fieldSelector, metadataOnly };
    const shape = [metadataOnly, this.#keepsManagedFields, resource.version];
    this.id = [qualifiedName(resource), namespace, labels, fieldSelector, ...shape].join("\n");
  }

  /** Whether the server would send this object. */
  includes(metadata: ObjectMeta, json: string): boolean {
    const { namespace } = this.query;
    return (
      (!namespace || namespace === metadata.namespace) &&
      matchesSelector(this.#labels, metadata.labels) &&
      this.#matchesFields(json)
    );
  }

  /** The part of an object's JSON that is cached. An object that fails its transform is kept whole. */
  trim(json: string, onError: (error: unknown) => void): ObjectText {
    const trimmed = this.#cut(json) ?? this.#cut(stringifyJson(parseJson(json)));
    if (!trimmed) throw new Error("the server sent an object without metadata");
    if (!this.transform) return trimmed;
    try {
      return (
        this.#cut(stringifyJson(this.transform(parseJson(trimmed.text) as KubeObject))) ?? trimmed
      );
    } catch (error) {
      onError(error);
      return trimmed;
    }
  }

  /** Fails on JSON that is not compact, which the server sends to some user agents. */
  #cut(json: string): ObjectText | undefined {
    const span = findMetadata(json, { managedFields: this.#keepsManagedFields });
    if (!span) return undefined;
    const metadata = span.text;
    const { apiVersion, kind } = this.resource;
    const [before, after] = this.query.metadataOnly
      ? [`{"apiVersion":"${apiVersion}","kind":"${kind}","metadata":`, "}"]
      : [json.slice(0, span.start), json.slice(span.end)];
    // `join` copies, whereas `+` would keep the whole of the received text alive.
    const text = [before, metadata, after].join("");
    return { text, metadataStart: before.length, metadataEnd: before.length + metadata.length };
  }
}
