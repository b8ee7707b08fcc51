import { describeObject, type KubeObject, type ObjectRef, type Unstructured } from "@keelson/types";
import type { Binding } from "@keelson/types/fleet";
import { isEnvelope, unpack, type ScopeTest } from "./envelopes.ts";
import { EnvelopeError } from "./errors.ts";
import { firstRepeated } from "./identity.ts";
import { overriderFor } from "./overrides/apply.ts";
import { overrideInputsFor, type OverrideInputs } from "./overrides/inputs.ts";
import type { ClusterFacts } from "./overrides/variables.ts";
import type { Release } from "./release.ts";
import { revisionOf } from "./revision.ts";

/** The manifests of one Work. */
export interface Bundle {
  /** The position of the snapshot part that they come from. The master is 0. */
  readonly part: number;
  /** The envelope that held them, if one did. */
  readonly envelope?: KubeObject;
  readonly manifests: readonly Unstructured[];
}

/** Options of `renderBundles`. */
export interface RenderOptions {
  /** A revision's `overrideInputs`, to use in place of the cluster's present labels. */
  readonly overrideInputs?: string;
  /** Lets a namespaced envelope be refused for holding a cluster-scoped kind. */
  readonly isClusterScoped?: ScopeTest;
}

// Selection never gives such an object, but a namespace's owner may be able to write snapshots.
function assertConfined(bundles: readonly Bundle[], { namespace }: ObjectRef): void {
  if (!namespace) return;
  const stray = bundles
    .flatMap(({ manifests }) => manifests)
    .find(({ metadata }) => metadata.namespace !== namespace);
  if (stray) throw new Error(`${describeObject(stray)} is outside the namespace ${namespace}`);
}

/**
 * What one cluster gets of a release whose snapshots are whole, not outlines: a bundle for each
 * part and each envelope. Throws an `OverrideError` or an `EnvelopeError`.
 */
export function renderBundles(
  { placement, snapshots, overrides }: Release,
  cluster: ClusterFacts,
  { overrideInputs, isClusterScoped }: RenderOptions = {},
): Bundle[] {
  const bundles = snapshots.flatMap(({ spec: { selectedResources } }, part): Bundle[] => [
    { part, manifests: selectedResources.filter((object) => !isEnvelope(object)) },
    ...selectedResources
      .filter(isEnvelope)
      .map((envelope) => ({ part, envelope, manifests: unpack(envelope, isClusterScoped) })),
  ]);
  assertConfined(bundles, placement);
  const inputs = overrideInputs
    ? (JSON.parse(overrideInputs) as OverrideInputs)
    : overrideInputsFor(overrides, cluster.labels);
  const override = overriderFor(overrides, cluster.name, inputs);
  const rendered = bundles.map((bundle) => ({
    ...bundle,
    manifests: bundle.manifests.flatMap((object) => override(object) ?? []),
  }));
  const repeated =
    rendered.some(({ envelope }) => envelope) &&
    firstRepeated(rendered.flatMap(({ manifests }) => manifests));
  if (repeated) {
    throw new EnvelopeError(
      `${describeObject(repeated)} is in an envelope and placed a second time`,
    );
  }
  return rendered;
}

/** The objects that a cluster would get of a release, or that a binding got. */
export function renderManifests(release: Release, target: ClusterFacts | Binding): Unstructured[] {
  const bundles =
    "spec" in target
      ? renderBundles(release, { name: target.spec.targetCluster }, revisionOf(target))
      : renderBundles(release, target);
  return bundles.flatMap(({ manifests }) => manifests);
}
