import type { Applier, Change } from "@keelson/apply";
import type { PolicyResolver } from "@keelson/reconcile-policy";
import { CHILD_RECORD_ANNOTATION, isChildOf } from "@keelson/runtime";
import {
  controllerOf,
  describeObject,
  keyOf,
  parseApiVersion,
  type KubeObject,
  type Unstructured,
} from "@keelson/types";
import { Namespace } from "@keelson/types/builtin";
import { isAdoptable, mergeInputs, type ChildKind } from "../form-factors/children.ts";
import type { WorkloadObject } from "../object.ts";
import type { ClusterView } from "./cluster-view.ts";
import type { prepare } from "./render.ts";

/** What the operator would do to one child. */
export interface ChildDiff {
  /** As in `Deployment shop/webapp-storefront`. */
  readonly child: string;
  readonly action: "create" | "update" | "delete";
  readonly changes: readonly Change[];
}

/** What the operator would do for one instance. */
export interface WorkloadDiff {
  readonly instance: string;
  /**
   * `restarts`: running pods are replaced. `changes`: something changes, but they are not.
   * `held-back`: the policy is `skip`. `depends-on-hook`: only the hook knows.
   */
  readonly effect: "none" | "starts" | "changes" | "restarts" | "held-back" | "depends-on-hook";
  readonly children: readonly ChildDiff[];
}

const POD_TEMPLATE = /^\/spec\/(jobTemplate\/spec\/)?template(\/|$)/;
// Ownership follows the reconcile policy, not the registration.
const OWNERSHIP = /^\/metadata\/(ownerReferences|annotations\/keelson\.dev~1detached-from)/;

interface Cluster {
  readonly view: ClusterView;
  readonly applier: Applier;
  readonly policies: PolicyResolver;
  /** Every kind of which an instance may have children. */
  readonly kinds: readonly ChildKind[];
}

/** The group tells Knative's Service from the built-in one. */
function describeChild({ apiVersion, kind, metadata }: KubeObject): string {
  const { group } = parseApiVersion(apiVersion);
  return describeObject({ kind: group.includes(".") ? `${kind}.${group}` : kind, metadata });
}

async function diffChild(
  { view, applier }: Cluster,
  object: WorkloadObject,
  kind: ChildKind,
  desired: Unstructured,
): Promise<ChildDiff[]> {
  const { resource } = kind;
  const child = describeChild(desired);
  const live =
    (await view.workloads(resource)).get(keyOf(desired.metadata)) ??
    (await view.find(resource, desired.metadata));
  if (!live) return [{ child, action: "create", changes: [] }];
  const isFree = !controllerOf(live) && isAdoptable(live, object);
  if (!isFree && !isChildOf(live, object.asKubeObject())) {
    throw new Error(`${child} already exists and is not this instance's`);
  }
  const { manifest, ...merge } = mergeInputs(kind, desired, live);
  const options = { ...merge, live, annotation: CHILD_RECORD_ANNOTATION };
  const plan = await applier.plan(resource, manifest, options);
  const changes = plan.changes.filter(({ pointer }) => !OWNERSHIP.test(pointer));
  return changes.length > 0 ? [{ child, action: "update", changes }] : [];
}

function effectOf(
  children: readonly ChildDiff[],
  workload: string | undefined,
): WorkloadDiff["effect"] {
  if (children.length === 0) return "none";
  if (children.some(({ child, action }) => child === workload && action === "create")) {
    return children.some(({ action }) => action === "delete") ? "restarts" : "starts";
  }
  const changes = children.flatMap((child) => child.changes);
  return changes.some(({ pointer }) => POD_TEMPLATE.test(pointer)) ? "restarts" : "changes";
}

/** Compares what an instance renders to with the children that it has. */
export async function diffInstance(
  cluster: Cluster,
  served: ReturnType<typeof prepare>,
  instance: KubeObject,
): Promise<WorkloadDiff> {
  const { view, policies, kinds } = cluster;
  const name = describeObject(instance);
  const { object, children: desired } = await served.render(instance);
  if (served.hasPreHook) return { instance: name, effect: "depends-on-hook", children: [] };

  const children: ChildDiff[] = [];
  for (const [key, kind] of Object.entries(served.formFactor.kinds)) {
    const child = desired[key];
    if (child) children.push(...(await diffChild(cluster, object, kind, child)));
  }
  const wanted = Object.values(desired).map(describeChild);
  for (const { resource } of kinds) {
    for (const child of (await view.childrenOf(instance, resource)).map(describeChild)) {
      if (!wanted.includes(child)) children.push({ child, action: "delete", changes: [] });
    }
  }

  // A Namespace that is still to be created has no policy.
  const namespace = await view.find(Namespace, { name: instance.metadata.namespace ?? "" });
  const isHeld = !policies.resolve(instance, namespace ?? { metadata: {} })?.allowsModify;
  const effect = effectOf(children, wanted[0]);
  return { instance: name, effect: isHeld && effect !== "none" ? "held-back" : effect, children };
}
