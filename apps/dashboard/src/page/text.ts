import type { MemberRow } from "../protocol.ts";

/** Orders names as people do: `node-2` before `node-10`. */
export const { compare: byName } = new Intl.Collator("en", { numeric: true });

const counts = new Intl.NumberFormat("en");
export const formatCount = (count: number) => counts.format(count);

export function counted(count: number, noun: string): string {
  return `${formatCount(count)} ${noun}${count === 1 ? "" : "s"}`;
}

export function sentence(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/** Whether each word of a search occurs in one of the texts. */
export function matches(search: string, ...texts: readonly (string | undefined)[]): boolean {
  if (!search) return true;
  const whole = texts.join(" ").toLowerCase();
  return search
    .toLowerCase()
    .split(" ")
    .every((word) => whole.includes(word));
}

export function labelsOf(member: MemberRow | undefined): string[] {
  return Object.entries(member?.labels ?? {}).map(([key, value]) => `${key}=${value}`);
}
