import type { DeepReadonly } from "../json.ts";
import { conditions, time, z } from "../schema/index.ts";
import { patchDetail } from "./work.ts";

/** The most entries in each list of failed, drifted or differing objects. */
export const MAX_REPORTED_OBJECTS = 100;

const resourceIdentifier = z.object({
  group: z.string().optional().describe("The API group, empty for the core group."),
  version: z.string().describe("The API version."),
  kind: z.string().describe("The kind."),
  name: z.string().describe("The name."),
  namespace: z.string().optional().describe("The namespace, if the kind has them."),
  envelope: z
    .object({
      name: z.string().describe("The envelope's name."),
      namespace: z.string().optional().describe("The envelope's namespace."),
      type: z.string().optional().describe("The envelope's kind."),
    })
    .optional()
    .describe("The envelope that carries the object."),
});

const observation = {
  observationTime: time().describe("When this was seen."),
  targetClusterObservedGeneration: z.int().optional().describe("The generation on the member."),
};

const reportedObjects = <S extends z.ZodRawShape>(fields: S) =>
  z.array(resourceIdentifier.extend(fields)).max(MAX_REPORTED_OBJECTS).optional();

/** What a binding, and its entry in the placement's status, say about one cluster. */
export const clusterReport = z.object({
  conditions: conditions().describe("The steps from scheduling to availability."),
  failedPlacements: reportedObjects({
    condition: conditions().unwrap().element.describe("The condition that is not met."),
  }).describe("Objects that are not applied or not available."),
  driftedPlacements: reportedObjects({
    ...observation,
    firstDriftedObservedTime: time().describe("When the drift was first seen."),
    observedDrifts: z.array(patchDetail).optional().describe("The fields that drifted."),
  }).describe("Placed objects that were changed on the member."),
  diffedPlacements: reportedObjects({
    ...observation,
    firstDiffedObservedTime: time().describe("When the difference was first seen."),
    observedDiffs: z.array(patchDetail).optional().describe("The fields that differ."),
  }).describe("Objects on the member that differ from the hub's and are not taken over."),
});

/** The schema of a reference to a namespaced override snapshot. */
export const namespacedName = z.object({
  name: z.string().describe("The name."),
  namespace: z.string().describe("The namespace."),
});

const clusterPlacementStatus = z.object({
  clusterName: z.string().optional().describe("The cluster. Absent for a slot that none fills."),
  observedResourceIndex: z.string().optional().describe("The resource snapshot that it runs."),
  applicableClusterResourceOverrides: z
    .array(z.string())
    .optional()
    .describe("The cluster override snapshots that it runs."),
  applicableResourceOverrides: z
    .array(namespacedName)
    .optional()
    .describe("The override snapshots that it runs."),
  ...clusterReport.shape,
});

/** The schema of a placement's status. */
export const placementStatus = z.object({
  selectedResources: z.array(resourceIdentifier).optional().describe("What is placed."),
  observedResourceIndex: z.string().optional().describe("The resource snapshot described here."),
  placementStatuses: z.array(clusterPlacementStatus).optional().describe("One entry per cluster."),
  conditions: conditions().describe("The steps over all clusters. Types start with the kind."),
});

/** Names one placed object. */
export type ResourceIdentifier = DeepReadonly<z.output<typeof resourceIdentifier>>;

/** One cluster's entry in a placement's status. */
export type ClusterPlacementStatus = DeepReadonly<z.output<typeof clusterPlacementStatus>>;

/** A placement's status. */
export type PlacementStatus = DeepReadonly<z.output<typeof placementStatus>>;
