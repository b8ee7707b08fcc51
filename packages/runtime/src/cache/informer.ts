import { parseWatchLine, type Client, type CompletedWrite } from "@keelson/client";
import { isNewerVersion, keyOf, messageOf, qualifiedName, type KubeObject } from "@keelson/types";
import type { Logger } from "pino";
import { KindNotServedError, MissingPermissionError } from "../errors.ts";
import { Entry, type RecentEntries } from "./entry.ts";
import { ListWatch, type Listing, type ServerTraits, type WatchSink } from "./list-watch.ts";
import type { Selection } from "./selection.ts";
import { Store } from "./store.ts";

/** A change to a cached object. A delete carries the last state known. */
export type CacheEvent<T = KubeObject> =
  | { readonly type: "create" | "delete"; readonly object: T; readonly old?: undefined }
  | { readonly type: "update"; readonly object: T; readonly old: T };

export interface InformerListener {
  /** `isSingleWrite` is false for what a relist found, which can sum up several writes. */
  onEvent(event: CacheEvent, isSingleWrite: boolean): void;
  onStateChange(): void;
}

export interface InformerEnvironment {
  readonly client: Client;
  readonly log: Logger;
  readonly recent: RecentEntries;
  readonly traits: ServerTraits;
}

/** A key whose stored state comes from our own write, which the watch has yet to reach. */
interface Lead {
  /** The state that the watch last delivered. */
  watched: Entry | undefined;
  version: string | undefined;
  /** A delete has no version of its own, so it is recognised by the uid. */
  deletedUid: string | undefined;
  readonly replies: string[];
}

const OBJECT_START = ',"object":';

const isGone = ({ metadata }: KubeObject) =>
  metadata.deletionGracePeriodSeconds === 0 && !metadata.finalizers?.length;

/**
 * One watch and its store. Reads show this process's writes as soon as they are answered, while
 * listeners get events in the server's order, so that no change by someone else is skipped.
 */
export class Informer implements WatchSink {
  readonly selection: Selection;
  readonly store: Store;
  readonly listeners = new Set<InformerListener>();
  /** Whether the store holds a full list that is still being followed. */
  isSynced = false;
  /** Why the watch is down. */
  error: Error | undefined;
  readonly #recent: RecentEntries;
  readonly #log: Logger;
  readonly #listWatch: ListWatch;
  readonly #leads = new Map<string, Lead>();
  /** Entries by the reply that gave them, so that the watch's echo of it need not be parsed. */
  readonly #replies = new Map<string, Entry>();
  #version: string | undefined;

  constructor(selection: Selection, { client, log, recent, traits }: InformerEnvironment) {
    this.selection = selection;
    this.#recent = recent;
    this.#log = log.child({ resource: qualifiedName(selection.resource) });
    this.store = new Store((err) => this.#log.error({ err }, "an index failed on an object"));
    this.#listWatch = new ListWatch(client, selection, this, traits);
    void this.#listWatch.run();
  }

  read(entry: Entry): KubeObject {
    return entry.read(this.#recent);
  }

  /** Counts as not synced until a new consistent list has arrived. */
  refresh(): void {
    this.#listWatch.relist();
    this.#setState(false, undefined);
  }

  stop(): void {
    this.#listWatch.stop();
    for (const entry of this.store.entries.values()) this.#recent.delete(entry);
    this.#setState(false, new Error("the cache has stopped"));
  }

  report(error: Error | undefined): void {
    if (error && error.message !== this.error?.message) {
      const level = error instanceof KindNotServedError ? "info" : "warn";
      this.#log[level](`cannot watch, will try again: ${messageOf(error)}`);
    }
    const isCutOff = error instanceof KindNotServedError || error instanceof MissingPermissionError;
    this.#setState(this.isSynced && !isCutOff, error);
  }

  beginList(): Listing {
    const listed = new Map<string, Entry>();
    return {
      add: (object) => {
        const key = keyOf(object.metadata);
        const known = this.#watched(key);
        const isUnchanged = known?.version && known.version === object.metadata.resourceVersion;
        const entry = isUnchanged ? known : this.#entryFor(object);
        // The first list goes straight to the store, where it is indexed while still parsed.
        if (this.#version === undefined && !this.#leads.has(key)) this.store.set(entry.key, entry);
        if (!isUnchanged) entry.compact();
        listed.set(entry.key, entry);
      },
      commit: (version) => this.#replaceAll(listed, version),
    };
  }

  receive(line: string): string | undefined {
    const echo = this.#echoOf(line);
    const { type, object } = echo ? { type: "MODIFIED", object: undefined } : parseWatchLine(line);
    this.#version = echo?.version ?? object?.metadata.resourceVersion;
    if (type === "BOOKMARK") return this.#version;

    const entry = echo ?? this.#entryFor(object as KubeObject);
    const current = type === "DELETED" ? undefined : entry;
    if (current && !echo) this.#recent.add(entry, line.length);
    const lead = this.#leads.get(entry.key);
    const isCaughtUp = lead?.deletedUid
      ? (entry.peek().metadata.uid === lead.deletedUid) === !current && !this.#isBehind(lead)
      : !this.#isBehind(lead);
    const previous = this.#advance(entry.key, current, isCaughtUp);
    this.#announce(current ? previous : entry, current, true);
    if (previous) this.#recent.delete(previous);
    return this.#version;
  }

  /** Shows a write of this process to readers at once. */
  recordWrite({ verb, subresource, target, object, text }: CompletedWrite): void {
    if (subresource && subresource !== "status") return;
    const key = keyOf(object?.metadata ?? target);
    const stored = this.store.entries.get(key);

    if (!object || isGone(object) || (verb === "delete" && !object.metadata.deletionTimestamp)) {
      const storedUid = stored?.peek().metadata.uid;
      const uid = object?.metadata.uid ?? target.uid ?? storedUid;
      if (stored && uid === storedUid) this.#lead(key, undefined, stored.version, uid);
      return;
    }

    const version = object.metadata.resourceVersion;
    const newest = this.#leads.get(key)?.version ?? stored?.version ?? "0";
    if (!isNewerVersion(version, newest) || !isNewerVersion(version, this.#version ?? "0")) return;
    if (!this.selection.includes(object)) {
      if (stored) this.#lead(key, undefined, version);
      return;
    }
    const entry = this.#entryFor(object);
    this.#recent.add(entry, text.length);
    const lead = this.#lead(key, entry, version);
    if (this.selection.query.metadataOnly) return;
    const reply = text.trimEnd();
    lead.replies.push(reply);
    this.#replies.set(reply, entry);
  }

  #entryFor(object: KubeObject): Entry {
    try {
      return new Entry(this.selection.trim(object));
    } catch (err) {
      this.#log.error({ err, object: keyOf(object.metadata) }, "a transform failed; kept whole");
      return new Entry(object);
    }
  }

  #echoOf(line: string): Entry | undefined {
    if (this.#replies.size === 0 || line.startsWith('{"type":"DELETED"')) return undefined;
    return this.#replies.get(line.slice(line.indexOf(OBJECT_START) + OBJECT_START.length, -1));
  }

  #watched(key: string): Entry | undefined {
    const lead = this.#leads.get(key);
    return lead ? lead.watched : this.store.entries.get(key);
  }

  #isBehind(lead: Lead | undefined): boolean {
    return isNewerVersion(lead?.version, this.#version);
  }

  #lead(key: string, entry: Entry | undefined, version?: string, deletedUid?: string): Lead {
    const replies = this.#leads.get(key)?.replies ?? [];
    const lead = { watched: this.#watched(key), version, deletedUid, replies };
    this.#leads.set(key, lead);
    this.store.set(key, entry);
    return lead;
  }

  /** Takes the watch's next state of a key, and returns the one before. */
  #advance(key: string, entry: Entry | undefined, isCaughtUp: boolean): Entry | undefined {
    const previous = this.#watched(key);
    const lead = this.#leads.get(key);
    if (lead && !isCaughtUp) {
      lead.watched = entry;
      return previous;
    }
    for (const reply of lead?.replies ?? []) this.#replies.delete(reply);
    this.#leads.delete(key);
    this.store.set(key, entry);
    return previous;
  }

  #replaceAll(listed: Map<string, Entry>, version: string): void {
    const isFirst = this.#version === undefined;
    this.#version = version;
    const changes: [Entry | undefined, Entry | undefined][] = [];
    for (const key of new Set([
      ...this.store.entries.keys(),
      ...this.#leads.keys(),
      ...listed.keys(),
    ])) {
      const entry = listed.get(key);
      const lead = this.#leads.get(key);
      const predatesDelete = lead?.deletedUid && entry?.peek().metadata.uid === lead.deletedUid;
      const previous = this.#advance(key, entry, !predatesDelete && !this.#isBehind(lead));
      if (previous !== entry && !isFirst) changes.push([previous, entry]);
    }
    // Only now, so that no listener sees half of the new list.
    for (const [previous, entry] of changes) this.#announce(previous, entry, false);
    this.#setState(true, undefined);
  }

  #announce(previous: Entry | undefined, current: Entry | undefined, isSingleWrite: boolean): void {
    if (this.listeners.size === 0) return;
    const old = previous && this.read(previous);
    const object = current && this.read(current);
    const events: CacheEvent[] = [];
    if (old && object && old.metadata.uid === object.metadata.uid) {
      events.push({ type: "update", old, object });
    } else {
      if (old) events.push({ type: "delete", object: old });
      if (object) events.push({ type: "create", object });
    }
    for (const event of events) {
      for (const listener of this.listeners) {
        try {
          listener.onEvent(event, isSingleWrite && event.type !== "delete");
        } catch (err) {
          this.#log.error({ err, object: keyOf(event.object.metadata) }, "an event handler failed");
        }
      }
    }
  }

  #setState(isSynced: boolean, error: Error | undefined): void {
    if (isSynced === this.isSynced && error === this.error) return;
    this.isSynced = isSynced;
    this.error = error;
    for (const listener of this.listeners) listener.onStateChange();
  }
}
