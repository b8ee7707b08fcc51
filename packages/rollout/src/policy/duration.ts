import { z } from "@keelson/types/schema";

const UNIT_MS: Record<string, number> = { s: 1000, m: 60_000, h: 3_600_000 };

/** A length of time in hours, minutes and seconds, such as `1h30m`. */
export function duration() {
  return z
    .string()
    .max(32)
    .regex(/^([0-9]{1,6}(\.[0-9]+)?[smh])+$/);
}

/** Whether text is a length of time such as `90s` or `1h30m`. */
export function isDuration(text: string): boolean {
  return duration().safeParse(text).success;
}

/** The milliseconds in a length of time such as `1h30m`. */
export function durationMs(text: string): number {
  return text
    .matchAll(/([\d.]+)([smh])/g)
    .reduce((sum, [, value, unit = ""]) => sum + Number(value) * (UNIT_MS[unit] ?? 0), 0);
}
