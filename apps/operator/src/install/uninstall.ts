import type { Client } from "@keelson/client";
import { mapConcurrently } from "@keelson/runtime";
import { CustomResourceDefinition, qualifiedName } from "@keelson/types";
import { Deployment, Pod } from "@keelson/types/builtin";
import { AppliedWork, MemberCluster } from "@keelson/types/fleet";
import { connectTo, type ClusterFlags } from "../cluster-flags.ts";
import { CONTROLLER_GROUPS } from "../feature.ts";
import { nameOf } from "../features/apply/report.ts";
import { DEFAULT_NAMESPACE, loadParts } from "../operator-parts.ts";
import { finalizedKinds, listIfServed, removeFinalizers } from "./finalizers.ts";
import { findInstalled, OURS, type Item } from "./identity.ts";

export interface UninstallFlags extends ClusterFlags {
  readonly deleteCrds?: boolean;
  readonly timeout: number;
}

/** An agent that sees its Work go deletes what it placed. Leaving first tells it not to. */
async function requireNoMembers(client: Client): Promise<void> {
  const members = (await listIfServed(client, MemberCluster)).map(({ metadata }) => metadata.name);
  if (members.length === 0) return;
  throw new Error(
    `--delete-crds could delete what is placed on ${members.join(", ")}: run keelson leave for each first`,
  );
}

/** An operator that still ran would put its finalizers back. */
async function untilPodsEnd(client: Client, timeoutSeconds: number): Promise<void> {
  const fieldSelector = "status.phase!=Failed,status.phase!=Succeeded";
  const running = { ...OURS, fieldSelector, metadataOnly: true };
  const { items, resourceVersion } = await client.list(Pod, running);
  let count = items.length;
  if (count === 0) return;
  for await (const { type } of client.watch(Pod, { ...running, resourceVersion, timeoutSeconds })) {
    if (type === "ADDED") count++;
    if (type === "DELETED" && --count === 0) return;
  }
  throw new Error(`the operator's Pods still run after ${timeoutSeconds} s; uninstall again later`);
}

async function remove(client: Client, items: readonly Item[]): Promise<void> {
  for (const { resource, object } of items) {
    if (await client.delete(resource, object.metadata)) console.log(`${nameOf(object)} deleted`);
  }
}

/** On a member of another fleet, AppliedWorks own what was placed, and would take it with them. */
async function removeCrds(client: Client, crds: readonly CustomResourceDefinition[]) {
  const isMember = (await listIfServed(client, AppliedWork)).length > 0;
  const kept = isMember ? qualifiedName(AppliedWork) : undefined;
  if (kept) console.log(`${kept} stays: its objects own what a fleet placed on this cluster`);
  const doomed = crds.filter(({ metadata }) => metadata.name !== kept);
  await remove(
    client,
    doomed.map((object) => ({ resource: CustomResourceDefinition, object })),
  );
}

export async function uninstall(flags: UninstallFlags): Promise<void> {
  await using client = await connectTo(flags);
  if (flags.deleteCrds) await requireNoMembers(client);
  const installed = await findInstalled(client);
  const deployments = installed.filter(({ resource }) => resource === Deployment);
  const elsewhere = deployments.find(({ object }) => object.metadata.namespace !== flags.namespace);
  if (flags.namespace && elsewhere)
    throw new Error(`Keelson is in ${elsewhere.object.metadata.namespace}, not ${flags.namespace}`);
  await remove(client, deployments);
  await untilPodsEnd(client, flags.timeout);
  await remove(client, installed);

  const parts = await loadParts(CONTROLLER_GROUPS);
  const crds = parts.flatMap((part) => part.crds());
  const finalizers = parts
    .flatMap((part) => part.controllers({ namespace: DEFAULT_NAMESPACE }))
    .flatMap((controller) => controller.finalizers.map(({ name }) => name));
  await mapConcurrently(await finalizedKinds(client, crds), async (kind) => {
    const count = await removeFinalizers(client, kind, new Set(finalizers));
    if (count > 0) console.log(`${qualifiedName(kind)}: finalizers removed from ${count}`);
  });

  if (flags.deleteCrds) await removeCrds(client, crds);
  console.log("Keelson is uninstalled. Workloads keep running, and its Namespace and Secrets stay");
}
