import { rbacFor } from "@keelson/runtime";
import { CustomResourceDefinition } from "@keelson/types";
import { Namespace, ServiceAccount } from "@keelson/types/builtin";
import type { RunSettings } from "../feature.ts";
import { loadParts } from "../operator-parts.ts";
import { grant, grantAggregated } from "./access.ts";
import { GROUP_LABEL, item, LABELS, NAME, type Item } from "./identity.ts";
import { workload, type WorkloadSettings } from "./workload.ts";

type Settings = RunSettings & WorkloadSettings & { readonly controllers: readonly string[] };

async function itemsOfGroup(group: string, settings: Settings): Promise<Item[]> {
  const parts = await loadParts([group]);
  const rights = rbacFor(parts.flatMap((part) => part.controllers(settings)));
  const grantee = { namespace: settings.namespace, labels: { ...LABELS, [GROUP_LABEL]: group } };
  return [
    ...parts
      .flatMap((part) => part.crds())
      .map((crd) =>
        item(CustomResourceDefinition, crd, { ...crd.metadata.labels, [GROUP_LABEL]: group }),
      ),
    ...grant(`${NAME}-${group}`, rights, grantee),
    ...(group === "workloads" ? grantAggregated(grantee) : []),
  ];
}

/** All that `keelson install` applies, in order. The Helm chart is made from the same list. */
export async function installation(settings: Settings): Promise<Item[]> {
  const { namespace, controllers } = settings;
  const groups = await Promise.all(controllers.map((group) => itemsOfGroup(group, settings)));
  const election = rbacFor([], { leaseNamespace: namespace });
  return [
    item(Namespace, { metadata: { name: namespace } }, {}),
    item(ServiceAccount, { metadata: { name: NAME, namespace } }),
    ...grant(`${NAME}-election`, election, { namespace, labels: LABELS }),
    ...groups.flat(),
    ...workload(settings),
  ];
}
