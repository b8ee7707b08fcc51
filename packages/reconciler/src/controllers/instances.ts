import { isNotFound, type Client } from "@keelson/client";
import { controller, mapConcurrently, type Controller } from "@keelson/runtime";
import type { Resource } from "@keelson/types";
import { FIELD_MANAGER, type ChildKind } from "../form-factors/children.ts";
import { owning } from "../form-factors/form-factor.ts";
import type { Assembly } from "../registration/assemble.ts";
import type { Target } from "../registration/target.ts";
import { storableStatus } from "../status/storable.ts";
import { createBaseReconciler } from "./base.ts";

/** Scoby's finalizer, on registrations and on instances whose hook finalizes. */
export const FINALIZER = "scoby.triggermesh.io/finalizer";

/** The controller of one registration's instances. */
export function instanceController(options: {
  name: string;
  target: Target;
  assembly: Assembly;
  formerKinds: readonly ChildKind[];
  namespaces: readonly string[];
}): Controller {
  const { name, target, assembly, formerKinds, namespaces } = options;
  const { formFactor, hook } = assembly;
  const base = createBaseReconciler(
    assembly,
    formerKinds.map(({ resource }) => resource),
  );
  const instances = controller(`workloads/${name}`, {
    replicas: "sharded",
    concurrency: 32,
    fieldManager: FIELD_MANAGER,
    pruneStatus: storableStatus(target.statusSchema),
  }).for(target.resource, { namespace: namespaces });
  return owning(formFactor.setupController(instances, namespaces), formerKinds, namespaces)
    .governed()
    .finalize(FINALIZER, base.finalize, { when: () => hook?.isFinalizer() ?? false })
    .reconcile(base.reconcile);
}

function ignoreNotFound(error: unknown): void {
  if (!isNotFound(error)) throw error;
}

/** Takes the finalizer off every instance, for when no controller will serve them any more. */
export async function releaseInstances(
  client: Client,
  resource: Resource,
  namespaces: readonly string[],
): Promise<void> {
  for (const namespace of namespaces.length > 0 ? namespaces : [undefined]) {
    const list = await client.list(resource, { namespace }).catch(ignoreNotFound);
    const held = list?.items.filter(({ metadata }) => metadata.finalizers?.includes(FINALIZER));
    // One that someone is editing, and that the retry must see to, holds up no other.
    await mapConcurrently(held ?? [], ({ metadata, ...instance }) => {
      const finalizers = metadata.finalizers?.filter((name) => name !== FINALIZER);
      const released = { ...instance, metadata: { ...metadata, finalizers } };
      return client.replace(resource, released).catch(ignoreNotFound);
    });
  }
}
