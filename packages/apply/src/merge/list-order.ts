import type { ListElement } from "./element.ts";

/**
 * The names of a merged list's items, in the order that kubectl and the server give them: local
 * items in local order, and each foreign one ahead of the first local item that it precedes in remote.
 */
export function mergedOrder({ items }: ListElement): string[] {
  const { recorded, local, remote, mergeKeys } = items;
  const positions = new Map<string, number>();
  const foreign: { name: string; position: number }[] = [];
  let deletions = 0;
  let position = 0;
  for (const name of remote.keys()) {
    if (local.has(name)) positions.set(name, position);
    else if (recorded.has(name)) deletions++;
    else foreign.push({ name, position });
    position++;
  }

  // On the server, new keyed items fill the slots that deletions free at the list's end.
  let freeSlots = mergeKeys.length > 0 ? deletions : 0;
  const order: string[] = [];
  let placed = 0;
  const placeForeignBefore = (limit: number) => {
    for (let next = foreign[placed]; next && next.position < limit; next = foreign[++placed]) {
      order.push(next.name);
    }
  };
  for (const name of local.keys()) {
    placeForeignBefore(positions.get(name) ?? (freeSlots-- > 0 ? Infinity : 0));
    order.push(name);
  }
  placeForeignBefore(Infinity);
  return order;
}
