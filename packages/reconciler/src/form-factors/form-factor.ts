import { ChildConflictError, type Context, type ControllerBuilder } from "@keelson/runtime";
import {
  controllerReferenceTo,
  nameSelector,
  type KubeObject,
  type Manifest,
  type Unstructured,
} from "@keelson/types";
import { WORKLOAD_LABEL, type WorkloadObject } from "../object.ts";
import type { ConditionSet } from "../status/status-manager.ts";
import { isAdoptable, mergeInputs, type ChildKind, type Children } from "./children.ts";

type Builder = ControllerBuilder<Unstructured>;

/** The shape that an instance takes in the cluster. */
export interface FormFactorReconciler {
  /** What hooks are told, and what `keelson.dev/form-factor` names. */
  readonly name: string;
  /** The kinds that it can make, by key. */
  readonly kinds: Readonly<Record<string, ChildKind>>;
  getStatusConditions(): ConditionSet;
  /** Declares what the instance controller must watch. `namespaces` is empty for all. */
  setupController(controller: Builder, namespaces: readonly string[]): Builder;
  /** The children of a rendered instance. It makes no request. */
  render(object: WorkloadObject): Children;
  /** Applies the children, and deletes others of its kinds that the instance has. */
  reconcile(object: WorkloadObject, desired: Children, context: Context): Promise<void>;
  /** Sets conditions and the address from the children that exist. */
  observe(object: WorkloadObject, live: Children): void;
}

/** What `defineFormFactor` takes. `Objects` maps each key to the type of that child. */
export interface FormFactorDefinition<Objects extends Record<string, KubeObject>> {
  readonly name: string;
  /** In the order to apply them. */
  readonly kinds: { readonly [Key in keyof Objects]: ChildKind<Objects[Key]> };
  /** The conditions that `observe` sets, and that `Ready` sums up. */
  readonly conditions: readonly string[];
  /** Give each child the metadata of `object.childMetadata()`. */
  render(object: WorkloadObject): NoInfer<{ [Key in keyof Objects]?: Manifest<Objects[Key]> }>;
  observe(object: WorkloadObject, live: NoInfer<Partial<Objects>>): void;
}

/** Declares these kinds as children. Only objects labelled as workloads are cached. */
export function owning(
  controller: Builder,
  kinds: readonly ChildKind[],
  namespace: readonly string[],
): Builder {
  const labelSelector = { matchLabels: WORKLOAD_LABEL };
  return kinds.reduce(
    (builder, { resource, source }) =>
      builder.owns(resource, { ...source, namespace, labelSelector }),
    controller,
  );
}

async function applyChild(
  object: WorkloadObject,
  kind: ChildKind,
  child: Unstructured,
  { apply, cache, follow }: Context,
) {
  const { resource } = kind;
  const { name, namespace } = child.metadata;
  const { manifest, ...merge } = mergeInputs(kind, child, cache.get(resource, name));
  try {
    await apply(resource, manifest, { ...merge, adopt: (live) => isAdoptable(live, object) });
  } catch (error) {
    if (error instanceof ChildConflictError) {
      // Wakes the instance as soon as the object in the way is deleted or handed over.
      const source = { namespace, fieldSelector: nameSelector(name), metadataOnly: true };
      (await follow(resource, source)).get(name);
    }
    throw error;
  }
}

/** A form factor from its pure parts. Watching, ownership, adoption and pruning come with it. */
export function defineFormFactor<Objects extends Record<string, KubeObject>>(
  definition: FormFactorDefinition<Objects>,
): FormFactorReconciler {
  const kinds: Readonly<Record<string, ChildKind>> = definition.kinds;
  return {
    name: definition.name,
    kinds,
    getStatusConditions: () => ({ happy: "Ready", all: definition.conditions }),
    setupController: (controller, namespaces) =>
      owning(controller, Object.values(kinds), namespaces),

    render(object) {
      const manifests = definition.render(object) as Partial<Children>;
      // An instance that was read from a file has no uid to refer to.
      const owner = object.metadata.uid && {
        ownerReferences: [controllerReferenceTo(object.asKubeObject())],
      };
      const children: Record<string, Unstructured> = {};
      for (const [key, { resource }] of Object.entries(kinds)) {
        const manifest = manifests[key];
        if (!manifest) continue;
        const type = { apiVersion: resource.apiVersion, kind: resource.kind };
        children[key] = { ...type, ...manifest, metadata: { ...manifest.metadata, ...owner } };
      }
      return children;
    },

    async reconcile(object, desired, context) {
      for (const [key, kind] of Object.entries(kinds)) {
        const child = desired[key];
        if (child) await applyChild(object, kind, child, context);
      }
      for (const { resource } of Object.values(kinds)) await context.prune(resource);
    },

    observe: (object, live) => definition.observe(object, live as Partial<Objects>),
  };
}
