import {
  stringifyJson,
  type AnyResource,
  type InputOf,
  type Json,
  type KubeObject,
  type Manifest,
  type ObjectOf,
} from "@keelson/types";
import { unlessAborted } from "./abort.ts";
import type * as api from "./api.ts";
import { DiscoveryCache } from "./discovery.ts";
import { ApiError, isConflict, isNotFound } from "./errors.ts";
import { PATCH, READ, READ_METADATA, READ_METADATA_LIST, WRITE } from "./media-types.ts";
import { collectionPath, objectPath, query, selectionPath } from "./paths.ts";
import { parseReply, parseWatchLine } from "./replies.ts";
import { extendScope, signalsOf, type Scope } from "./scope.ts";
import type { Request, Transport } from "./transport/transport.ts";

const METHODS = { create: "POST", update: "PUT", patch: "PATCH", delete: "DELETE" };
const WATCH_GRACE_SECONDS = 5;

type Written = Manifest<KubeObject>;
type Address = { name?: string; namespace?: string; uid?: string };
type Page = { items?: object[]; metadata: { resourceVersion: string; continue?: string } };
type Write = Pick<Request, "path" | "headers" | "repeat"> & {
  verb: api.CompletedWrite["verb"];
  target: Address;
  content: unknown;
};

/** List items lack their kind, and metadata-only replies have their wrapper's. */
function stampKind<T>(object: object, { apiVersion, kind }: AnyResource): T {
  return Object.assign(object, { apiVersion, kind }) as T;
}

function withKind(manifest: Written, { apiVersion, kind }: AnyResource): Written {
  return manifest.apiVersion && manifest.kind ? manifest : { apiVersion, kind, ...manifest };
}

class KubeClient implements api.Client {
  readonly #transport: Transport;
  readonly #discovery: DiscoveryCache;
  readonly #scope: Scope;

  constructor(transport: Transport, discovery: DiscoveryCache, scope: Scope) {
    this.#transport = transport;
    this.#discovery = discovery;
    this.#scope = scope;
  }

  get server() {
    return this.#transport.server;
  }

  get namespace() {
    return this.#scope.namespace;
  }

  async get<R extends AnyResource>(resource: R, target: api.Target, options?: api.GetOptions) {
    const path = objectPath(resource, this.#address(resource, target), options?.subresource);
    const { reply } = await this.#read(path, options?.metadataOnly ? READ_METADATA : READ, options);
    const object = parseReply<ObjectOf<R>>(reply.text);
    return options?.metadataOnly ? stampKind<ObjectOf<R>>(object, resource) : object;
  }

  async find<R extends AnyResource>(resource: R, target: api.Target, options?: api.GetOptions) {
    try {
      return await this.get(resource, target, options);
    } catch (error) {
      if (isNotFound(error)) return undefined;
      throw error;
    }
  }

  async list<R extends AnyResource>(resource: R, options?: api.ListOptions) {
    const pages = await Array.fromAsync(this.pages(resource, options));
    return {
      items: pages.flatMap(({ items }) => items),
      resourceVersion: pages[0]!.resourceVersion,
    };
  }

  async *pages<R extends AnyResource>(resource: R, options: api.ListOptions = {}) {
    const headers = options.metadataOnly ? READ_METADATA_LIST : READ;
    const limit = options.pageSize ?? 500;
    // Unasked, the server takes a version beside a limit to mean exactly that version.
    const first = { limit, resourceVersionMatch: options.resourceVersion && "NotOlderThan" };
    let token: string | undefined;
    do {
      const position = token ? { limit, continue: token, resourceVersion: undefined } : first;
      const { reply } = await this.#read(
        selectionPath(resource, options, position),
        headers,
        options,
      );
      const { items, metadata } = parseReply<Page>(reply.text);
      token = metadata.continue;
      yield {
        items: (items ?? []).map((item) => stampKind<ObjectOf<R>>(item, resource)),
        resourceVersion: metadata.resourceVersion,
      };
    } while (token);
  }

  async *watch<R extends AnyResource>(resource: R, options?: api.WatchOptions) {
    for await (const lines of this.watchLines(resource, options)) {
      for (const line of lines) {
        const event = parseWatchLine<ObjectOf<R>>(line);
        if (options?.metadataOnly) stampKind(event.object, resource);
        yield event;
      }
    }
  }

  async *watchLines(resource: AnyResource, options: api.WatchOptions = {}) {
    // At random, so that watches that began together do not all reconnect together.
    const { sendInitialEvents, timeoutSeconds = 300 + Math.floor(Math.random() * 300) } = options;
    const path = selectionPath(resource, options, {
      watch: true,
      allowWatchBookmarks: true,
      timeoutSeconds,
      sendInitialEvents,
      resourceVersionMatch: sendInitialEvents && "NotOlderThan",
    });
    const headers = options.metadataOnly ? READ_METADATA : READ;
    const streamForMs = (timeoutSeconds + WATCH_GRACE_SECONDS) * 1000;
    const { exchange } = await this.#read(path, headers, options, streamForMs);
    try {
      options.onOpen?.();
      yield* exchange.lines();
    } finally {
      exchange.close();
    }
  }

  async create<R extends AnyResource>(
    resource: R,
    manifest: InputOf<R>,
    options?: api.WriteOptions,
  ) {
    const content = withKind(manifest as Written, resource);
    const target = this.#address(resource, content.metadata);
    const subresource = options?.subresource;
    const base = subresource
      ? objectPath(resource, target, subresource)
      : collectionPath(resource, target.namespace);
    const path = base + this.#writeQuery(options);
    const repeat = target.name ? "guarded" : "unsafe";
    return this.#write(
      resource,
      { verb: "create", target, path, headers: WRITE, content, repeat },
      options,
    );
  }

  async replace<R extends AnyResource>(
    resource: R,
    object: InputOf<R> | ObjectOf<R>,
    options?: api.WriteOptions,
  ) {
    const content = withKind(object as Written, resource);
    const target = this.#address(resource, content.metadata);
    const path = objectPath(resource, target, options?.subresource) + this.#writeQuery(options);
    return this.#write(
      resource,
      { verb: "update", target, path, headers: WRITE, content, repeat: "guarded" },
      options,
    );
  }

  async patch<R extends AnyResource>(
    resource: R,
    ref: api.Target,
    content: unknown,
    options?: api.PatchOptions,
  ) {
    const type = options?.type ?? "merge";
    const target = this.#address(resource, ref);
    const path = objectPath(resource, target, options?.subresource) + this.#writeQuery(options);
    const repeat = type === "apply" ? "harmless" : type === "json" ? "unsafe" : "guarded";
    return this.#write(
      resource,
      { verb: "patch", target, path, headers: PATCH[type], content, repeat },
      options,
    );
  }

  async apply<R extends AnyResource>(
    resource: R,
    manifest: InputOf<R>,
    options?: api.PatchOptions,
  ) {
    const content = withKind(manifest as Written, resource);
    return this.patch(resource, content.metadata as api.Target, content, {
      ...options,
      type: "apply",
    });
  }

  async delete(resource: AnyResource, ref: api.Target, options: api.DeleteOptions = {}) {
    const target = this.#address(resource, ref);
    const preconditions = { uid: target.uid, ...options.preconditions };
    const content = {
      propagationPolicy: options.propagationPolicy ?? "Background",
      gracePeriodSeconds: options.gracePeriodSeconds,
      dryRun: options.dryRun ? ["All"] : undefined,
      preconditions,
    };
    const path = objectPath(resource, target);
    const repeat = preconditions.uid || preconditions.resourceVersion ? "guarded" : "unsafe";
    try {
      await this.#write(
        resource,
        { verb: "delete", target, path, headers: WRITE, content, repeat },
        options,
      );
      return true;
    } catch (error) {
      const wasReplaced = isConflict(error) && /\bUID in\b/.test(String(error));
      if (isNotFound(error) || wasReplaced) return false;
      throw error;
    }
  }

  discover(options?: api.CallOptions & { refresh?: boolean }) {
    return unlessAborted(
      this.#discovery.discover(options?.refresh),
      signalsOf(this.#scope, options),
    );
  }

  resolve(type: { apiVersion: string; kind: string }, options?: api.CallOptions) {
    return unlessAborted(this.#discovery.resolve(type), signalsOf(this.#scope, options));
  }

  async getJson(path: string, options?: api.CallOptions) {
    return parseReply<Json>((await this.#read(path, READ, options)).reply.text);
  }

  async request(path: string, request: api.RawRequest = {}) {
    const { method = "GET", body } = request;
    const given = Object.entries(request.headers ?? {}).map(
      ([name, value]) => [name.toLowerCase(), value] as const,
    );
    const { reply } = await this.#transport.send({
      method,
      path,
      body,
      headers: { ...(body !== undefined && WRITE), ...Object.fromEntries(given) },
      repeat: method === "GET" ? "harmless" : "unsafe",
      signals: signalsOf(this.#scope, request),
      hooks: this.#scope,
    });
    return reply.text;
  }

  with(scope: api.ClientScope): api.Client {
    return new KubeClient(this.#transport, this.#discovery, extendScope(this.#scope, scope));
  }

  async close() {
    this.#transport.close();
  }

  [Symbol.asyncDispose]() {
    return this.close();
  }

  #address({ namespaced }: AnyResource, target: string | Address = {}): Address {
    const { name, namespace, uid }: Address =
      typeof target === "string" ? { name: target } : target;
    return { name, namespace: namespaced ? namespace || this.#scope.namespace : undefined, uid };
  }

  #read(
    path: string,
    headers: Request["headers"],
    options?: api.CallOptions,
    streamForMs?: number,
  ) {
    const hooks = this.#scope;
    const signals = signalsOf(hooks, options);
    return this.#transport.send({
      method: "GET",
      path,
      headers,
      repeat: "harmless",
      signals,
      hooks,
      streamForMs,
    });
  }

  #writeQuery(options: api.PatchOptions | undefined): string {
    const isApply = options?.type === "apply";
    return query({
      fieldValidation: options?.fieldValidation ?? "Strict",
      fieldManager: options?.fieldManager ?? this.#scope.fieldManager ?? (isApply && "keelson"),
      dryRun: options?.dryRun && "All",
      force: isApply && options.force,
    });
  }

  async #write<R extends AnyResource>(
    resource: R,
    { verb, target, path, headers, content, repeat }: Write,
    options: api.WriteOptions | undefined,
  ): Promise<ObjectOf<R>> {
    const scope = this.#scope;
    const sending = this.#transport.send({
      method: METHODS[verb],
      path,
      headers,
      body: stringifyJson(content),
      repeat,
      signals: signalsOf(scope, options),
      hooks: scope,
      sentSecret: resource.kind === "Secret" ? content : undefined,
    });
    let reply;
    try {
      ({ reply } = await sending);
    } catch (error) {
      const wasRefused = error instanceof ApiError && error.code < 500;
      if (!wasRefused && !options?.dryRun)
        scope.afterDoubtfulWrite?.({ resource, target: { ...target, name: target.name ?? "" } });
      throw error;
    }
    const result = parseReply<ObjectOf<R>>(scope.trimReply?.(reply.text) ?? reply.text);
    if (scope.afterWrite && !options?.dryRun) {
      const object = result.kind === "Status" ? undefined : result;
      const name = target.name || result.metadata.name;
      const subresource = options?.subresource;
      const written = { name, namespace: target.namespace, uid: target.uid };
      scope.afterWrite({ resource, verb, subresource, target: written, object, text: reply.text });
    }
    return result;
  }
}

/** The root client of a transport. */
export function createClient(transport: Transport, namespace: string): api.Client {
  const discovery = new DiscoveryCache(async (path, headers) => {
    const request: Request = {
      method: "GET",
      path,
      headers,
      repeat: "harmless",
      signals: [],
      hooks: {},
    };
    return (await transport.send(request)).reply;
  });
  return new KubeClient(transport, discovery, { namespace, signals: [] });
}
