import { canonicalJson, jsonEqual, keyOf } from "@keelson/types";
import type { Binding } from "@keelson/types/fleet";
import { overrideInputsFor } from "./overrides/inputs.ts";
import type { ClusterFacts } from "./overrides/variables.ts";
import { namesOf, type Release, type SnapshotNames } from "./release.ts";

const OVERRIDE_INPUTS = "keelson.dev/override-inputs";

/** What one cluster runs of a release. */
export interface Revision extends SnapshotNames {
  /**
   * Which rules match the cluster and the label values that they use, if any override applies. A
   * binding pins it, so that relabelling a cluster is paced like any other change.
   */
  readonly overrideInputs?: string;
}

/** What a cluster should run of a release. */
export function desiredRevision(release: Release, cluster: ClusterFacts): Revision {
  if (release.overrides.length === 0) return namesOf(release);
  const inputs = overrideInputsFor(release.overrides, cluster.labels);
  const overrides = release.overrides.filter(({ metadata }) => keyOf(metadata) in inputs.rules);
  const names = namesOf({ ...release, overrides });
  return overrides.length > 0 ? { ...names, overrideInputs: canonicalJson(inputs) } : names;
}

/** What a binding runs. The snapshot's name is empty if it was never bound. */
export function revisionOf({ spec, metadata }: Binding): Revision {
  return {
    resourceSnapshotName: spec.resourceSnapshotName ?? "",
    clusterResourceOverrideSnapshots: spec.clusterResourceOverrideSnapshots ?? [],
    resourceOverrideSnapshots: spec.resourceOverrideSnapshots ?? [],
    overrideInputs: metadata.annotations?.[OVERRIDE_INPUTS],
  };
}

function hasSameSnapshots(a: SnapshotNames, b: SnapshotNames): boolean {
  return (
    a.resourceSnapshotName === b.resourceSnapshotName &&
    jsonEqual(a.clusterResourceOverrideSnapshots, b.clusterResourceOverrideSnapshots) &&
    jsonEqual(a.resourceOverrideSnapshots, b.resourceOverrideSnapshots)
  );
}

/** Whether a binding already names this revision. */
export function isCurrent(binding: Binding, desired: Revision): boolean {
  const actual = revisionOf(binding);
  return hasSameSnapshots(actual, desired) && actual.overrideInputs === desired.overrideInputs;
}

// An annotation does not move the generation, and the old conditions would vouch for the new values.
function relabelled({ spec: { clusterDecision }, metadata }: Binding) {
  const reason = (clusterDecision.reason ?? "").replace(/ \(relabelled .*\)$/, "");
  return {
    ...clusterDecision,
    reason: `${reason} (relabelled after generation ${metadata.generation})`,
  };
}

/** The binding, Bound to a revision, ready to be written. Any change moves its generation. */
export function withRevision(binding: Binding, revision: Revision): Binding {
  const { overrideInputs, resourceSnapshotName } = revision;
  const { metadata, spec } = binding;
  const { [OVERRIDE_INPUTS]: pinned, ...others } = metadata.annotations ?? {};
  const annotations = overrideInputs ? { ...others, [OVERRIDE_INPUTS]: overrideInputs } : others;
  const onlyLabels = pinned !== overrideInputs && hasSameSnapshots(revisionOf(binding), revision);
  const unlessEmpty = <T>(list: readonly T[]) => (list.length > 0 ? list : undefined);
  return {
    ...binding,
    metadata: { ...metadata, annotations },
    spec: {
      ...spec,
      state: "Bound",
      clusterDecision: onlyLabels ? relabelled(binding) : spec.clusterDecision,
      resourceSnapshotName,
      clusterResourceOverrideSnapshots: unlessEmpty(revision.clusterResourceOverrideSnapshots),
      resourceOverrideSnapshots: unlessEmpty(revision.resourceOverrideSnapshots),
    },
  };
}
