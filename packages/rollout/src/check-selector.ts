import { formatSelector, messageOf, type LabelSelector } from "@keelson/types";

/** Throws, naming the field, if a selector is malformed. It would otherwise quietly match nothing. */
export function checkSelector(selector: LabelSelector | undefined, field: string): void {
  try {
    formatSelector(selector ?? {});
  } catch (cause) {
    throw new Error(`${field}: ${messageOf(cause)}`, { cause });
  }
}
