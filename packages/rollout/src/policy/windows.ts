import { matchesSelector, messageOf, type StringMap } from "@keelson/types";
import { Cron } from "croner";
import { checkSelector } from "../check-selector.ts";
import { durationMs } from "./duration.ts";
import type { PolicySpec } from "./kinds.ts";

type Window = NonNullable<PolicySpec["maintenanceWindows"]>[number];

/** For a cluster's labels, when it may next be changed; `undefined` if it may be now. */
export type NextOpening = (labels: StringMap | undefined) => number | undefined;

function openingOf({ schedule, duration, timeZone }: Window, now: number): number {
  try {
    new Intl.DateTimeFormat("en", { timeZone });
  } catch (cause) {
    throw new Error(`timeZone: "${timeZone}" is not an IANA time zone`, { cause });
  }
  try {
    const cron = new Cron(schedule, { timezone: timeZone, mode: "5-part" });
    const start = cron.nextRun(new Date(now - durationMs(duration)));
    if (!start) throw new Error("it never comes");
    return start.getTime();
  } catch (cause) {
    throw new Error(`schedule: "${schedule}" cannot be used: ${messageOf(cause)}`, { cause });
  }
}

/** Evaluates maintenance windows at one instant. Throws, naming the field, if one is invalid. */
export function evaluateWindows(windows: readonly Window[], now: number): NextOpening {
  const openings = windows.map((window, index) => {
    try {
      checkSelector(window.clusterSelector, "clusterSelector");
      return { selector: window.clusterSelector ?? {}, at: openingOf(window, now) };
    } catch (cause) {
      throw new Error(`spec.maintenanceWindows[${index}].${messageOf(cause)}`, { cause });
    }
  });
  return (labels) => {
    const own = openings.filter(({ selector }) => matchesSelector(selector, labels));
    const soonest = Math.min(...own.map(({ at }) => at));
    return own.length > 0 && soonest > now ? soonest : undefined;
  };
}
