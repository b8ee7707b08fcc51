import type { SourcedManifest } from "@keelson/apply/manifests";
import type { CustomResourceDefinition, KubeObject, Unstructured } from "@keelson/types";
import { ConfigMap } from "@keelson/types/builtin";
import { RegistrationError } from "../errors.ts";
import { withDefaults, type Installation, type WorkloadOptions } from "../installation.ts";
import { assemble } from "../registration/assemble.ts";
import { assertHolds } from "../registration/claim.ts";
import type { CRDRegistration } from "../registration/resource.ts";
import { targetOf } from "../registration/target.ts";
import type { Lookups } from "../render/address.ts";
import { Files } from "./files.ts";

/** What the previews take. */
export interface PreviewOptions extends WorkloadOptions {
  /** The namespace of objects that name none. */
  readonly namespace?: string;
}

/** What a preview has to say beside its result. Each line names a file or an object. */
export interface Findings {
  /** What the operator or the server would refuse. The result lacks these objects. */
  readonly errors: readonly string[];
  readonly notes: readonly string[];
}

/** Readies a registration as its controller would, and throws what that would report. */
export function prepare(
  registration: CRDRegistration,
  crd: CustomResourceDefinition | undefined,
  context: {
    registrations: readonly CRDRegistration[];
    installation: Installation;
    files: Files;
    lookups: Lookups;
  },
) {
  const { registrations, installation, files, lookups } = context;
  if (!crd) throw new RegistrationError(`spec.crd: the CRD ${registration.spec.crd} was not found`);
  assertHolds(registration, registrations);
  const { objects, formFactor, hook } = assemble(registration, installation);
  const hasPreHook =
    hook?.isPreReconciler() ??
    registration.spec.hook?.capabilities?.includes("pre-reconcile") ??
    false;
  if (hasPreHook) {
    files.notes.push(
      `${files.describe(registration)}: its hook is not called, and may change the children`,
    );
  }
  return {
    crd,
    resource: targetOf(crd).resource,
    formFactor,
    hasPreHook,
    async render(instance: KubeObject) {
      const object = objects.newObject(instance);
      await objects.getRenderer().render(object, lookups);
      for (const warning of object.warnings) {
        files.notes.push(`${files.describe(instance)}: ${warning}`);
      }
      return { object, children: formFactor.render(object) };
    },
  };
}

/** Looks in the files, and then wherever `otherwise` does. */
export function lookupsIn(files: Files, otherwise?: Lookups): Lookups {
  const { apiVersion, kind } = ConfigMap;
  return {
    addressable: async (referent) => files.find(referent) ?? otherwise?.addressable(referent),
    configMap: async (ref) =>
      files.find({ apiVersion, kind, ...ref }, ref.namespace) ?? otherwise?.configMap(ref),
  };
}

/**
 * The children that CRDs, registrations and instances give, with no cluster. Objects that the
 * instances refer to must be among the manifests.
 */
export async function renderWorkloads(
  manifests: readonly SourcedManifest[],
  options: PreviewOptions = {},
): Promise<Findings & { readonly children: Unstructured[] }> {
  const files = new Files(manifests, options.namespace ?? "default");
  const { registrations, errors, notes } = files;
  const context = {
    registrations,
    files,
    installation: withDefaults(options),
    lookups: lookupsIn(files),
  };
  if (registrations.length + errors.length === 0) errors.push("the files hold no CRDRegistration");

  const children: Unstructured[] = [];
  for (const registration of registrations) {
    try {
      const served = prepare(registration, files.crds.get(registration.spec.crd), context);
      if (!files.has(served.resource)) {
        notes.push(`${files.describe(registration)}: the files hold no ${served.resource.kind}`);
      }
      for (const instance of files.instancesOf(served.crd, served.resource)) {
        await served.render(instance).then(
          (rendered) => children.push(...Object.values(rendered.children)),
          (error: unknown) => files.fail(instance, error),
        );
      }
    } catch (error) {
      files.fail(registration, error);
    }
  }
  return { children, errors, notes };
}
