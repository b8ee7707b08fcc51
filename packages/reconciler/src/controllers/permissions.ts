import type { ControllerBuilder } from "@keelson/runtime";
import { CustomResourceDefinition, type KubeObject, type StringMap } from "@keelson/types";
import { ConfigMap, Namespace, Service } from "@keelson/types/builtin";
import type { ChildKind } from "../form-factors/children.ts";
import type { Installation } from "../installation.ts";

/**
 * The aggregated ClusterRoles to bind the operator to, each with the labels that it selects.
 * Through them users grant access to their own kinds, and to the kinds that instances refer to.
 */
export const AGGREGATED_ROLES: Readonly<Record<string, StringMap>> = {
  "keelson-crd-registrations": { "scoby.triggermesh.io/crdregistration": "true" },
  "keelson-addressable-resolver": { "duck.knative.dev/addressable": "true" },
};

const READ = ["get", "list", "watch"];

/** Declares the rights of the instance controllers, which do not exist yet when RBAC is derived. */
export function withInstanceRights<T extends KubeObject>(
  builder: ControllerBuilder<T>,
  kinds: readonly ChildKind[],
  { namespaces, controllerNamespace }: Installation,
): ControllerBuilder<T> {
  let declared = builder
    .may(CustomResourceDefinition, READ)
    .may(Namespace, READ)
    .may(Service, READ)
    .may(ConfigMap, READ, { namespace: controllerNamespace });
  for (const namespace of namespaces.length > 0 ? namespaces : [undefined]) {
    for (const { resource } of kinds) {
      declared = declared.may(resource, [...READ, "create", "patch", "delete"], { namespace });
    }
  }
  return declared;
}
