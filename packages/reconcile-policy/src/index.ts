export {
  defaultPolicyFrom,
  hasReconcilePolicyAnnotationChanged,
  parseReconcilePolicy,
  RECONCILE_POLICY_ANNOTATION,
  ReconcilePolicyError,
  type ReconcilePolicy,
} from "./policy.ts";
export * from "./resolver.ts";
