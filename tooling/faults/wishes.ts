import type { KubeObject } from "@keelson/types";
import { HOME, type PlacementName } from "./objects.ts";
import { MEMBERS, type Member, type Plane } from "./world.ts";

/** What the user has asked for, kept apart from anything that Keelson writes. */
export class Wishes {
  readonly placed = new Map<PlacementName, readonly Member[]>([
    ["everywhere", MEMBERS],
    ["moving", ["east"]],
    ["surging", ["west"]],
    ["passing", ["east", "west"]],
    ["detached", ["east", "west"]],
  ]);
  /** The name of each namespace's second instance. No name is used twice. */
  readonly extras = new Map<string, string>();
  readonly #droppedChildren = new Set<string>();
  /** How often each placement has been taken off each member since the fleet was last at rest. */
  readonly #withdrawals = new Map<string, number>();
  readonly #deletions = new Map<string, number>();

  isOn(name: string, member: Plane): boolean {
    return this.placed.get(name as PlacementName)?.includes(member as Member) ?? false;
  }

  place(name: PlacementName, members: readonly Member[]): void {
    for (const member of MEMBERS) {
      if (name === "detached" || !this.isOn(name, member) || members.includes(member)) continue;
      const key = `${member} ${name}`;
      this.#withdrawals.set(key, (this.#withdrawals.get(key) ?? 0) + 1);
    }
    this.placed.set(name, members);
  }

  dropExtra(namespace: string): void {
    if (namespace !== HOME) this.#droppedChildren.add(`app-${this.extras.get(namespace)}`);
    this.extras.delete(namespace);
  }

  /** Whether the user has given cause for this deletion. Each withdrawal excuses one for each object. */
  excuses(plane: Plane, { kind, metadata: { name, namespace = name } }: KubeObject): boolean {
    if (this.#droppedChildren.has(name) || name.startsWith("gadget-")) return true;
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
