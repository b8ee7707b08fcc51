import { isAlreadyExists, isConflict, isNotFound, type Client } from "@keelson/client";
import { microTimestamp, type StringMap } from "@keelson/types";
import { Lease } from "@keelson/types/builtin";
import { LeaseLostError } from "../errors.ts";

export interface LeaseSettings {
  readonly client: Client;
  readonly identity: string;
  readonly labels: StringMap;
  readonly leaseMs: number;
  readonly renewDeadlineMs: number;
}

/**
 * One Lease, as one replica sees it. Clocks of different machines are never compared: another's
 * lease is timed from when this replica last saw it change, and its own from when it asked.
 */
export class LeaseLock {
  readonly name: string;
  /** Whether anyone else may have worked under this lease since this replica's caches started. */
  wasContested = false;
  /** Whether this replica took the lease and has not given it up. It may have run out since. */
  isTaken = false;
  readonly #settings: LeaseSettings;
  #record: Lease | undefined;
  #changedAt = 0;
  #confirmedAt = 0;
  #validUntil = 0;

  constructor(name: string, settings: LeaseSettings) {
    this.name = name;
    this.#settings = settings;
  }

  get isHeld(): boolean {
    return this.isTaken && performance.now() < this.#validUntil;
  }

  /** Whether nobody, going by the last observation, holds the lease. */
  get isVacant(): boolean {
    const { holderIdentity, leaseDurationSeconds = 0 } = this.#record?.spec ?? {};
    return !holderIdentity || this.#confirmedAt - this.#changedAt > leaseDurationSeconds * 1000;
  }

  get holder(): string | undefined {
    return this.#record?.spec?.holderIdentity;
  }

  /** Whether the last observation names this replica, as after a lapse that nobody made use of. */
  get namesUs(): boolean {
    return this.holder === this.#settings.identity;
  }

  /** Checks the clock, since a blocked event loop also delays the timer that would notice. */
  readonly assertHeld = (): void => {
    if (!this.isHeld) throw new LeaseLostError(`this replica no longer holds Lease ${this.name}`);
  };

  /** Takes note of what a read that began at `askedAt` found. */
  observe(record: Lease | undefined, askedAt: number): void {
    if (record?.metadata.resourceVersion !== this.#record?.metadata.resourceVersion) {
      this.#changedAt = performance.now();
    }
    // Another replica can take the lease and give it up again between two reads.
    const namedUs = this.namesUs;
    this.#record = record;
    this.#confirmedAt = askedAt;
    if ((this.holder || namedUs) && !this.namesUs) this.wasContested = true;
  }

  /** Takes or renews the lease. Losing a race for it is no error: `isHeld` tells. */
  async hold(signal: AbortSignal): Promise<void> {
    const { identity, leaseMs, renewDeadlineMs } = this.#settings;
    const askedAt = performance.now();
    const isRenewal = this.isTaken;
    const previous = this.#record?.spec;
    const now = microTimestamp();
    const takeover = { acquireTime: now, leaseTransitions: (previous?.leaseTransitions ?? -1) + 1 };
    const spec = {
      ...(this.namesUs ? previous : takeover),
      holderIdentity: identity,
      leaseDurationSeconds: Math.ceil(leaseMs / 1000),
      renewTime: now,
    };
    try {
      await this.#write(spec, signal);
    } catch (error) {
      if (!isConflict(error) && !isAlreadyExists(error) && !isNotFound(error)) throw error;
      // An earlier renewal whose reply was lost also gives a conflict.
      this.observe(await this.#settings.client.find(Lease, this.name, { signal }), askedAt);
      if (!this.namesUs) this.#validUntil = 0;
      return;
    }
    // A renewal that comes too late does not revive the work that the lapse has stopped.
    if (isRenewal && !this.isHeld) return;
    this.isTaken = true;
    this.#validUntil = askedAt + renewDeadlineMs;
  }

  /** Frees the lease for the next replica at once. */
  async release(signal: AbortSignal): Promise<void> {
    this.isTaken = false;
    this.wasContested = true;
    const spec = { ...this.#record?.spec, holderIdentity: undefined, leaseDurationSeconds: 1 };
    if (this.namesUs) await this.#write(spec, signal);
  }

  /** Deletes the Lease, unless it has changed since it was last seen. */
  async remove(signal: AbortSignal): Promise<void> {
    this.isTaken = false;
    if (!this.#record) return;
    const { uid, resourceVersion } = this.#record.metadata;
    await this.#settings.client.delete(Lease, this.name, {
      signal,
      preconditions: { uid, resourceVersion },
    });
  }

  async #write(spec: Lease["spec"], signal: AbortSignal): Promise<void> {
    const { client, labels } = this.#settings;
    const metadata = {
      ...this.#record?.metadata,
      name: this.name,
      labels,
      managedFields: undefined,
    };
    const write = this.#record ? "replace" : "create";
    this.observe(await client[write](Lease, { metadata, spec }, { signal }), performance.now());
  }
}
