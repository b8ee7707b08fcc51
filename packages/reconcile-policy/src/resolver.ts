import { ownField, type ObjectMeta } from "@keelson/types";
import {
  isPolicy,
  RECONCILE_POLICY_ANNOTATION,
  ReconcilePolicyError,
  type ReconcilePolicy,
} from "./policy.ts";

type Annotated = { readonly metadata: Partial<ObjectMeta> };

/** The policy in force for one object. */
export interface PolicyDecision {
  readonly policy: ReconcilePolicy;
  /** Where the policy was set. */
  readonly source: "object" | "namespace" | "default";
  /** Whether to create and update. Reading into status is always allowed. */
  readonly allowsModify: boolean;
  /** Whether deleting the object deletes what it stands for. */
  readonly allowsDelete: boolean;
  /** Set when the value was misspelt. The policy is then `skip`: report this on the object. */
  readonly error?: ReconcilePolicyError;
}

/** Decides by precedence: the object, its Namespace, the default. */
export interface PolicyResolver {
  /**
   * The policy for `object`. It is `undefined` when the answer depends on a Namespace that you
   * could not supply: change nothing, and try again.
   */
  resolve(object: Annotated, namespace?: Annotated): PolicyDecision | undefined;
  /** Whether an edit of an object or a Namespace can have changed a decision. */
  hasChanged(before: Annotated, after: Annotated): boolean;
}

/** What a policy allows. */
export function decisionFor(
  policy: ReconcilePolicy,
  source: PolicyDecision["source"] = "default",
): PolicyDecision {
  return { policy, source, allowsModify: policy !== "skip", allowsDelete: policy === "manage" };
}

/** Makes a resolver under which neither a typo nor an unread Namespace can lead to a deletion. */
export function createPolicyResolver({
  annotation = RECONCILE_POLICY_ANNOTATION,
  defaultPolicy = "manage",
}: { annotation?: string; defaultPolicy?: ReconcilePolicy } = {}): PolicyResolver {
  const valueOn = ({ metadata }: Annotated) => ownField(metadata.annotations, annotation) ?? "";

  function decide(holder: Annotated, source: "object" | "namespace"): PolicyDecision | undefined {
    const value = valueOn(holder);
    if (!value) return undefined;
    if (isPolicy(value)) return decisionFor(value, source);
    const where = source === "namespace" ? ` on Namespace ${holder.metadata.name}` : "";
    const error = new ReconcilePolicyError(value, `annotation ${annotation}${where}`);
    return { ...decisionFor("skip", source), error };
  }

  return {
    resolve(object, namespace) {
      const own = decide(object, "object");
      if (own) return own;
      if (!object.metadata.namespace) return decisionFor(defaultPolicy);
      return namespace && (decide(namespace, "namespace") ?? decisionFor(defaultPolicy));
    },
    hasChanged: (before, after) => valueOn(before) !== valueOn(after),
  };
}
