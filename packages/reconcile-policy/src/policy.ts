const POLICIES = ["manage", "skip", "detach-on-delete"] as const;

/** What an operator may do to the things that an object stands for. */
export type ReconcilePolicy = (typeof POLICIES)[number];

/** The annotation that holds the policy, unless you name another. */
export const RECONCILE_POLICY_ANNOTATION = "keelson.dev/reconcile-policy";

/** A value that is none of the policies. */
export class ReconcilePolicyError extends Error {
  override name = "ReconcilePolicyError";

  constructor(value: string, place?: string) {
    const cause = `${JSON.stringify(value.slice(0, 100))} is not a known reconcile policy`;
    super(`${place ? `${place}: ` : ""}${cause}; use manage, skip or detach-on-delete`);
  }
}

export function isPolicy(value: string): value is ReconcilePolicy {
  return (POLICIES as readonly string[]).includes(value);
}

/**
 * Parses one value as Azure Service Operator does: empty gives the default, and an unknown value
 * gives `manage` with an error. Decide with `createPolicyResolver`, under which a typo is `skip`.
 */
export function parseReconcilePolicy(
  value: string | undefined,
  defaultPolicy: ReconcilePolicy = "manage",
): { policy: ReconcilePolicy; error?: ReconcilePolicyError } {
  if (!value) return { policy: defaultPolicy };
  if (isPolicy(value)) return { policy: value };
  return { policy: "manage", error: new ReconcilePolicyError(value) };
}

/**
 * Azure Service Operator's change predicate: whether the annotation went to or from `skip`. That is
 * enough for resources outside the cluster. Inside it, use the resolver's `hasChanged`.
 */
export function hasReconcilePolicyAnnotationChanged(
  before: string | undefined,
  after: string | undefined,
): boolean {
  return before !== after && (before === "skip" || after === "skip");
}

/** Reads `DEFAULT_RECONCILE_POLICY` from an environment, and throws if it is misspelt. */
export function defaultPolicyFrom(
  environment: Readonly<Record<string, string | undefined>>,
): ReconcilePolicy {
  const value = environment.DEFAULT_RECONCILE_POLICY || "manage";
  if (!isPolicy(value)) throw new ReconcilePolicyError(value, "DEFAULT_RECONCILE_POLICY");
  return value;
}
