import { createApplier } from "@keelson/apply";
import { toYaml } from "@keelson/apply/manifests";
import type { Client } from "@keelson/client";
import { mapConcurrently } from "@keelson/runtime";
import { CustomResourceDefinition, describeObject, messageOf } from "@keelson/types";
import { Deployment } from "@keelson/types/builtin";
import { connectTo, type ClusterFlags } from "../cluster-flags.ts";
import { nameOf } from "../features/apply/report.ts";
import { DEFAULT_NAMESPACE } from "../operator-parts.ts";
import { findInstalled, type Item } from "./identity.ts";
import { installation } from "./installation.ts";

export type InstallFlags = ClusterFlags & {
  readonly image: string;
  readonly replicas: number;
  readonly controllers: readonly string[];
  readonly dryRun?: boolean;
  readonly output?: "name" | "json" | "yaml";
};

function format(items: readonly Item[], output: InstallFlags["output"]): string {
  const objects = items.map(({ object }) => object);
  if (output === "yaml") return toYaml(objects);
  if (output !== "json") return objects.map((object) => `${nameOf(object)}\n`).join("");
  return `${JSON.stringify({ apiVersion: "v1", kind: "List", items: objects }, undefined, 2)}\n`;
}

/** Two installations would elect two leaders, and take the ClusterRoleBindings from each other. */
function refuseSecondInstallation(installed: readonly Item[], namespace: string): void {
  const { metadata } = installed.find(({ resource }) => resource === Deployment)?.object ?? {};
  if (metadata?.labels?.["app.kubernetes.io/managed-by"] === "Helm")
    throw new Error(`Helm manages the Keelson in ${metadata.namespace}: use helm upgrade`);
  if (metadata && metadata.namespace !== namespace)
    throw new Error(`Keelson is installed in ${metadata.namespace}: upgrade it with -n`);
}

async function converge(
  client: Client,
  items: readonly Item[],
  { namespace, report }: { namespace: string; report: (line: string) => void },
): Promise<void> {
  const installed = await findInstalled(client);
  refuseSecondInstallation(installed, namespace);
  const applier = createApplier(client);
  // On the server, because the larger CRDs would not fit in a last-applied annotation.
  const options = { serverSide: true, force: true, fieldManager: "keelson-install" };
  const apply = async ({ resource, object }: Item) => {
    const { outcome } = await applier.apply(resource, object, options).catch((cause: unknown) => {
      throw new Error(`${describeObject(object)}: ${messageOf(cause)}`, { cause });
    });
    report(`${nameOf(object)} ${outcome}`);
  };
  // CRDs are most of the work, and the only objects whose order does not matter.
  const isCrd = ({ resource }: Item) => resource === CustomResourceDefinition;
  await mapConcurrently(items.filter(isCrd), apply, { stopOnError: true });
  for (const item of items) if (!isCrd(item)) await apply(item);
  const wanted = new Set(items.map(({ object }) => describeObject(object)));
  for (const { resource, object } of installed) {
    if (wanted.has(describeObject(object))) continue;
    await client.delete(resource, object.metadata);
    report(`${nameOf(object)} deleted`);
  }
}

export async function install(flags: InstallFlags, runArguments: string[]): Promise<void> {
  const { namespace = DEFAULT_NAMESPACE, dryRun, output } = flags;
  const items = await installation({ ...flags, namespace, runArguments });
  if (!dryRun) {
    await using client = await connectTo(flags);
    await converge(client, items, { namespace, report: output ? console.error : console.log });
  }
  if (dryRun || output) process.stdout.write(format(items, output));
}
