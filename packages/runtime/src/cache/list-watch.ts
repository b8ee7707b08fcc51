import { setTimeout as sleep } from "node:timers/promises";
import {
  ApiError,
  ConnectionError,
  isExpired,
  isForbidden,
  isNotFound,
  parseWatchLine,
  type Client,
} from "@keelson/client";
import {
  CustomResourceDefinition,
  findCondition,
  nameSelector,
  qualifiedName,
  stringifyJson,
  type KubeObject,
} from "@keelson/types";
import { KindNotServedError, MissingPermissionError } from "../errors.ts";
import { gatherInput } from "./gather.ts";
import type { Selection } from "./selection.ts";

/** Collects one consistent list. It is abandoned if the list is cut short. */
export interface Listing {
  add(json: string): void;
  commit(resourceVersion: string): void;
}

/** Where a `ListWatch` delivers. */
export interface WatchSink {
  beginList(): Listing;
  /** Takes the JSON of an object that changed, and returns its resource version. */
  receive(json: string, isDeleted: boolean): string | undefined;
  /** Told of each failure, and of recovery by `undefined`. */
  report(error: Error | undefined): void;
}

/** What the watches of one cluster have learnt about it. */
export interface ServerTraits {
  streamsLists: boolean;
}

const FIRST_BACKOFF_MS = 800;
const MAX_BACKOFF_MS = 30_000;
const CALM_MS = 120_000;
/** A watch that was open for this long had recovered, so its end starts the back-off afresh. */
const RECOVERED_MS = 2000;
const SHORTEST_WATCH_MS = 1000;
// A watch can stall on a healthy connection. Bookmarks come each minute, and an echo at once.
const SILENCE_MS = 100_000;
const ECHO_MS = 5000;
const FIRST_CRD_PAUSE_MS = 100;
const LONG_LIST = 1000;

const needsRelist = (error: unknown) =>
  isExpired(error) || (error instanceof ApiError && error.code === 504);

const EVENT_START = /^\{"type":"(ADDED|MODIFIED|DELETED|BOOKMARK)","object":/;

/** Takes the object out of a watch event without parsing it. An `ERROR` event is thrown. */
function splitEvent(line: string): { type: string; json: string } {
  const [start, type] = EVENT_START.exec(line) ?? [];
  if (start && type && line.endsWith("}}")) return { type, json: line.slice(start.length, -1) };
  const event = parseWatchLine(line);
  return { type: event.type, json: stringifyJson(event.object) };
}

/** Keeps a sink in step with the server: list, watch, and list again when the watch cannot resume. */
export class ListWatch {
  readonly #client: Client;
  readonly #selection: Selection;
  readonly #sink: WatchSink;
  readonly #traits: ServerTraits;
  #attempt = new AbortController();
  #stopped = false;
  #mustRelist = false;
  #silence: NodeJS.Timeout | undefined;
  #awaitedEcho: NodeJS.Timeout | undefined;
  /** Where to resume. Without it the next attempt lists. */
  #version: string | undefined;
  #verb: "list" | "watch" = "list";
  #streamFailed = false;
  #failures = 0;
  #lastFailureAt = 0;
  #openedAt = Infinity;
  #crdPauseMs = FIRST_CRD_PAUSE_MS;

  constructor(client: Client, selection: Selection, sink: WatchSink, traits: ServerTraits) {
    this.#client = client;
    this.#selection = selection;
    this.#sink = sink;
    this.#traits = traits;
  }

  async run(): Promise<void> {
    while (!this.#stopped) {
      const { signal } = (this.#attempt = new AbortController());
      try {
        await this.#listAndWatch(signal);
      } catch (error) {
        if (!signal.aborted) await this.#recover(error as Error, signal);
      }
      this.#heard();
      clearTimeout(this.#silence);
      if (this.#mustRelist) this.#version = undefined;
      this.#mustRelist = false;
    }
  }

  /** Drops the watch and starts again from a consistent list. */
  relist(): void {
    this.#mustRelist = true;
    this.#attempt.abort();
  }

  /** Says that an event is on its way. If none comes, the watch is opened anew. */
  expectEvent(): void {
    if (this.#version === undefined || this.#stopped) return;
    this.#awaitedEcho ??= this.#reopenAfter(ECHO_MS);
  }

  stop(): void {
    this.#stopped = true;
    this.#attempt.abort();
  }

  #reopenAfter(delayMs: number): NodeJS.Timeout {
    const attempt = this.#attempt;
    return setTimeout(() => attempt.abort(), delayMs).unref();
  }

  #heard(): void {
    clearTimeout(this.#awaitedEcho);
    this.#awaitedEcho = undefined;
    this.#silence?.refresh();
  }

  async #listAndWatch(signal: AbortSignal): Promise<void> {
    if (this.#version !== undefined) return this.#watch(signal);
    if (!this.#traits.streamsLists || this.#streamFailed) return this.#listPages(signal);
    try {
      await this.#watch(signal, this.#sink.beginList());
    } catch (error) {
      const isAboutStreaming =
        error instanceof ApiError && [400, 405, 422, 500].includes(error.code);
      if (this.#version !== undefined || !isAboutStreaming) throw error;
      this.#streamFailed = true;
      // A fault of this one kind, such as a broken conversion webhook, fails a paged list too.
      await this.#listPages(signal);
      this.#traits.streamsLists = false;
    }
  }

  async #listPages(signal: AbortSignal): Promise<void> {
    this.#verb = "list";
    clearTimeout(this.#silence);
    const { resource, query } = this.#selection;
    const listing = this.#sink.beginList();
    let version = "";
    for await (const page of this.#client.pages(resource, { ...query, signal })) {
      for (const object of page.items) listing.add(stringifyJson(object));
      version = page.resourceVersion;
    }
    signal.throwIfAborted();
    this.#version = version;
    listing.commit(version);
  }

  async #watch(signal: AbortSignal, initial?: Listing): Promise<void> {
    this.#verb = "watch";
    const startedAt = performance.now();
    const resumedFrom = this.#version;
    let listing = initial;
    let received = 0;
    const lines = this.#client.watchLines(this.#selection.resource, {
      ...this.#selection.query,
      signal,
      resourceVersion: resumedFrom,
      sendInitialEvents: initial !== undefined,
      onOpen: () => {
        if (initial) return;
        this.#openedAt = performance.now();
        this.#sink.report(undefined);
      },
    });
    this.#silence = this.#reopenAfter(SILENCE_MS);
    for await (const batch of lines) {
      signal.throwIfAborted();
      this.#heard();
      for (const line of batch) {
        const { type, json } = splitEvent(line);
        if (type === "BOOKMARK") listing = this.#passBookmark(json, listing);
        else if (listing) listing.add(json);
        else this.#version = this.#sink.receive(json, type === "DELETED") ?? this.#version;
      }
      received += batch.length;
      if (listing && received > LONG_LIST) gatherInput();
    }
    if (listing) {
      this.#streamFailed = true;
      throw new ConnectionError("the watch ended before its initial list did");
    }
    if (this.#version === resumedFrom && performance.now() - startedAt < SHORTEST_WATCH_MS) {
      throw new ConnectionError("the watch ended at once");
    }
  }

  /** Returns the streaming list that is still open after this bookmark, if any is. */
  #passBookmark(json: string, listing: Listing | undefined): Listing | undefined {
    const { resourceVersion = "", annotations } = (JSON.parse(json) as KubeObject).metadata;
    if (listing && !annotations?.["k8s.io/initial-events-end"]) return listing;
    this.#version = resourceVersion;
    if (listing) this.#openedAt = performance.now();
    listing?.commit(resourceVersion);
    return undefined;
  }

  async #recover(cause: Error, signal: AbortSignal): Promise<void> {
    const now = performance.now();
    const hadRecovered = now - this.#openedAt > RECOVERED_MS;
    if (hadRecovered || now - this.#lastFailureAt > CALM_MS) this.#failures = 0;
    this.#openedAt = Infinity;
    if (this.#version !== undefined) this.#crdPauseMs = FIRST_CRD_PAUSE_MS;
    this.#lastFailureAt = now;
    const backoffMs = Math.min(FIRST_BACKOFF_MS * 2 ** this.#failures++, MAX_BACKOFF_MS);
    const { resource, query } = this.#selection;

    let error = cause;
    if (isNotFound(cause)) error = new KindNotServedError(resource, cause);
    if (isForbidden(cause)) {
      error = new MissingPermissionError(this.#verb, resource, query.namespace, cause);
    }
    if (error !== cause || needsRelist(cause)) this.#version = undefined;
    if (isExpired(cause) && this.#failures === 1) return;
    if (!isExpired(cause)) this.#sink.report(error);

    const waited = new AbortController();
    const either = AbortSignal.any([signal, waited.signal]);
    await Promise.any([
      sleep(backoffMs * (1 + Math.random()), undefined, { signal: either }),
      ...(error instanceof KindNotServedError ? [this.#crdIsServed(either)] : []),
    ]).catch(() => undefined);
    waited.abort();
  }

  /** Ends the back-off as soon as the CRD arrives. Without the right to see CRDs it just runs out. */
  async #crdIsServed(signal: AbortSignal): Promise<void> {
    const { resource } = this.#selection;
    const fieldSelector = nameSelector(qualifiedName(resource));
    const crds = this.#client.watch(CustomResourceDefinition, { fieldSelector, signal });
    for await (const { type, object: crd } of crds) {
      const isServed =
        type !== "DELETED" &&
        findCondition(crd, "Established")?.status === "True" &&
        crd.spec.versions.some(({ name, served }) => served && name === resource.version);
      if (!isServed) continue;
      // The server may be slow to follow its CRDs, or the kind may have another scope than we think.
      const pauseMs = this.#crdPauseMs;
      this.#crdPauseMs = Math.min(pauseMs * 2, MAX_BACKOFF_MS);
      return sleep(pauseMs, undefined, { signal });
    }
  }
}
