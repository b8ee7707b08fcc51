import { createApplier, type Applier } from "@keelson/apply";
import type { Client } from "@keelson/client";
import {
  latestRelease,
  listedHub,
  overridesInForce,
  previewRelease,
  readerOf,
  selectResources,
  type Reader,
  type Release,
} from "@keelson/revisions";
import { hashOf, mapConcurrently } from "@keelson/runtime";
import {
  describeObject,
  jsonEqual,
  messageOf,
  type AnyResource,
  type KubeObject,
  type ObjectRef,
  type Unstructured,
} from "@keelson/types";
import {
  belongingTo,
  ClusterResourceOverride,
  FleetAnnotation,
  FleetLabel,
  MemberCluster,
  ResourceOverride,
  scopeOf,
  type Binding,
  type Placement,
} from "@keelson/types/fleet";
import { z, type DefinedResource } from "@keelson/types/schema";
import { policyKindIn } from "../policy/rules.ts";
import { stagedKindsIn } from "../staged/kinds.ts";
import { missingPlacement, readRollout, selectionOptionsFor } from "./read.ts";

/** Picks the clusters for a placement whose policy is new or edited. */
export type PickClusters = (
  placement: Placement,
  members: readonly MemberCluster[],
  bindings: readonly Binding[],
) => readonly string[];

/** Manifests that have not been applied. */
export interface Edits {
  readonly manifests?: readonly { readonly object: Unstructured; readonly source: string }[];
  /** Without it, the clusters stay as they are scheduled. */
  readonly pickClusters?: PickClusters;
}

/** The hub as it would be with some edits. */
export interface Proposal {
  readonly reader: Reader;
  readonly placement: Placement;
  readonly release: Release;
  readonly applier: Applier;
}

/** The paths that parsing has left out, which the API server would refuse. */
function* droppedFields(given: unknown, parsed: unknown, path = ""): Generator<string> {
  if (typeof given !== "object" || given === null) return;
  for (const [key, value] of Object.entries(given)) {
    const here = Array.isArray(given) ? `${path}[${key}]` : `${path}${path && "."}${key}`;
    const kept = (parsed as Record<string, unknown>)[key];
    if (kept === undefined && value !== undefined) yield here;
    else yield* droppedFields(value, kept, here);
  }
}

/** A manifest as the hub would store it, with the defaults of the kinds that steer a rollout. */
async function merge(client: Client, applier: Applier, ref: ObjectRef, object: Unstructured) {
  const resource = await client.resolve(object);
  const namespace = resource.namespaced
    ? (object.metadata.namespace ?? client.namespace)
    : undefined;
  const manifest = { ...object, metadata: { ...object.metadata, namespace } };
  const { merged } = await applier.plan(resource, manifest);
  const scope = scopeOf(ref);
  const steering = [
    scope.Placement,
    policyKindIn(scope),
    stagedKindsIn(scope).Strategy,
    ClusterResourceOverride,
    ResourceOverride,
  ] as DefinedResource[];
  const defined = steering.find(
    ({ kind, group }) => kind === resource.kind && group === resource.group,
  );
  if (!defined) return merged as Unstructured;
  const { data, error } = defined.schema.safeParse(merged);
  if (error) throw new Error(z.prettifyError(error));
  const [unknown] = droppedFields(merged, data);
  if (unknown) throw new Error(`unknown field ${unknown}`);
  return data as Unstructured;
}

/** The bindings and schedule that the scheduler would leave. */
function rescheduled(reader: Reader, placement: Placement, pick?: PickClusters): KubeObject[] {
  const { name, namespace, generation } = placement.metadata;
  const scope = scopeOf(placement.metadata);
  const bindings = reader.list(scope.Binding, belongingTo(placement.metadata));
  const made = ({ apiVersion, kind }: AnyResource, id: string) => ({
    apiVersion,
    kind,
    metadata: {
      name: `${name}/${id}`,
      namespace,
      labels: { [FleetLabel.placement]: name, [FleetLabel.policyIndex]: `${2 ** 31}` },
    },
  });
  const schedule = {
    ...made(scope.PolicySnapshot, "schedule"),
    status: { observedCRPGeneration: generation },
  };
  if (!pick) return [schedule];
  const picked = new Set(pick(placement, reader.list(MemberCluster), bindings));
  const kept = bindings.map((binding) => {
    const { spec } = binding;
    const running = spec.resourceSnapshotName ? "Bound" : "Scheduled";
    const state = picked.delete(spec.targetCluster) ? running : "Unscheduled";
    return { ...binding, spec: { ...spec, state } };
  });
  const added = [...picked].map((targetCluster) => ({
    ...made(scope.Binding, targetCluster),
    spec: { state: "Scheduled", targetCluster },
  }));
  return [schedule, ...kept, ...added];
}

/** A preview under the names of the stored snapshots that it equals, and new names elsewhere. */
function alignedWith(stored: Release | undefined, preview: Release, hash: string): Release {
  const renamed = <T extends KubeObject>(object: T): T => ({
    ...object,
    metadata: { ...object.metadata, name: `${object.metadata.name} (new)` },
  });
  const overrides = preview.overrides.map(
    (override) =>
      stored?.overrides.find(
        ({ metadata, spec }) =>
          metadata.namespace === override.metadata.namespace &&
          metadata.labels?.[FleetLabel.override] ===
            override.metadata.labels?.[FleetLabel.override] &&
          jsonEqual(spec.overrideSpec, override.spec.overrideSpec),
      ) ?? renamed(override),
  );
  if (stored?.snapshots[0].metadata.annotations?.[FleetAnnotation.resourceHash] === hash) {
    return { ...stored, overrides };
  }
  const [master, ...parts] = preview.snapshots;
  const index = (stored?.index ?? -1) + 1;
  return { ...preview, index, snapshots: [renamed(master), ...parts], overrides };
}

/** Works out what the hub would hold for a placement. It stores nothing. */
export async function propose(client: Client, ref: ObjectRef, edits: Edits): Promise<Proposal> {
  const scope = scopeOf(ref);
  const applier = createApplier(client);
  const [stored, strategies, overlay] = await Promise.all([
    readRollout(client, ref),
    client.list(stagedKindsIn(scope).Strategy, { namespace: ref.namespace }),
    mapConcurrently(edits.manifests ?? [], ({ object, source }) =>
      merge(client, applier, ref, object).catch((cause: unknown) => {
        throw new Error(`${source}: ${describeObject(object)}: ${messageOf(cause)}`, { cause });
      }),
    ),
  ]);
  const before = readerOf(stored);
  const objects = [...stored, ...strategies.items, ...overlay];
  const edited = readerOf(objects);
  const placement = edited.get(scope.Placement, ref);
  if (!placement) throw missingPlacement(ref);

  const earlier = before.get(scope.Placement, ref);
  const isRepicked = !earlier || !jsonEqual(earlier.spec.policy, placement.spec.policy);
  const schedule = rescheduled(edited, placement, isRepicked ? edits.pickClusters : undefined);
  const options = selectionOptionsFor(before, ref);
  const selected = await selectResources(listedHub(client, overlay), placement, options);
  const preview = previewRelease(ref, selected, overridesInForce(edited, ref.namespace));
  const release = alignedWith(latestRelease(before, ref), preview, hashOf(selected));
  return { reader: readerOf([...objects, ...schedule]), placement, release, applier };
}
