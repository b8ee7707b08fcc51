import type { KubeObject } from "@keelson/types";
import type { PlacementName } from "./objects.ts";
import { MEMBERS, type Member, type Plane } from "./world.ts";

/** Finds a name such as `extra-n12`, which the user gives only once. */
export const numberedNameIn = (text: string) => /[a-z]+-n\d+/.exec(text)?.[0];

/** What the user has asked for, kept apart from anything that Keelson writes. */
export class Wishes {
  readonly placed = new Map<PlacementName, readonly Member[]>([
    ["everywhere", MEMBERS],
    ["moving", ["east"]],
    ["surging", ["west"]],
    ["passing", ["east", "west"]],
    ["detached", ["east", "west"]],
    ["guarded", ["east", "west"]],
    ["staged", ["east", "west"]],
    ["evicted", ["east", "west"]],
  ]);
  /** The name of each namespace's second instance. */
  readonly extras = new Map<string, string>();
  /** The names of the namespaced placements, oldest first. */
  readonly fleeting: string[] = [];
  /** The newest revision that a staged run may bring to each member. */
  readonly staged: Partial<Record<Plane, number>> = {};
  /** For each revision that is to be rolled back or undone, the one to return to. */
  readonly waysBack = new Map<number, number>();
  /** When the objects with each numbered name were given up. */
  readonly #dropped = new Map<string | undefined, number>();
  /** How often each placement has been taken off each member since the fleet was last at rest. */
  readonly #withdrawals = new Map<string, number>();
  readonly #deletions = new Map<string, number>();

  isOn(name: string, member: Plane): boolean {
    return this.placed.get(name as PlacementName)?.includes(member as Member) ?? false;
  }

  place(name: PlacementName, members: readonly Member[]): void {
    for (const member of this.placed.get(name) ?? []) {
      if (name !== "detached" && !members.includes(member)) this.withdraw(name, member);
    }
    this.placed.set(name, members);
  }

  withdraw(name: PlacementName, member: Member): void {
    const key = `${member} ${name}`;
    this.#withdrawals.set(key, (this.#withdrawals.get(key) ?? 0) + 1);
  }

  /** Whether an eviction from this member was asked for since the fleet was last at rest. */
  isEvicted(name: PlacementName, member: string): boolean {
    return name === "evicted" && this.#withdrawals.has(`${member} ${name}`);
  }

  /** Gives up every object that has this numbered name in its own. */
  drop(name: string): void {
    this.#dropped.set(numberedNameIn(name), Date.now());
  }

  /** When the numbered name in a text was given up. `Infinity` if it was not. */
  droppedAt(text: string): number {
    return this.#dropped.get(numberedNameIn(text)) ?? Infinity;
  }

  /** Whether the user has given cause for this deletion. Each withdrawal excuses one for each object. */
  excuses(plane: Plane, { kind, metadata: { name, namespace = name } }: KubeObject): boolean {
    if (this.droppedAt(name) < Infinity || name.startsWith("gadget-")) return true;
    const key = `${plane} ${namespace} ${kind} ${name}`;
    const count = (this.#deletions.get(key) ?? 0) + 1;
    this.#deletions.set(key, count);
    return count <= (this.#withdrawals.get(`${plane} ${namespace}`) ?? 0);
  }

  /** Once all is as wished, earlier withdrawals excuse nothing more. */
  settle(): void {
    this.#withdrawals.clear();
    this.#deletions.clear();
  }
}
