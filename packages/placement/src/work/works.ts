import { revisionOf, type Bundle } from "@keelson/revisions";
import { hashOf, defineIndex, type Cache } from "@keelson/runtime";
import { keyOf, type KubeObject, type ObjectRef } from "@keelson/types";
import {
  FleetAnnotation,
  FleetLabel,
  WORK_ANNOTATIONS,
  Work,
  memberNamespace,
  workProgress,
  type Binding,
  type ManifestCondition,
} from "@keelson/types/fleet";

const isNoteworthy = ({ conditions, driftDetails, diffDetails }: ManifestCondition) =>
  driftDetails || diffDetails || conditions?.some(({ status }) => status !== "True");

/** The source to watch Work with: without its manifests, or the reports of those that are well. */
export const workOutlines = {
  transform: ({ status, ...work }: Work): Work => ({
    ...work,
    spec: {},
    status: { ...status, manifestConditions: status?.manifestConditions?.filter(isNoteworthy) },
  }),
};

/** The binding that a Work was generated from. */
export function bindingOf({ metadata: { labels } }: KubeObject): ObjectRef | undefined {
  const name = labels?.[FleetLabel.binding];
  return name ? { name, namespace: labels?.[FleetLabel.placementNamespace] } : undefined;
}

const worksByBinding = defineIndex(Work, (work) => {
  const binding = bindingOf(work);
  return binding ? [keyOf(binding)] : [];
});

/** A binding's Works. One in another member's namespace is not among them, whatever it claims. */
export function worksOf(cache: Cache, { metadata, spec }: Binding): Work[] {
  const namespace = memberNamespace(spec.targetCluster);
  return cache
    .lookup(worksByBinding, keyOf(metadata))
    .filter((work) => work.metadata.namespace === namespace);
}

/** Stands for all that a binding's Works are rendered from, since snapshots never change. */
export function digestOf(binding: Binding): string {
  const inputs = [binding.metadata.uid, revisionOf(binding), binding.spec.applyStrategy];
  return hashOf(inputs).slice(0, 16);
}

/** How many Works belong together with this one, and the digest that they were rendered from. */
export function setOf({ metadata }: Work): { size: number; digest: string | undefined } {
  const [size, digest] = metadata.annotations?.[WORK_ANNOTATIONS.set]?.split("/") ?? [];
  return { size: Number(size), digest };
}

function workName(
  { name, namespace }: ObjectRef,
  { part, envelope }: Pick<Bundle, "part" | "envelope">,
): string {
  const base = `${namespace ? `${namespace}.` : ""}${name}-${part === 0 ? "work" : part - 1}`;
  if (!envelope) return base;
  return `${base}-envelope-${hashOf([envelope.kind, keyOf(envelope.metadata)]).slice(0, 16)}`;
}

/** Whether a placement's first Work for a cluster exists, and its objects are available. */
export function hasAvailableWork(cache: Cache, placement: ObjectRef, cluster: string): boolean {
  const name = workName(placement, { part: 0 });
  const work = cache.get(Work, { name, namespace: memberNamespace(cluster) });
  if (!work || work.metadata.deletionTimestamp) return false;
  return ["done", "untracked"].includes(workProgress(work, "Available"));
}

/** The Works that carry a cluster's bundles. */
export function worksFor(
  binding: Binding,
  { placement, index }: { placement: ObjectRef; index: number },
  bundles: readonly Bundle[],
): Work[] {
  const revision = revisionOf(binding);
  const labels = {
    [FleetLabel.placement]: placement.name,
    ...(placement.namespace && { [FleetLabel.placementNamespace]: placement.namespace }),
    [FleetLabel.binding]: binding.metadata.name,
    [FleetLabel.workResourceIndex]: `${index}`,
  };
  const annotations = {
    [FleetAnnotation.resourceSnapshotName]: revision.resourceSnapshotName,
    [FleetAnnotation.clusterOverrideHash]: hashOf(revision.clusterResourceOverrideSnapshots),
    [FleetAnnotation.resourceOverrideHash]: hashOf(revision.resourceOverrideSnapshots),
    [WORK_ANNOTATIONS.set]: `${bundles.length}/${digestOf(binding)}`,
  };
  return bundles.map((bundle) => {
    const { envelope, manifests } = bundle;
    const envelopeLabels = envelope && {
      [FleetLabel.envelopeKind]: envelope.kind,
      [FleetLabel.envelopeName]: envelope.metadata.name,
      [FleetLabel.envelopeNamespace]: envelope.metadata.namespace ?? "",
    };
    return {
      apiVersion: Work.apiVersion,
      kind: Work.kind,
      metadata: {
        name: workName(placement, bundle),
        namespace: memberNamespace(binding.spec.targetCluster),
        labels: { ...labels, ...envelopeLabels },
        annotations,
      },
      spec: { workload: { manifests }, applyStrategy: binding.spec.applyStrategy },
    };
  });
}
