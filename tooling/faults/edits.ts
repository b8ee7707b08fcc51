import { HOME, type PlacementName } from "./objects.ts";
import type { Action, Catalogue, Stage } from "./plan.ts";
import type { Random } from "./random.ts";
import { evictBoth, releaseAndReturn, releaseInStages } from "./stories.ts";
import type { User } from "./user.ts";
import { MEMBERS, PLANES } from "./world.ts";

/** An edit of one of `targets`. Edits of one thing are made in order, and `restMs` apart. */
function edit<const T extends string>(
  targets: readonly T[],
  make: (user: User, target: T) => Promise<unknown>,
  restMs = 0,
) {
  return (random: Random): Action => {
    const target = random.pick(targets);
    return { detail: target, occupies: [target, restMs], run: ({ user }) => make(user, target) };
  };
}

function story(about: PlacementName, tell: (stage: Stage) => Promise<void>) {
  return (): Action => ({
    detail: about,
    run: (stage) => stage.user.tell(about, () => tell(stage)),
  });
}

/** What the user does while the faults go on. */
export const EDITS: Catalogue = {
  release: [
    6,
    edit(["everywhere", "moving", "passing", "detached"], (user, to) => user.release(to)),
  ],
  "rolling release": [4, edit(["everywhere"], (user, to) => user.release(to))],
  "broken release": [
    1,
    edit(["everywhere"], (user, to) => user.release(to, { broken: true }), 3000),
  ],
  move: [3, edit(["moving", "surging"], (user, name) => user.move(name), 2000)],
  placement: [2, edit(["passing", "detached"], (user, name) => user.togglePlacement(name), 2000)],
  instance: [2, edit(["everywhere", HOME], (user, where) => user.toggleInstance(where))],
  "foreign field": [2, edit(PLANES, (user, plane) => user.label(plane))],
  drift: [1, edit(MEMBERS, (user, member) => user.tamper(member))],
  "node pool": [3, edit(["pool"], (user) => user.editPool())],
  override: [2, edit(["override"], (user) => user.editOverride())],
  "namespaced placement": [3, edit(["fleeting"], (user) => user.replaceFleeting(), 2000)],
  rollback: [1, story("guarded", (stage) => releaseAndReturn(stage, "RolledBack"))],
  undo: [1, story("guarded", (stage) => releaseAndReturn(stage, "Undone"))],
  "staged run": [2, story("staged", releaseInStages)],
  evictions: [1, story("evicted", evictBoth)],
  "leave and join": [
    1,
    edit(
      ["membership"],
      async (user) => {
        await user.leave();
        await user.rejoin();
      },
      30_000,
    ),
  ],
};
