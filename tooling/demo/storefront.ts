// What the demo's checks read from the clusters.
import assert from "node:assert/strict";
import type { ControlPlane } from "@keelson/testing";
import { Deployment } from "@keelson/types/builtin";

export const STOREFRONT = { name: "webapp-storefront", namespace: "shop" };

const containerOf = ({ spec }: Deployment) => spec?.template.spec?.containers[0];

export const imageOf = (deployment: Deployment) => containerOf(deployment)?.image;

export const greetingOf = (deployment: Deployment) =>
  containerOf(deployment)?.env?.find(({ name }) => name === "GREETING")?.value;

export function isAvailable({ metadata, spec, status }: Deployment): boolean {
  const counts = [status?.replicas, status?.updatedReplicas, status?.availableReplicas];
  return (
    status?.observedGeneration === metadata.generation &&
    counts.every((count) => count === spec?.replicas)
  );
}

export const storefrontOn = ({ client }: ControlPlane) => client.get(Deployment, STOREFRONT);

export const untilStorefront = (plane: ControlPlane, holds: (deployment: Deployment) => unknown) =>
  plane.waitFor(Deployment, STOREFRONT, holds);

/** Watches an edit reach each member, and rejects unless those before it were available with it. */
export async function watchInTurn(
  members: readonly ControlPlane[],
  hasEdit: (deployment: Deployment) => boolean,
): Promise<void> {
  const options = { namespace: STOREFRONT.namespace, signal: AbortSignal.timeout(150_000) };
  const observe = async ({ client }: ControlPlane, position: number) => {
    for await (const { type, object } of client.watch(Deployment, options)) {
      if (type === "BOOKMARK" || !hasEdit(object)) continue;
      const earlier = await Promise.all(members.slice(0, position).map(storefrontOn));
      return assert(earlier.every((live) => hasEdit(live) && isAvailable(live)));
    }
    throw new Error("the watch ended before the edit arrived");
  };
  await Promise.all(members.map(observe));
}
