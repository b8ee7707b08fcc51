/** Whether maps and lists nest more than this many levels deep. It looks no deeper than that. */
export const nestsBeyond = (levels: number, value: unknown): boolean =>
  typeof value === "object" &&
  value !== null &&
  (levels === 0 || Object.values(value).some((part) => nestsBeyond(levels - 1, part)));
