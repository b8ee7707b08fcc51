const NAMED = 3;

/** The first few items for a message, and how many others there are. */
export function nameSome(items: readonly string[]): string {
  const others = items.length - NAMED;
  return `${items.slice(0, NAMED).join(", ")}${others > 0 ? ` and ${others} more` : ""}`;
}
