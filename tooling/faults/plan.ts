import { EDITS } from "./edits.ts";
import { FAULTS } from "./faults.ts";
import { Random } from "./random.ts";
import type { User } from "./user.ts";
import type { World } from "./world.ts";

/** What an action acts on. */
export interface Stage {
  readonly world: World;
  readonly user: User;
}

/** One fault or edit, with every choice already made. */
export interface Action {
  /** What it is aimed at, and how. */
  readonly detail: string;
  /** What it occupies, and for how long at least. Actions on the same thing never overlap. */
  readonly occupies?: readonly [thing: string, ms: number];
  /** A fault resolves to `false` if it found nothing to hit. */
  run(stage: Stage): Promise<unknown>;
}

/** Kinds of action, each with its share of the draws. */
export type Catalogue = Record<string, readonly [weight: number, (random: Random) => Action]>;

export interface Step extends Action {
  readonly atMs: number;
  readonly kind: string;
  readonly isFault: boolean;
}

/** Draws actions from a deck, so that every kind comes up before any has had more than its share. */
function* deal(catalogue: Catalogue, random: Random, meanGapMs: number) {
  const kinds = Object.entries(catalogue);
  const deck = kinds.flatMap((kind) => Array.from({ length: kind[1][0] }, () => kind));
  const freeAt = new Map<string, number>();
  let atMs = 0;
  for (let hand = random.shuffle(kinds); ; hand = random.shuffle(deck)) {
    // One whose target is occupied goes to the back of the hand, to be aimed anew.
    for (let misses = 0, next = hand.shift(); next && misses < 50; next = hand.shift()) {
      const [kind, [, aim]] = next;
      const action = aim(random);
      const [thing, ms] = action.occupies ?? ["", 0];
      if ((freeAt.get(thing) ?? 0) > atMs) {
        hand.push(next);
        misses++;
        continue;
      }
      freeAt.set(thing, atMs + ms);
      yield { ...action, kind, atMs };
      atMs += random.between(0, 2 * meanGapMs);
    }
  }
}

/** The steps of one round, in order. The same seed always gives the same. */
export function planRound(seed: string, faultCount: number): Step[] {
  const faults = deal(FAULTS, new Random(`${seed}/faults`), 300)
    .take(faultCount)
    .map((step) => ({ ...step, isFault: true }))
    .toArray();
  const edits: Step[] = [];
  for (const edit of deal(EDITS, new Random(`${seed}/edits`), 600)) {
    if (edit.atMs > (faults.at(-1)?.atMs ?? 0)) break;
    edits.push({ ...edit, isFault: false });
  }
  return [...faults, ...edits].sort((a, b) => a.atMs - b.atMs);
}
