import { UnknownKindError } from "@keelson/client";
import { messageOf, type Resource, type Unstructured } from "@keelson/types";
import { FleetLabel, type WorkResourceIdentifier } from "@keelson/types/fleet";
import { identifierOf, objectKey } from "../identity.ts";
import { isPassing } from "./errors.ts";
import { failure, notYet, type Outcome } from "./outcome.ts";
import type { WorkRun } from "./run.ts";
import { isDefinitionOf } from "./siblings.ts";

/** One manifest of a Work. */
export interface Item {
  readonly manifest: Unstructured;
  readonly identifier: WorkResourceIdentifier;
  /** Set if the manifest cannot be applied anywhere. */
  readonly refusal?: Outcome;
}

/** Only what a manifest may set. An envelope's objects come as users wrote them. */
function cleaned({ status: _status, metadata, ...fields }: Unstructured): Unstructured {
  const { name, namespace, labels, annotations, finalizers } = metadata;
  // The member works out an aggregated role's rules, and would undo the hub's for ever.
  if (fields.kind === "ClusterRole" && fields.aggregationRule)
    Reflect.deleteProperty(fields, "rules");
  return {
    ...fields,
    metadata: { name, namespace, labels, annotations, finalizers },
  } as Unstructured;
}

export function itemsOf(manifests: readonly Unstructured[]): Item[] {
  const seen = new Set<string>();
  return manifests.map((manifest, ordinal) => {
    const identifier = identifierOf(manifest, ordinal);
    if (!identifier.name) {
      const reason = manifest.metadata?.generateName ? "FoundGenerateName" : "DecodingErred";
      return { manifest, identifier, refusal: failure(reason, "It needs metadata.name") };
    }
    const key = objectKey(identifier);
    const refusal = seen.has(key) ? failure("Duplicated", "The Work lists it twice") : undefined;
    seen.add(key);
    return { manifest: cleaned(manifest), identifier, refusal };
  });
}

function scopeProblem(
  { manifest }: Item,
  resource: Resource,
  { work }: WorkRun,
): string | undefined {
  const { namespace } = manifest.metadata;
  const confinedTo = work.metadata.labels?.[FleetLabel.placementNamespace];
  if (confinedTo && (!resource.namespaced || namespace !== confinedTo)) {
    return `A ResourcePlacement can place objects only inside its namespace, ${confinedTo}`;
  }
  if (resource.namespaced === Boolean(namespace)) return undefined;
  return namespace
    ? "Its kind is cluster-scoped on this member, so it cannot have metadata.namespace"
    : "Its kind is namespaced on this member, so it needs metadata.namespace";
}

/** The manifest's kind on this member, or why the manifest cannot go there. */
export async function resourceOf(item: Item, run: WorkRun): Promise<Resource | Outcome> {
  if (item.refusal) return item.refusal;
  try {
    const resource = await run.member.resolve(item.manifest);
    const problem = scopeProblem(item, resource, run);
    return problem ? failure("DecodingErred", problem) : resource;
  } catch (error) {
    if (isPassing(error, run.work)) throw error;
    const isUnknown = error instanceof UnknownKindError;
    if (isUnknown) await run.member.awaitDefinitions();
    const outcome =
      isUnknown && run.set.mayBring(isDefinitionOf(item.identifier))
        ? notYet("It waits for its CRD")
        : failure("DecodingErred", messageOf(error));
    // Discovery lags a little behind a CRD's own status.
    return { ...outcome, retry: true };
  }
}
