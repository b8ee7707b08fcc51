/** One aspect of an object's state. */
export type Condition<Type extends string = string> = {
  readonly type: Type;
  readonly status: "True" | "False" | "Unknown";
  /** A CamelCase word for programs. */
  readonly reason: string;
  /** A sentence for people. */
  readonly message: string;
  readonly observedGeneration?: number;
  readonly lastTransitionTime: string;
};

/** A condition as a controller states it. */
export type ConditionUpdate = Omit<Condition, "lastTransitionTime" | "message"> & {
  readonly message?: string;
};

const MAX_MESSAGE_LENGTH = 32_768;

/** A time as Kubernetes stores it: RFC 3339 in whole seconds. */
export function timestamp(time: Date | number = Date.now()): string {
  return `${new Date(time).toISOString().slice(0, 19)}Z`;
}

/** A time as Leases and events need it, with six fractional digits. */
export function microTimestamp(time: Date | number = Date.now()): string {
  return new Date(time).toISOString().replace("Z", "000Z");
}

/** The list with one condition added or replaced. Its time moves only when its status does. */
export function withCondition(
  conditions: readonly Condition[] = [],
  update: ConditionUpdate,
  now: Date | number = Date.now(),
): readonly Condition[] {
  const index = conditions.findIndex(({ type }) => type === update.type);
  const previous = conditions[index];
  const next = {
    ...update,
    // Half a surrogate pair is stored as U+FFFD, and would then differ on every run.
    message: (update.message ?? "").slice(0, MAX_MESSAGE_LENGTH).toWellFormed(),
    lastTransitionTime:
      previous?.status === update.status ? previous.lastTransitionTime : timestamp(now),
  };
  return previous ? conditions.with(index, next) : [...conditions, next];
}

type HasConditions<C> = {
  readonly metadata: { readonly generation?: number };
  readonly status?: { readonly conditions?: readonly C[] };
};

/** An object's condition of this type, whichever generation it describes. */
export function findCondition<C extends { readonly type: string }>(
  object: HasConditions<C> | undefined,
  type: string,
): C | undefined {
  // Cached objects are frozen, and V8 takes three times as long to `find` in a frozen array.
  for (const condition of object?.status?.conditions ?? []) {
    if (condition.type === type) return condition;
  }
  return undefined;
}

/** An object's condition of this type, unless it describes another generation. */
export function currentCondition<C extends { type: string; observedGeneration?: number }>(
  object: HasConditions<C> | undefined,
  type: string,
): C | undefined {
  const condition = findCondition(object, type);
  return condition?.observedGeneration === object?.metadata.generation ? condition : undefined;
}
