import { createApplier } from "@keelson/apply";
import type { SourcedManifest } from "@keelson/apply/manifests";
import type { Client } from "@keelson/client";
import { createPolicyResolver, defaultPolicyFrom } from "@keelson/reconcile-policy";
import { mapConcurrently } from "@keelson/runtime";
import { CustomResourceDefinition, keyOf, type KubeObject } from "@keelson/types";
import { withDefaults } from "../installation.ts";
import { childKindsOf } from "../registration/assemble.ts";
import { CRDRegistration } from "../registration/resource.ts";
import { asStoredBy } from "./admit.ts";
import { ClusterView } from "./cluster-view.ts";
import { diffInstance, type WorkloadDiff } from "./diff-instance.ts";
import { Files } from "./files.ts";
import { lookupsIn, prepare, type Findings, type PreviewOptions } from "./render.ts";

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
  const policies = createPolicyResolver({ defaultPolicy: defaultPolicyFrom(process.env) });
  const cluster = {
    view,
    policies,
    applier: createApplier(client),
    kinds: childKindsOf(installation),
  };
  const registrations = overlay(await view.list(CRDRegistration), files.registrations);
  const context = { registrations, installation, files, lookups: lookupsIn(files, view) };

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
      const instances = overlay(stored, files.instancesOf(served.crd, resource));
      // Each child that is yet to be made costs a request.
      const outcomes = await mapConcurrently(instances, (instance) =>
        diffInstance(cluster, served, instance).then(
          (workload) => ({ workload }),
          (error: unknown) => ({ instance, error }),
        ),
      );
      for (const outcome of outcomes) {
        if ("workload" in outcome) workloads.push(outcome.workload);
        else files.fail(outcome.instance, outcome.error);
      }
    } catch (error) {
      files.fail(registration, error);
    }
  }
  return { workloads, errors: files.errors, notes: files.notes };
}
