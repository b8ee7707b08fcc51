import { POLICY_CONDITION } from "@keelson/runtime";
import {
  compareBytewise,
  fieldAt,
  isJsonObject,
  ownField,
  withCondition,
  type Condition,
  type ConditionUpdate,
  type Json,
  type JsonObject,
  type KubeObject,
} from "@keelson/types";

/** The condition that sums up an object, and those that it sums up. */
export interface ConditionSet {
  readonly happy: string;
  readonly all: readonly string[];
}

const RECONCILING = "Reconciling";
const UNKNOWN = { status: "Unknown", reason: "UNKNOWN" } as const;

function withValue(
  parent: Json | undefined,
  path: readonly string[],
  value?: Json,
): Json | undefined {
  const [key, ...rest] = path;
  if (key === undefined) return value;
  const fields = isJsonObject(parent) ? parent : {};
  const child = withValue(ownField(fields, key), rest, value);
  const others = Object.entries(fields).filter(([name]) => name !== key);
  if (child !== undefined) return Object.fromEntries([...others, [key, child]]);
  return others.length > 0 ? Object.fromEntries(others) : undefined;
}

/** The conditions in a status. */
export function conditionsIn(status: unknown): readonly Condition[] {
  const conditions = fieldAt(status, ["conditions"]);
  return Array.isArray(conditions) ? (conditions.filter(isJsonObject) as Condition[]) : [];
}

/** Builds an object's next status. Nothing is written until the reconcile ends. */
export class StatusManager {
  readonly #set: ConditionSet;
  readonly #stored: readonly Condition[];
  readonly #conditions = new Map<string, Condition>();
  #fields: Json | undefined;

  constructor(object: KubeObject, set: ConditionSet) {
    const status = fieldAt(object, ["status"]);
    this.#set = set;
    this.#stored = conditionsIn(status);
    this.replace(status);
  }

  /** Starts again from another status, such as the one in a hook's reply. */
  replace(status: Json | undefined): void {
    this.#fields = withValue(status, ["conditions"]);
    this.#conditions.clear();
    for (const condition of conditionsIn(status)) this.setCondition(condition);
    this.sanitizeConditions();
  }

  getObservedGeneration(): number | undefined {
    return fieldAt(this.#fields, ["observedGeneration"]) as number | undefined;
  }

  setObservedGeneration(generation: number | undefined): void {
    this.setValue(generation, "observedGeneration");
  }

  getCondition(type: string): Condition | undefined {
    return this.#conditions.get(type);
  }

  /** Sets a condition. Its time moves only if its status differs from the stored one. */
  setCondition(update: ConditionUpdate): void {
    const stored = this.#stored.filter(({ type }) => type === update.type);
    const reason = update.reason || UNKNOWN.reason;
    const [condition] = withCondition(stored, { ...update, reason });
    if (condition) this.#conditions.set(condition.type, condition);
  }

  /** Mirrors a child's condition. `reasons` replace its own when it is True, or neither. */
  copyCondition(
    type: string,
    source: { status: string; reason?: string; message?: string } | undefined,
    reasons: { true?: string; unknown: string },
  ): void {
    const { status, reason = "", message } = source ?? {};
    if (status === "False") this.setCondition({ type, status, reason, message });
    else if (status === "True") this.setCondition({ type, status, reason: reasons.true ?? reason });
    else this.setCondition({ type, status: "Unknown", reason: reasons.unknown });
  }

  /** Adds the missing conditions of the set as Unknown, and removes others but `Reconciling`. */
  sanitizeConditions(): void {
    const types = new Set([this.#set.happy, ...this.#set.all]);
    for (const type of this.#conditions.keys()) {
      if (!types.has(type) && type !== RECONCILING) this.#conditions.delete(type);
    }
    for (const type of types) {
      if (!this.#conditions.has(type)) this.setCondition({ type, ...UNKNOWN });
    }
  }

  /** Sets the happy condition from the others: False wins over Unknown, and Unknown over True. */
  summarize(): void {
    this.sanitizeConditions();
    const { happy: type, all } = this.#set;
    const others = all.filter((other) => other !== type).map((other) => this.getCondition(other));
    const failed = others.find((condition) => condition?.status === "False");
    if (failed) {
      const message = `${failed.type}: ${failed.message || failed.reason}`;
      this.setNotReady("CONDITIONSNOTOK", message);
    } else if (others.every((condition) => condition?.status === "True")) {
      this.setCondition({ type, status: "True", reason: "CONDITIONSOK" });
    } else {
      this.setCondition({ type, ...UNKNOWN });
    }
  }

  /** Says whether the children still run an earlier spec. The condition exists only while they do. */
  setReconciling(isReconciling: boolean): void {
    const message = "Pods of an earlier spec are still running";
    if (isReconciling)
      this.setCondition({ type: RECONCILING, status: "True", reason: "RollingOut", message });
    else this.#conditions.delete(RECONCILING);
  }

  /** Makes the happy condition False, whatever the others say. */
  setNotReady(reason: string, message: string): void {
    this.setCondition({ type: this.#set.happy, status: "False", reason, message });
  }

  getAddressURL(): string | undefined {
    return fieldAt(this.#fields, ["address", "url"]) as string | undefined;
  }

  setAddressURL(url: string | undefined): void {
    this.setValue(url, "address", "url");
  }

  /** Sets the field at a path below `status`. `undefined` removes it. */
  setValue(value: Json | undefined, ...path: [string, ...string[]]): void {
    this.#fields = withValue(this.#fields, path, value);
  }

  setAnnotation(key: string, value: string | undefined): void {
    this.setValue(value, "annotations", key);
  }

  /** The status so far. */
  toJSON(): JsonObject & { conditions: Condition[] } {
    // The runtime keeps the policy's condition up to date, and it has no say in readiness.
    const policy = this.#stored.filter(({ type }) => type === POLICY_CONDITION);
    const conditions = [...this.#conditions.values(), ...policy];
    conditions.sort((a, b) => compareBytewise(a.type, b.type));
    return { ...(this.#fields as JsonObject | undefined), conditions };
  }
}

/** Makes the status managers of one kind. */
export class StatusManagerFactory {
  #set: ConditionSet = { happy: "Ready", all: [] };

  /** Sets the conditions of the managers that are made from now on. */
  updateConditionSet(happy: string, ...all: string[]): this {
    this.#set = { happy, all };
    return this;
  }

  forObject(object: KubeObject): StatusManager {
    return new StatusManager(object, this.#set);
  }
}
