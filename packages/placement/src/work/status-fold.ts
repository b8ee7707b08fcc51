import { jsonEqual, keyOf, type ObjectRef } from "@keelson/types";
import type { Binding } from "@keelson/types/fleet";
import { isUnderWay } from "./status.ts";

type Status = NonNullable<Binding["status"]>;

/** How long after a Work is written its binding's status waits for the member. */
const FOLD_MS = 1000;

/** How long a status stands before it is rewritten only to name another object that is starting. */
const REWORD_MS = 30_000;

const withoutMessages = (status: Status | undefined) => ({
  ...status,
  conditions: status?.conditions?.map((condition) => ({ ...condition, message: "" })),
});

/** Saves writes of binding status, by holding back steps that are likely to pass at once. */
export class StatusFold {
  /** When the Work or the status was last written, for the bindings that are under way. */
  readonly #wroteAt = new Map<string, { work?: number; status?: number }>();

  /** Notes that the binding's Work has just been written. */
  start({ metadata }: Binding): void {
    this.#wroteAt.set(keyOf(metadata), { work: performance.now() });
  }

  /** How long to wait before writing `next`. At 0, write it. */
  waitMs(binding: Binding, next: Status): number {
    if (!isUnderWay(next.conditions ?? [])) {
      this.forget(binding.metadata);
      return 0;
    }
    if (jsonEqual(binding.status, next)) return 0;
    const key = keyOf(binding.metadata);
    const now = performance.now();
    const { work = -Infinity, status = -Infinity } = this.#wroteAt.get(key) ?? {};
    const isRewording = jsonEqual(withoutMessages(binding.status), withoutMessages(next));
    const dueAt = isRewording ? status + REWORD_MS : work + FOLD_MS;
    if (dueAt > now) return Math.ceil(dueAt - now);
    this.#wroteAt.set(key, { status: now });
    return 0;
  }

  forget(binding: ObjectRef): void {
    this.#wroteAt.delete(keyOf(binding));
  }
}
