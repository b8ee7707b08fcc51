import { groupKindOf, type AnyResource, type KubeObject, type Unstructured } from "@keelson/types";
import { CLUSTER_GROUP, PLACEMENT_GROUP } from "@keelson/types/fleet";
import { isEnvelope } from "../envelopes.ts";

/** A whole API group, or one kind in it. The core group is empty. */
export type ApiPattern = { readonly group: string; readonly kind?: string };

/** What an operator keeps out of every selection. */
export interface SelectionOptions {
  /** It holds the members' credentials, so nothing may select it. */
  readonly operatorNamespace: string;
  /** More namespaces that nothing may select. */
  readonly skippedNamespaces?: readonly string[];
  /** More APIs that are never placed. */
  readonly skippedApis?: readonly ApiPattern[];
  /** If given, only these APIs and Namespaces are placed. */
  readonly allowedApis?: readonly ApiPattern[];
}

const HUB_ONLY: readonly ApiPattern[] = [
  ...["Pod", "Node", "Event"].map((kind) => ({ group: "", kind })),
  ...["events.k8s.io", "coordination.k8s.io", "metrics.k8s.io"].map((group) => ({ group })),
  { group: CLUSTER_GROUP },
  { group: PLACEMENT_GROUP },
  { group: "keelson.dev", kind: "RolloutPolicy" },
  { group: "keelson.dev", kind: "ClusterRolloutPolicy" },
];

const covers = ({ group, kind }: ApiPattern, resource: AnyResource) =>
  group === resource.group && (kind ?? resource.kind) === resource.kind;

/** A skipped or allowed API that can never match. Only a group with a dot can come later, by a CRD. */
export function mistypedApi(served: readonly AnyResource[], options: SelectionOptions) {
  const mistyped = [...(options.skippedApis ?? []), ...(options.allowedApis ?? [])].find(
    (pattern) => !pattern.group.includes(".") && !served.some((kind) => covers(pattern, kind)),
  );
  return mistyped && [mistyped.kind ?? "*", mistyped.group].filter(Boolean).join(".");
}

/** Whether objects of this kind may be placed at all. */
export function isPropagatedKind(resource: AnyResource, options: SelectionOptions): boolean {
  const matches = (pattern: ApiPattern) => covers(pattern, resource);
  const { skippedApis = [], allowedApis } = options;
  if (skippedApis.some(matches) || (HUB_ONLY.some(matches) && !isEnvelope(resource))) return false;
  return !allowedApis || allowedApis.some(matches) || groupKindOf(resource) === "/Namespace";
}

/** Whether no placement may select this namespace or anything in it. */
export function isReservedNamespace(name: string, options: SelectionOptions): boolean {
  return (
    /^(default$|kube-|fleet-)/.test(name) ||
    name === options.operatorNamespace ||
    (options.skippedNamespaces?.includes(name) ?? false)
  );
}

/** Whether an object is to be placed, as opposed to one that each cluster makes for itself. */
export function isPropagated(object: KubeObject): boolean {
  const { name, labels, ownerReferences, deletionTimestamp } = object.metadata;
  if (deletionTimestamp) return false;
  switch (groupKindOf(object)) {
    case "apps/ReplicaSet":
    case "apps/ControllerRevision":
      return !ownerReferences?.length;
    case "/ConfigMap":
      return name !== "kube-root-ca.crt";
    case "/ServiceAccount":
      return name !== "default";
    case "/Secret":
      return (object as Unstructured).type !== "kubernetes.io/service-account-token";
    case "discovery.k8s.io/EndpointSlice":
      return labels?.["endpointslice.kubernetes.io/managed-by"] === undefined;
    default:
      return true;
  }
}
