import type { Client, CompletedWrite } from "@keelson/client";
import { isNewerVersion, keyOf, messageOf, qualifiedName, type KubeObject } from "@keelson/types";
import type { Logger } from "pino";
import { KindNotServedError, MissingPermissionError } from "../errors.ts";
import { Change } from "./change.ts";
import { Entry, type RecentEntries } from "./entry.ts";
import { ListWatch, type Listing, type ServerTraits, type WatchSink } from "./list-watch.ts";
import type { Selection } from "./selection.ts";
import { Store } from "./store.ts";

export interface InformerListener {
  onChange(change: Change): void;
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
  readonly version: string | undefined;
  /** A delete has no version of its own, so it is recognised by the uid. */
  readonly deletedUid: string | undefined;
  /** What the server answered, and its entry. The watch will send the very same text. */
  reply?: { readonly json: string; readonly entry: Entry };
}

const VERSION = /"resourceVersion":"(\d+)"/;

const isGone = ({ metadata }: KubeObject) =>
  metadata.deletionGracePeriodSeconds === 0 && !metadata.finalizers?.length;

/** A delete by name may be answered after the watch has shown the next object of that name. */
const deletedUidIn = (status: string) =>
  (JSON.parse(status) as { details?: { uid?: string } }).details?.uid;

/**
 * One watch and its store. Reads show this process's writes as soon as they are answered, while
 * listeners get changes in the server's order, so that none made by someone else is skipped.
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
  readonly #byVersion = new Map<string | undefined, Lead>();
  #version: string | undefined;

  constructor(selection: Selection, { client, log, recent, traits }: InformerEnvironment) {
    this.selection = selection;
    this.#recent = recent;
    this.#log = log.child({ resource: qualifiedName(selection.resource) });
    this.store = new Store(recent, (err) => this.#log.error({ err }, "an index failed"));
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
      add: (json) => {
        const entry = this.#entryFor(json);
        const known = this.#watched(entry.key);
        const kept = known?.version && known.version === entry.version ? known : entry;
        // Nobody reads before the first list ends, so it is indexed now, while metadata is parsed.
        if (!this.#version && !this.#leads.has(kept.key)) this.store.set(kept.key, kept);
        listed.set(kept.key, kept);
        entry.settle();
      },
      commit: (version) => this.#replaceAll(listed, version),
    };
  }

  receive(json: string, isDeleted: boolean): string | undefined {
    const entry = this.#echoedBy(json) ?? this.#entryFor(json);
    const { key, version, metadata } = entry;
    this.#version = version;
    const lead = this.#leads.get(key);
    const current = isDeleted ? undefined : entry;
    const awaitsDelete = lead?.deletedUid && (metadata.uid === lead.deletedUid) !== isDeleted;
    const previous = this.#advance(key, current, !awaitsDelete && !this.#isBehind(lead));
    this.#announce(isDeleted ? entry : previous, current, true);
    if (previous) this.#recent.delete(previous);
    entry.settle();
    return version;
  }

  /** Shows a write of this process to readers at once. */
  recordWrite({ verb, subresource, target, object, text }: CompletedWrite): void {
    if (subresource && subresource !== "status") return;
    const key = keyOf(object?.metadata ?? target);
    const stored = this.store.entries.get(key);

    if (!object || isGone(object) || (verb === "delete" && !object.metadata.deletionTimestamp)) {
      const storedUid = stored?.metadata.uid;
      const uid = object?.metadata.uid ?? target.uid ?? deletedUidIn(text) ?? storedUid;
      if (stored && uid === storedUid) this.#lead(key, undefined, stored.version, uid);
      return;
    }

    const version = object.metadata.resourceVersion;
    const newest = this.#leads.get(key)?.version ?? stored?.version ?? "0";
    if (!isNewerVersion(version, this.#version ?? "0") || !isNewerVersion(version, newest)) return;
    if (this.selection.includes(object.metadata, text)) {
      const json = text.trimEnd();
      const entry = this.#entryFor(json);
      const lead = this.#lead(key, entry, version);
      lead.reply = { json, entry };
      this.#byVersion.set(version, lead);
    } else if (stored) {
      this.#lead(key, undefined, version);
    }
  }

  #echoedBy(json: string): Entry | undefined {
    if (this.#byVersion.size === 0) return undefined;
    const reply = this.#byVersion.get(VERSION.exec(json)?.[1])?.reply;
    return reply?.json === json ? reply.entry : undefined;
  }

  #entryFor(json: string): Entry {
    return new Entry(
      this.selection.trim(json, (err) => this.#log.error({ err }, "a transform failed")),
    );
  }

  #watched(key: string): Entry | undefined {
    const lead = this.#leads.get(key);
    return lead ? lead.watched : this.store.entries.get(key);
  }

  #isBehind(lead: Lead | undefined): boolean {
    return isNewerVersion(lead?.version, this.#version);
  }

  #lead(key: string, entry: Entry | undefined, version?: string, deletedUid?: string): Lead {
    const lead = { watched: this.#watched(key), version, deletedUid };
    this.#dropLead(key);
    this.#leads.set(key, lead);
    this.#show(key, entry, lead.watched);
    this.#listWatch.expectEvent();
    return lead;
  }

  #dropLead(key: string): void {
    const lead = this.#leads.get(key);
    if (!lead) return;
    // A Map's outgrown tables would keep the reply alive until a full collection.
    lead.reply = undefined;
    this.#byVersion.delete(lead.version);
    this.#leads.delete(key);
  }

  /** Takes the watch's next state of a key, and returns the one before. */
  #advance(key: string, entry: Entry | undefined, isCaughtUp: boolean): Entry | undefined {
    const previous = this.#watched(key);
    const lead = this.#leads.get(key);
    if (lead && !isCaughtUp) {
      lead.watched = entry;
    } else {
      this.#dropLead(key);
      this.#show(key, entry, previous);
    }
    return previous;
  }

  /** Changes what readers see. Only `watched` is needed again, as the old state of an event. */
  #show(key: string, entry: Entry | undefined, watched: Entry | undefined): void {
    const shown = this.store.entries.get(key);
    this.store.set(key, entry);
    if (shown && shown !== entry && shown !== watched) this.#recent.delete(shown);
  }

  #replaceAll(listed: Map<string, Entry>, version: string): void {
    const isFirst = !this.#version;
    this.#version = version;
    const changes: [Entry | undefined, Entry | undefined][] = [];
    const stale = this.store.entries.keys().filter((key) => !listed.has(key));
    for (const key of new Set([
      ...this.#leads.keys(),
      ...stale,
      ...(isFirst ? [] : listed.keys()),
    ])) {
      const entry = listed.get(key);
      const lead = this.#leads.get(key);
      const predatesDelete = lead?.deletedUid && entry?.metadata.uid === lead.deletedUid;
      const isCaughtUp = !predatesDelete && !this.#isBehind(lead);
      // What we created may have gone before any watch saw it. Readers did, so its loss is news.
      const vanished = isCaughtUp && !entry ? this.store.entries.get(key) : undefined;
      const previous = this.#advance(key, entry, isCaughtUp) ?? vanished;
      if (previous !== entry && !isFirst) changes.push([previous, entry]);
    }
    // Only now, so that no listener sees half of the new list.
    for (const [previous, entry] of changes) this.#announce(previous, entry, false);
    this.#setState(true, undefined);
  }

  #announce(old: Entry | undefined, entry: Entry | undefined, isOneWrite: boolean): void {
    // A watch reports a delete by itself. Only a list can show a new object under an old name.
    if (old && entry && (isOneWrite || old.metadata.uid === entry.metadata.uid)) {
      this.#emit(new Change("update", entry, old, this.#recent, isOneWrite));
    } else {
      if (old) this.#emit(new Change("delete", old, undefined, this.#recent, false));
      if (entry) this.#emit(new Change("create", entry, undefined, this.#recent, isOneWrite));
    }
    if (old) this.#recent.delete(old);
  }

  #emit(change: Change): void {
    for (const listener of this.listeners) {
      try {
        listener.onChange(change);
      } catch (err) {
        this.#log.error({ err, object: keyOf(change.metadata) }, "an event handler failed");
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
