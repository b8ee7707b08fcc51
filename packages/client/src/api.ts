import type {
  AnyResource,
  InputOf,
  Json,
  KubeObject,
  LabelSelector,
  ObjectOf,
  ObjectRef,
  Resource,
} from "@keelson/types";

/** What every call takes. */
export interface CallOptions {
  readonly signal?: AbortSignal;
}

/** Options of `get` and `find`. */
export interface GetOptions extends CallOptions {
  readonly subresource?: string;
  /** Fetch `metadata` alone. */
  readonly metadataOnly?: boolean;
}

/** Which objects to list or watch. */
export interface SelectOptions extends CallOptions {
  /** All namespaces by default. */
  readonly namespace?: string;
  readonly labelSelector?: LabelSelector | string;
  readonly fieldSelector?: string;
  /** Fetch `metadata` alone. */
  readonly metadataOnly?: boolean;
  /** A list is at least as new as this, and a watch starts after it. */
  readonly resourceVersion?: string;
}

/** Options of `list` and `pages`. */
export interface ListOptions extends SelectOptions {
  /** Objects per request, 500 by default. */
  readonly pageSize?: number;
}

/** Options of `watch` and `watchLines`. */
export interface WatchOptions extends SelectOptions {
  /** Start with the current objects, ended by a bookmark (a streaming list). */
  readonly sendInitialEvents?: boolean;
  /** When the server ends the watch; at random between 300 and 600 by default. */
  readonly timeoutSeconds?: number;
  /** Called once the server has accepted the watch. */
  readonly onOpen?: () => void;
}

/** Options of every write. */
export interface WriteOptions extends CallOptions {
  readonly dryRun?: boolean;
  readonly subresource?: string;
  readonly fieldManager?: string;
  /** `Strict` by default, so that a mistyped field is refused instead of dropped. */
  readonly fieldValidation?: "Strict" | "Warn" | "Ignore";
}

/** Options of `patch`. */
export interface PatchOptions extends WriteOptions {
  /** `merge` by default. `apply` is server-side apply. */
  readonly type?: "merge" | "strategic" | "json" | "apply";
  /** With server-side apply, take fields from other managers. */
  readonly force?: boolean;
}

/** Options of `delete`. */
export interface DeleteOptions extends CallOptions {
  readonly dryRun?: boolean;
  /** `Background` by default, as with kubectl. */
  readonly propagationPolicy?: "Background" | "Foreground" | "Orphan";
  readonly gracePeriodSeconds?: number;
  /** By default the `uid` of the target, if it has one. */
  readonly preconditions?: { readonly uid?: string; readonly resourceVersion?: string };
}

/** A name in the client's default namespace, or a reference such as an object's `metadata`. */
export type Target = string | (ObjectRef & { readonly uid?: string });

/** Objects from one consistent snapshot. Each has its `apiVersion` and `kind`. */
export interface ObjectList<T> {
  readonly items: T[];
  readonly resourceVersion: string;
}

/** A change, or a bookmark that only advances the resource version. */
export interface WatchEvent<T> {
  readonly type: "ADDED" | "MODIFIED" | "DELETED" | "BOOKMARK";
  readonly object: T;
}

/** A kind that a cluster serves. */
export interface DiscoveredResource extends Resource {
  readonly verbs: readonly string[];
  readonly subresources: readonly string[];
  readonly shortNames: readonly string[];
  /** Whether this is the most preferred version that serves the kind. */
  readonly preferred: boolean;
}

/** Everything that a cluster serves. */
export interface Discovery {
  readonly resources: readonly DiscoveredResource[];
  /** Group versions that could not be read. Their kinds are missing from `resources`. */
  readonly failed: readonly string[];
}

/** A write that the server carried out. */
export interface CompletedWrite {
  readonly resource: AnyResource;
  readonly verb: "create" | "update" | "patch" | "delete";
  readonly subresource?: string;
  readonly target: ObjectRef & { readonly uid?: string };
  /** What the caller gets, unless the reply was a Status. */
  readonly object?: KubeObject;
  /** The reply as it came. */
  readonly text: string;
}

/** What a client made by `with` does differently. Hooks add to those of its parent. */
export interface ClientScope {
  readonly namespace?: string;
  readonly fieldManager?: string;
  /** Aborts every call, as well as each call's own signal. */
  readonly signal?: AbortSignal;
  /** Runs before each attempt of a write, and stops it by throwing. */
  readonly beforeWrite?: () => void;
  /** Picks the JSON that a write resolves to out of its reply, so that less has to be parsed. */
  readonly trimReply?: (text: string) => string;
  /** Runs after each successful write but dry runs, before its caller resumes. */
  readonly afterWrite?: (write: CompletedWrite) => void;
  /** Runs after a write that failed without a refusal, and so may have been carried out. */
  readonly afterDoubtfulWrite?: (write: Pick<CompletedWrite, "resource" | "target">) => void;
  /** Runs for each HTTP response. */
  readonly onResponse?: (response: { method: string; code: number }) => void;
  /** Runs for each warning that the server sends. */
  readonly onWarning?: (warning: string) => void;
}

/** A request to any path. */
export interface RawRequest extends CallOptions {
  readonly method?: "GET" | "POST" | "PUT" | "PATCH" | "DELETE";
  readonly headers?: Readonly<Record<string, string>>;
  readonly body?: string;
}

/** Talks to one cluster. A refusal by the server is thrown as an `ApiError`. */
export interface Client extends AsyncDisposable {
  /** The API server's URL. */
  readonly server: string;
  /** The namespace of targets and manifests that name none. */
  readonly namespace: string;

  get<R extends AnyResource>(
    resource: R,
    target: Target,
    options?: GetOptions,
  ): Promise<ObjectOf<R>>;
  /** Like `get`, but a missing object is `undefined`. */
  find<R extends AnyResource>(
    resource: R,
    target: Target,
    options?: GetOptions,
  ): Promise<ObjectOf<R> | undefined>;
  list<R extends AnyResource>(resource: R, options?: ListOptions): Promise<ObjectList<ObjectOf<R>>>;
  /** A list, page by page. If the snapshot expires midway it throws a 410: start again. */
  pages<R extends AnyResource>(
    resource: R,
    options?: ListOptions,
  ): AsyncIterable<ObjectList<ObjectOf<R>>>;
  /** One watch request, until the server ends it. An `ERROR` event is thrown. */
  watch<R extends AnyResource>(
    resource: R,
    options?: WatchOptions,
  ): AsyncIterable<WatchEvent<ObjectOf<R>>>;
  /** The same request as unparsed lines, batched as they arrive, for callers that can skip some. */
  watchLines(resource: AnyResource, options?: WatchOptions): AsyncIterable<readonly string[]>;

  create<R extends AnyResource>(
    resource: R,
    manifest: InputOf<R>,
    options?: WriteOptions,
  ): Promise<ObjectOf<R>>;
  replace<R extends AnyResource>(
    resource: R,
    object: InputOf<R> | ObjectOf<R>,
    options?: WriteOptions,
  ): Promise<ObjectOf<R>>;
  patch<R extends AnyResource>(
    resource: R,
    target: Target,
    patch: unknown,
    options?: PatchOptions,
  ): Promise<ObjectOf<R>>;
  /** Server-side apply. */
  apply<R extends AnyResource>(
    resource: R,
    manifest: InputOf<R>,
    options?: Omit<PatchOptions, "type">,
  ): Promise<ObjectOf<R>>;
  /** Resolves to `false` if the object, or the one with the target's `uid`, was already gone. */
  delete(resource: AnyResource, target: Target, options?: DeleteOptions): Promise<boolean>;

  /** Every served kind. The answer is cached until you ask to refresh it. */
  discover(options?: CallOptions & { readonly refresh?: boolean }): Promise<Discovery>;
  /** Finds a kind, refreshing discovery once if needed. Throws an `UnknownKindError`. */
  resolve(
    type: { readonly apiVersion: string; readonly kind: string },
    options?: CallOptions,
  ): Promise<DiscoveredResource>;
  /** The JSON at any path, such as `/version`. */
  getJson(path: string, options?: CallOptions): Promise<Json>;
  /** The text of the reply to any request. */
  request(path: string, request?: RawRequest): Promise<string>;

  /** A client on the same connections. It is cheap enough to make for each reconcile. */
  with(scope: ClientScope): Client;
  /** Ends every request and connection, those of clients made by `with` too. */
  close(): Promise<void>;
}
