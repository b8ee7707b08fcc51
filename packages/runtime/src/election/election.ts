import { setTimeout as sleep } from "node:timers/promises";
import { crc32 } from "node:zlib";
import { isForbidden, isNotFound, type Client } from "@keelson/client";
import { matchesSelector, messageOf } from "@keelson/types";
import { Lease } from "@keelson/types/builtin";
import type { Logger } from "pino";
import type { Claim, Coordinator } from "./coordinator.ts";
import { LeaseLock, type LeaseSettings } from "./lease-lock.ts";

/** How replicas share the work. All of them must use the same name, namespace and shards. */
export interface ElectionOptions {
  /** Names the leader's Lease, and starts the names of the others. */
  readonly name: string;
  /** The client's namespace by default. */
  readonly namespace?: string;
  /** Spreads the keys of `sharded` controllers over this many Leases, at most 64. */
  readonly shards?: number;
  /** How long others wait for a silent holder, 15 s by default. */
  readonly leaseMs?: number;
  /** How long a holder works without a renewal, 10 s by default. */
  readonly renewDeadlineMs?: number;
  /** The time between attempts, 2 s by default. */
  readonly retryMs?: number;
}

interface Surroundings {
  readonly client: Client;
  readonly identity: string;
  readonly log: Logger;
  /** `isTakeover` says that caches may be behind what the previous holder wrote. */
  onGain(isTakeover: boolean): void;
  onChange(lease: string, isHeld: boolean): void;
}

/** A lease, and the runs that depend on it. */
interface Seat {
  readonly lock: LeaseLock;
  runs: number;
  /** Whether new runs may start. */
  isOpen: boolean;
}

const ELECTION_LABEL = "keelson.dev/election";
const MAX_SHARDS = 64;

/**
 * Leader election, and sharding on top of it. With shards, each replica announces itself with a
 * Lease, and shard `i` belongs to the `i mod n`th of the `n` live replicas. A replica hands a shard
 * over by starting nothing new in it, and releasing its Lease once the last run has ended.
 */
export class Election implements Coordinator {
  readonly #settings: LeaseSettings;
  readonly #surroundings: Surroundings;
  readonly #retryMs: number;
  readonly #replicaPrefix: string;
  readonly #leader: Seat;
  readonly #shards: Seat[];
  /** This replica's announcement. Without shards, leading is the only way to be active. */
  readonly #presence: Seat;
  readonly #seats: Seat[];
  readonly #peers = new Map<string, LeaseLock>();
  readonly #stopping = new AbortController();
  #loop: Promise<void> | undefined;

  constructor(options: ElectionOptions, surroundings: Surroundings) {
    const {
      name,
      namespace,
      shards = 0,
      leaseMs = 15_000,
      renewDeadlineMs = 10_000,
      retryMs = 2000,
    } = options;
    if (!(leaseMs > renewDeadlineMs && renewDeadlineMs > 1.2 * retryMs)) {
      throw new RangeError("leader election needs leaseMs > renewDeadlineMs > 1.2 × retryMs");
    }
    if (!Number.isInteger(shards) || shards < 0 || shards > MAX_SHARDS) {
      throw new RangeError(`shards must be a whole number up to ${MAX_SHARDS}, not ${shards}`);
    }
    const { client, identity } = surroundings;
    const labels = { [ELECTION_LABEL]: name };
    this.#settings = {
      client: client.with({ namespace }),
      identity,
      labels,
      leaseMs,
      renewDeadlineMs,
    };
    this.#surroundings = surroundings;
    this.#retryMs = retryMs;
    this.#replicaPrefix = `${name}-replica-`;
    const seat = (lease: string) => ({
      lock: new LeaseLock(lease, this.#settings),
      runs: 0,
      isOpen: false,
    });
    this.#leader = seat(name);
    this.#shards = Array.from({ length: shards }, (_, index) =>
      seat(`${name}-shard-${index}-of-${shards}`),
    );
    this.#presence = shards > 0 ? seat(this.#replicaPrefix + identity) : this.#leader;
    this.#seats = [...new Set([this.#presence, this.#leader, ...this.#shards])];
  }

  claim(replicas: "leader" | "all" | "sharded", shardKey: () => string): Claim | undefined {
    const shard =
      replicas === "sharded" &&
      this.#shards.length > 0 &&
      this.#shards[crc32(shardKey()) % this.#shards.length];
    const seat = shard || (replicas === "all" ? this.#presence : this.#leader);
    if (!seat.isOpen || !seat.lock.isHeld) return undefined;
    seat.runs++;
    return { assertHeld: seat.lock.assertHeld, release: () => seat.runs-- };
  }

  readonly assertActive = (): void => this.#presence.lock.assertHeld();

  /** Makes the first attempt, so that a missing right or namespace is an error and not a hang. */
  async start(): Promise<void> {
    const lasting = (await this.#round()).find((error) => isForbidden(error) || isNotFound(error));
    if (lasting)
      throw new Error(`cannot take part in leader election: ${messageOf(lasting)}`, {
        cause: lasting,
      });
    this.#loop = this.#keepTrying();
  }

  async stop(): Promise<void> {
    this.#stopping.abort();
    await this.#loop;
    const signal = AbortSignal.timeout(this.#retryMs);
    const isAnnouncement = (seat: Seat) => seat === this.#presence && seat !== this.#leader;
    await Promise.allSettled(
      this.#seats.map((seat) => seat.lock[isAnnouncement(seat) ? "remove" : "release"](signal)),
    );
  }

  async #keepTrying(): Promise<void> {
    const { signal } = this.#stopping;
    while (!signal.aborted) {
      const jitter = this.#presence.lock.isHeld ? 0 : 1.2 * Math.random();
      await sleep(this.#retryMs * (1 + jitter), undefined, { signal }).catch(() => undefined);
      if (signal.aborted) return;
      const [error] = await this.#round();
      if (error) this.#surroundings.log.warn(`leader election: ${messageOf(error)}`);
    }
  }

  /** Renews, looks at the others, takes and hands over. It returns the requests' failures. */
  async #round(): Promise<unknown[]> {
    const errors: unknown[] = [];
    const attempt = (request: (signal: AbortSignal) => Promise<void>) =>
      request(AbortSignal.timeout(this.#settings.renewDeadlineMs / 2)).catch((error: unknown) => {
        errors.push(error);
      });

    const held = this.#seats.filter(({ lock }) => lock.isHeld);
    await Promise.all(held.map(({ lock }) => attempt((signal) => lock.hold(signal))));
    for (const seat of this.#seats) if (seat.lock.isTaken && !seat.lock.isHeld) this.#lose(seat);
    if (this.#shards.length === 0 && this.#leader.lock.isHeld) return errors;
    await attempt((signal) => this.#observe(signal));
    if (errors.length > 0) return errors;

    const wanted = this.#wantedSeats();
    await Promise.all([
      ...this.#seats.map((seat) =>
        attempt((signal) => this.#steer(seat, wanted.has(seat), signal)),
      ),
      ...this.#peers
        .values()
        .filter((peer) => peer.isVacant)
        .map((peer) => attempt((signal) => peer.remove(signal))),
    ]);
    this.#open([...wanted].filter(({ lock, isOpen }) => lock.isHeld && !isOpen));
    return errors;
  }

  async #observe(signal: AbortSignal): Promise<void> {
    const { client, labels } = this.#settings;
    const askedAt = performance.now();
    // Not by label: a Lease that another program made under the same name has none.
    const { items } = await client.list(Lease, { namespace: client.namespace, signal });
    const records = new Map(items.map((lease) => [lease.metadata.name, lease]));
    for (const { lock } of this.#seats) {
      lock.observe(records.get(lock.name), askedAt);
      records.delete(lock.name);
    }
    for (const name of this.#peers.keys()) if (!records.has(name)) this.#peers.delete(name);
    for (const [name, record] of records) {
      if (!matchesSelector({ matchLabels: labels }, record.metadata.labels)) continue;
      const peer = this.#peers.getOrInsertComputed(name, () => new LeaseLock(name, this.#settings));
      peer.observe(record, askedAt);
    }
  }

  #wantedSeats(): Set<Seat> {
    const live = [...this.#peers.values()].filter((peer) => !peer.isVacant).map(({ name }) => name);
    const replicas = [
      ...live.filter((name) => name.startsWith(this.#replicaPrefix)),
      this.#presence.lock.name,
    ].sort();
    const position = replicas.indexOf(this.#presence.lock.name);
    // Replicas with another shard count split the keys differently. A newcomer waits for them.
    const isMixed =
      live.some((name) => !name.startsWith(this.#replicaPrefix)) ||
      (this.#shards.length > 0 && this.#leaderIsUnsharded(replicas));
    if (isMixed && !this.#presence.isOpen) return new Set();
    const shards = this.#shards.filter((_, index) => index % replicas.length === position);
    return new Set([this.#presence, this.#leader, ...shards]);
  }

  #leaderIsUnsharded(replicas: string[]): boolean {
    const { isVacant, holder } = this.#leader.lock;
    return (
      !isVacant && !this.#leader.lock.namesUs && !replicas.includes(this.#replicaPrefix + holder)
    );
  }

  async #steer(seat: Seat, isWanted: boolean, signal: AbortSignal): Promise<void> {
    const { lock } = seat;
    if (isWanted) {
      if (!lock.isTaken && seat.runs === 0 && (lock.isVacant || lock.namesUs))
        await lock.hold(signal);
      return;
    }
    seat.isOpen = false;
    if (!lock.isTaken || seat.runs > 0) return;
    this.#surroundings.onChange(lock.name, false);
    await lock.release(signal);
  }

  #lose(seat: Seat): void {
    seat.isOpen = false;
    seat.lock.isTaken = false;
    seat.lock.wasContested = true;
    this.#surroundings.log.warn(`lost Lease ${seat.lock.name}; its work stops here`);
    this.#surroundings.onChange(seat.lock.name, false);
  }

  #open(seats: Seat[]): void {
    if (seats.length === 0) return;
    for (const seat of seats) {
      seat.isOpen = true;
      this.#surroundings.onChange(seat.lock.name, true);
    }
    this.#surroundings.log.info(
      `holding ${seats.map(({ lock }) => `Lease ${lock.name}`).join(", ")}`,
    );
    this.#surroundings.onGain(seats.some(({ lock }) => lock.wasContested));
  }
}
