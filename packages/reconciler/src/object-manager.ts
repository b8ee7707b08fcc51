import type { KubeObject } from "@keelson/types";
import { WorkloadObject } from "./object.ts";
import type { CRDRegistration } from "./registration/resource.ts";
import type { ObjectRenderer } from "./render/renderer.ts";
import type { StatusManagerFactory } from "./status/status-manager.ts";

/** Wraps the instances of one registration for a reconcile. */
export interface ObjectManager {
  newObject(instance: KubeObject): WorkloadObject;
  getRenderer(): ObjectRenderer;
}

export function createObjectManager(
  registration: CRDRegistration,
  renderer: ObjectRenderer,
  statuses: StatusManagerFactory,
): ObjectManager {
  return {
    newObject: (instance) =>
      new WorkloadObject(instance, registration, statuses.forObject(instance)),
    getRenderer: () => renderer,
  };
}
