import { renderBundles, revisionOf, type ReleaseLoader } from "@keelson/revisions";
import type { GoneContext } from "@keelson/runtime";
import { parseApiVersion, type KubeObject, type ObjectRef } from "@keelson/types";
import type { Binding, MemberCluster, Work } from "@keelson/types/fleet";
import { worksFor } from "./works.ts";

/** A snapshot that a binding names is not there. */
export class MissingSnapshotError extends Error {
  override name = "MissingSnapshotError";
}

async function hubScopeTest({ client }: GoneContext) {
  const { resources } = await client.discover();
  return ({ apiVersion, kind }: KubeObject) =>
    resources.some(
      (known) =>
        known.kind === kind &&
        !known.namespaced &&
        known.group === parseApiVersion(apiVersion).group,
    );
}

/** All of a binding's Works, or an error: a part of them would have the member prune the rest. */
export async function generateWorks(
  {
    binding,
    placement,
    cluster,
  }: { binding: Binding; placement: ObjectRef; cluster: MemberCluster },
  load: ReleaseLoader,
  context: GoneContext,
): Promise<Work[]> {
  const revision = revisionOf(binding);
  const release = await load(context, placement, revision);
  if (!release) {
    throw new MissingSnapshotError(
      `a part of ${revision.resourceSnapshotName}, or an override snapshot, is missing`,
    );
  }
  const { overrideInputs } = revision;
  const isClusterScoped = await hubScopeTest(context);
  const bundles = renderBundles(release, cluster.metadata, { overrideInputs, isClusterScoped });
  return worksFor(binding, release, bundles);
}
