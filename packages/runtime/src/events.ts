import { randomBytes } from "node:crypto";
import type { Client } from "@keelson/client";
import { messageOf, microTimestamp, type KubeObject } from "@keelson/types";
import { Event } from "@keelson/types/builtin";
import type { Logger } from "pino";

interface Occurrence {
  readonly type: "Normal" | "Warning";
  readonly reason: string;
  readonly note: string;
  readonly regarding: KubeObject;
  readonly controller: string;
}

/** Repeats of one event. They are counted here and written rarely. */
interface Series {
  readonly timer: NodeJS.Timeout;
  readonly writeCount: () => void;
  count: number;
  writtenCount: number;
  writtenAt: number;
  lastSeenAt: number;
}

const MAX_PENDING = 1000;
const MAX_OPEN_SERIES = 4096;
const MAX_OPEN_SERIES_PER_OBJECT = 25;
const MAX_NOTE_BYTES = 1024;
const CLOSE_AFTER_MS = 6 * 60_000;
const REFRESH_AFTER_MS = 30 * 60_000;

function truncate(note: string): string {
  const { read } = new TextEncoder().encodeInto(note, new Uint8Array(MAX_NOTE_BYTES));
  return note.slice(0, read);
}

/** Sends events in the background, one at a time. Past its limits it drops them rather than wait. */
export class EventRecorder {
  readonly #series = new Map<string, Series>();
  readonly #openByObject = new Map<string, number>();
  readonly #instance: string;
  readonly #log: Logger;
  #pending = 0;
  #tail: Promise<unknown> = Promise.resolve();

  constructor(instance: string, log: Logger) {
    this.#instance = instance;
    this.#log = log;
  }

  record(client: Client, occurrence: Occurrence): void {
    const { type, reason, regarding, controller } = occurrence;
    const note = truncate(occurrence.note);
    const { uid = "", name, namespace } = regarding.metadata;
    const id = [uid, controller, type, reason, note].join("\n");
    const now = Date.now();
    const known = this.#series.get(id);
    if (known) return this.#repeat(known, now);

    const open = this.#openByObject.get(uid) ?? 0;
    if (open >= MAX_OPEN_SERIES_PER_OBJECT) return;
    if (this.#series.size >= MAX_OPEN_SERIES) this.#close(this.#series.keys().next().value ?? "");
    this.#openByObject.set(uid, open + 1);
    const prefix = name
      .toLowerCase()
      .replace(/[^a-z\d]+/g, "-")
      .replace(/^-/, "")
      .slice(0, 200);
    const metadata = {
      name: `${prefix}-${randomBytes(8).toString("hex")}`,
      namespace: namespace ?? "default",
    };
    const series: Series = {
      count: 1,
      writtenCount: 1,
      writtenAt: now,
      lastSeenAt: now,
      timer: setTimeout(() => this.#close(id), CLOSE_AFTER_MS).unref(),
      writeCount: () => {
        const { count, lastSeenAt } = series;
        Object.assign(series, { writtenCount: count, writtenAt: lastSeenAt });
        const patch = { series: { count, lastObservedTime: microTimestamp(lastSeenAt) } };
        this.#send((signal) => client.patch(Event, metadata, patch, { signal }));
      },
    };
    this.#series.set(id, series);
    const event = {
      metadata,
      type,
      note,
      reason: reason.slice(0, 128),
      action: "Reconcile",
      eventTime: microTimestamp(now),
      regarding: { apiVersion: regarding.apiVersion, kind: regarding.kind, name, namespace, uid },
      reportingController: controller
        .replace(/[^\w.-]/g, "-")
        .slice(0, 63)
        .replace(/[\W_]+$/, ""),
      reportingInstance: this.#instance.slice(0, 128),
    };
    this.#send((signal) => client.create(Event, event, { signal }));
  }

  /** Resolves once every recorded event has been sent or given up on. */
  async flush(): Promise<void> {
    for (const id of this.#series.keys()) this.#close(id);
    await this.#tail;
  }

  #repeat(series: Series, now: number): void {
    series.count++;
    series.lastSeenAt = now;
    series.timer.refresh();
    if (series.count === 2 || now - series.writtenAt > REFRESH_AFTER_MS) series.writeCount();
  }

  #close(id: string): void {
    const series = this.#series.get(id);
    if (!series) return;
    clearTimeout(series.timer);
    this.#series.delete(id);
    const uid = id.slice(0, id.indexOf("\n"));
    const open = (this.#openByObject.get(uid) ?? 1) - 1;
    if (open > 0) this.#openByObject.set(uid, open);
    else this.#openByObject.delete(uid);
    if (series.count > series.writtenCount) series.writeCount();
  }

  #send(request: (signal: AbortSignal) => Promise<unknown>): void {
    if (this.#pending >= MAX_PENDING) return;
    this.#pending++;
    this.#tail = this.#tail
      .then(() => request(AbortSignal.timeout(10_000)))
      .catch((error: unknown) => this.#log.debug(`dropped an event: ${messageOf(error)}`))
      .finally(() => this.#pending--);
  }
}
