import { readdirSync, readFileSync, readlinkSync } from "node:fs";
import type { World } from "./world.ts";

/** What the operator replica that is never restarted holds. It needs Linux's /proc. */
export function usageOf({ replicas, links }: World) {
  const folder = `/proc/${replicas.first.pid}`;
  const isSocket = (descriptor: string) => {
    try {
      return readlinkSync(`${folder}/fd/${descriptor}`).startsWith("socket:");
    } catch {
      return false; // closed since it was listed
    }
  };
  const residentKiB = /VmRSS:\s*(\d+)/.exec(readFileSync(`${folder}/status`, "utf8"))?.[1];
  return {
    residentMiB: Math.round(Number(residentKiB) / 1024),
    sockets: readdirSync(`${folder}/fd`).filter(isSocket).length,
    hubWatches: links["first-hub"].watches.length,
    allWatches: Object.values(links).reduce((sum, { watches }) => sum + watches.length, 0),
  };
}
