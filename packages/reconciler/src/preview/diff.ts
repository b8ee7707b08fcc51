import { createApplier, type Applier, type Change } from "@keelson/apply";
import type { SourcedManifest } from "@keelson/apply/manifests";
import type { Client } from "@keelson/client";
import { createPolicyResolver, defaultPolicyFrom } from "@keelson/reconcile-policy";
import { CHILD_RECORD_ANNOTATION, isChildOf } from "@keelson/runtime";
import {
  controllerOf,
  CustomResourceDefinition,
  describeObject,
  keyOf,
  type KubeObject,
  type Unstructured,
} from "@keelson/types";
import { Namespace } from "@keelson/types/builtin";
import { isAdoptable, mergeInputs, type ChildKind } from "../form-factors/children.ts";
import { withDefaults } from "../installation.ts";
import type { WorkloadObject } from "../object.ts";
import { childKindsOf } from "../registration/assemble.ts";
import { CRDRegistration } from "../registration/resource.ts";
import { asStoredBy } from "./admit.ts";
import { ClusterView } from "./cluster-view.ts";
import { Files } from "./files.ts";
import { lookupsIn, prepare, type Findings, type PreviewOptions } from "./render.ts";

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

/** The live objects, with those from files in their place or after them. */
function overlay<T extends KubeObject>(live: readonly T[], given: readonly T[]): T[] {
  const objects = new Map(live.map((object) => [keyOf(object.metadata), object]));
  for (const object of given) {
    const key = keyOf(object.metadata);
    const stored = objects.get(key);
    const annotations = { ...stored?.metadata.annotations, ...object.metadata.annotations };
    const metadata = { ...object.metadata, ...stored?.metadata, annotations };
    objects.set(key, { ...stored, ...object, metadata });
  }
  return [...objects.values()];
}

async function diffChild(
  { view, applier }: { view: ClusterView; applier: Applier },
  object: WorkloadObject,
  kind: ChildKind,
  desired: Unstructured,
): Promise<ChildDiff[]> {
  const { resource } = kind;
  const child = describeObject(desired);
  const live =
    (await view.workloads(resource)).get(keyOf(desired.metadata)) ??
    (await view.find(resource, desired.metadata));
  if (!live) return [{ child, action: "create", changes: [] }];
  const isFree = !controllerOf(live) && isAdoptable(live, object);
  if (!isFree && !isChildOf(live, object.asKubeObject())) {
    throw new Error(`${child} already exists and is not this instance's`);
  }
  const { manifest, lastApplied } = mergeInputs(kind, desired, live);
  const options = { live, lastApplied, annotation: CHILD_RECORD_ANNOTATION };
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

/**
 * What the operator would do if the manifests were applied to the cluster, which supplies whatever
 * they lack. With no manifests it is what Keelson would do on starting there. Nothing is stored.
 */
export async function diffWorkloads(
  client: Client,
  manifests: readonly SourcedManifest[],
  options: PreviewOptions = {},
): Promise<Findings & { readonly workloads: WorkloadDiff[] }> {
  const installation = withDefaults(options);
  const files = new Files(manifests, options.namespace ?? client.namespace);
  const view = new ClusterView(
    client,
    options.namespace ? [options.namespace] : installation.namespaces,
  );
  const cluster = { view, applier: createApplier(client) };
  const policies = createPolicyResolver({ defaultPolicy: defaultPolicyFrom(process.env) });
  const registrations = overlay(await view.list(CRDRegistration), files.registrations);
  const context = { registrations, installation, files, lookups: lookupsIn(files, view) };

  async function diffInstance(
    served: ReturnType<typeof prepare>,
    instance: KubeObject,
  ): Promise<WorkloadDiff> {
    const name = describeObject(instance);
    const { object, children: desired } = await served.render(instance);
    if (served.hasPreHook) return { instance: name, effect: "depends-on-hook", children: [] };

    const children: ChildDiff[] = [];
    for (const [key, kind] of Object.entries(served.formFactor.kinds)) {
      const child = desired[key];
      if (child) children.push(...(await diffChild(cluster, object, kind, child)));
    }
    for (const { resource } of childKindsOf(installation)) {
      const wanted = Object.values(desired).filter(
        ({ apiVersion, kind }) => apiVersion === resource.apiVersion && kind === resource.kind,
      );
      for (const child of (await view.childrenOf(instance, resource)).map(describeObject)) {
        if (!wanted.map(describeObject).includes(child))
          children.push({ child, action: "delete", changes: [] });
      }
    }

    const namespace = await view.find(Namespace, { name: instance.metadata.namespace ?? "" });
    const isHeld =
      policies.resolve(instance, namespace ?? { metadata: {} })?.allowsModify === false;
    const effect = effectOf(children, Object.values(desired).map(describeObject)[0]);
    return { instance: name, effect: isHeld && effect !== "none" ? "held-back" : effect, children };
  }

  const workloads: WorkloadDiff[] = [];
  for (const registration of registrations) {
    const { crd: name } = registration.spec;
    const crd = files.crds.get(name) ?? (await view.find(CustomResourceDefinition, { name }));
    if (manifests.length > 0 && !files.concern(registration, crd)) continue;
    try {
      const served = prepare(registration, crd, context);
      const { resource } = served;
      const stored = (await view.list(resource))
        .filter(({ metadata }) => !metadata.deletionTimestamp)
        .map((instance) => (files.crds.has(name) ? asStoredBy(served.crd, instance) : instance));
      for (const instance of overlay(stored, files.instancesOf(served.crd, resource))) {
        await diffInstance(served, instance).then(
          (workload) => workloads.push(workload),
          (error: unknown) => files.fail(instance, error),
        );
      }
    } catch (error) {
      files.fail(registration, error);
    }
  }
  return { workloads, errors: files.errors, notes: files.notes };
}
