// Whether the operator replica that is never restarted grows. It needs Linux's /proc.
import { readdirSync, readlinkSync } from "node:fs";
import { eventually } from "@keelson/testing";
import { Lease } from "@keelson/types/builtin";
import { assertSilent } from "./rest.ts";
import type { Wishes } from "./wishes.ts";
import { OPERATOR_NAMESPACE, SHARDS, type World } from "./world.ts";

/** Longer than the 6 minutes for which an event's repeats are counted. */
const FORGET_MS = 7 * 60_000;

/** How far each figure may rise, as a share of its earlier value and as a count on top. */
const TOLERANCE = {
  residentMiB: [0.1, 0],
  heapMiB: [0.05, 0],
  entries: [0.05, 0],
  timers: [0.1, 10],
  sockets: [0, 2],
  watches: [0, 0],
} as const;

type Figure = keyof typeof TOLERANCE;

export interface Usage extends Record<Figure, number> {
  /** Keys that the process still keeps for objects that are long gone. */
  readonly forgotten: readonly string[];
  /** The link and path of each watch. */
  readonly watched: readonly string[];
}

function socketsOf(pid: number | undefined): number {
  const folder = `/proc/${pid}/fd`;
  return readdirSync(folder).filter((descriptor) => {
    try {
      return readlinkSync(`${folder}/${descriptor}`).startsWith("socket:");
    } catch {
      return false; // closed since it was listed
    }
  }).length;
}

/** What it holds now. */
export async function usageOf({ replicas, links }: World, wishes: Wishes): Promise<Usage> {
  const { namedKeys, ...holdings } = await replicas.first.holdings();
  const watched = (["first-hub", "push-east", "push-roaming"] as const).flatMap((link) =>
    links[link].watches.map(({ path }) => `${link} ${path}`),
  );
  return {
    ...holdings,
    sockets: socketsOf(replicas.first.pid),
    watches: watched.length,
    watched,
    forgotten: namedKeys.filter((key) => Date.now() - wishes.droppedAt(key) > FORGET_MS),
  };
}

/** What it holds while it runs alone, so that each sample is of the same shards. */
export async function usageAlone(world: World, wishes: Wishes): Promise<Usage> {
  await world.replicas.second.stop("SIGTERM");
  await eventually(async () => {
    const { items } = await world.planes.hub.client.list(Lease, { namespace: OPERATOR_NAMESPACE });
    const seats = items.filter(({ metadata }) => !metadata.name.includes("-replica-"));
    const [holder, other] = new Set(seats.map(({ spec }) => spec?.holderIdentity));
    return seats.length === SHARDS + 1 && !!holder && other === undefined;
  });
  await eventually(() => assertSilent(world, 5000));
  const usage = await usageOf(world, wishes);
  await world.replicas.second.start();
  return usage;
}

const watchedIn = (samples: readonly Usage[]) => new Set(samples.flatMap(({ watched }) => watched));

/** Names each figure that is higher in all the late samples than the early ones allow. */
export function growthBetween(early: readonly Usage[], late: readonly Usage[]): string[] {
  return (Object.keys(TOLERANCE) as Figure[]).flatMap((figure) => {
    const [share, count] = TOLERANCE[figure];
    const before = Math.max(...early.map((usage) => usage[figure]));
    const after = Math.min(...late.map((usage) => usage[figure]));
    if (after <= before * (1 + share) + count) return [];
    const added = figure === "watches" ? watchedIn(late).difference(watchedIn(early)) : [];
    return [`${figure} grew from ${before} to ${after}`, ...added].join(", ");
  });
}
