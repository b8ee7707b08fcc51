import { CustomResourceDefinition } from "@keelson/types";
import { Event, Lease, Namespace, type PolicyRule } from "@keelson/types/builtin";
import type { ControllerDefinition, Permission } from "./controller/definition.ts";

/** The rules for a ClusterRole, and for a Role in each namespace that needs one. */
export interface Rbac {
  readonly cluster: PolicyRule[];
  readonly namespaces: Record<string, PolicyRule[]>;
}

const READ = ["get", "list", "watch"];

function* permissionsOf(controller: ControllerDefinition): Generator<Permission> {
  const { sources, finalizers, isGoverned, permissions } = controller;
  yield* permissions;
  yield { resource: Event, verbs: ["create", "patch"] };
  if (isGoverned && sources[0].resource.namespaced) yield { resource: Namespace, verbs: READ };
  for (const { role, resource, options } of sources) {
    if (resource.group.includes("."))
      yield { resource: CustomResourceDefinition, verbs: ["watch"] };
    const named = resource.namespaced ? [options.namespace ?? []].flat() : [];
    for (const namespace of named.length > 0 ? named : [undefined]) {
      const grant = (verbs: string[], subresource?: string) => ({
        resource,
        namespace,
        verbs,
        subresource,
      });
      yield grant(role === "owns" ? [...READ, "create", "patch", "delete"] : READ);
      if (role !== "for") continue;
      yield grant(["update"], "status");
      if (finalizers.length > 0)
        yield grant([options.transform || options.metadataOnly ? "patch" : "update"]);
      // Clusters that enforce owner references ask for this before `blockOwnerDeletion`.
      if (sources.some((source) => source.role === "owns")) yield grant(["update"], "finalizers");
    }
  }
}

/** One rule for each group and set of verbs. */
function toRules(permissions: readonly Permission[]): PolicyRule[] {
  const nameOf = ({ resource, subresource }: Permission) =>
    subresource ? `${resource.plural}/${subresource}` : resource.plural;
  const byResource = Map.groupBy(permissions, (item) => `${item.resource.group} ${nameOf(item)}`);
  const grants = [...byResource.keys()].sort().map((key) => {
    const [group = "", name = ""] = key.split(" ");
    const verbs = [...new Set(byResource.get(key)?.flatMap((item) => item.verbs))].sort();
    return { group, name, verbs };
  });
  return Array.from(
    Map.groupBy(grants, ({ group, verbs }) => `${group} ${verbs.join()}`).values(),
    (alike) => ({
      apiGroups: [alike[0]?.group ?? ""],
      resources: alike.map(({ name }) => name),
      verbs: alike[0]?.verbs ?? [],
    }),
  );
}

/** The rights that these controllers need. Name the election's namespace to include its Leases. */
export function rbacFor(
  controllers: readonly ControllerDefinition[],
  { leaseNamespace }: { leaseNamespace?: string } = {},
): Rbac {
  const permissions = controllers.flatMap((controller) => [...permissionsOf(controller)]);
  if (leaseNamespace) {
    const verbs = ["get", "list", "create", "update", "delete"];
    permissions.push({ resource: Lease, namespace: leaseNamespace, verbs });
  }
  const byNamespace = Map.groupBy(permissions, ({ namespace = "" }) => namespace);
  const cluster = toRules(byNamespace.get("") ?? []);
  byNamespace.delete("");
  return {
    cluster,
    namespaces: Object.fromEntries(
      Array.from(byNamespace, ([name, list]) => [name, toRules(list)]),
    ),
  };
}
