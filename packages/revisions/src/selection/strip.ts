import {
  groupKindOf,
  fieldAt,
  isJsonObject,
  parseJson,
  stringifyJson,
  type Json,
  type StringMap,
  type Unstructured,
} from "@keelson/types";
import { FleetAnnotation } from "@keelson/types/fleet";

const HUB_ANNOTATIONS = new Set([
  "kubectl.kubernetes.io/last-applied-configuration",
  "deployment.kubernetes.io/revision",
  FleetAnnotation.lastApplied,
  FleetAnnotation.specHash,
  "pv.kubernetes.io/bind-completed",
  "pv.kubernetes.io/bound-by-controller",
  "volume.kubernetes.io/selected-node",
  "volume.kubernetes.io/storage-provisioner",
  "volume.beta.kubernetes.io/storage-provisioner",
]);

const JOB_UID_LABELS = ["controller-uid", "batch.kubernetes.io/controller-uid"];

// The workloads controller's finalizer has Scoby's name.
const isKeelsons = (key: string) =>
  /^([^/]+\.)?keelson\.dev\//.test(key) || key === "scoby.triggermesh.io/finalizer";

// These say what an object is, where Keelson's other annotations say what the hub does with it.
const SETTINGS = new Set(["keelson.dev/form-factor", "keelson.dev/hook"]);

function placedOf(map: StringMap = {}): StringMap | undefined {
  const placed = Object.entries(map).filter(([key]) =>
    isKeelsons(key) ? SETTINGS.has(key) : !HUB_ANNOTATIONS.has(key),
  );
  return placed.length > 0 ? Object.fromEntries(placed) : undefined;
}

/** A copy without the field at `path`. A list on the way stands for each of its items. */
function without(value: Json | undefined, path: readonly string[]): Json | undefined {
  const [key, ...rest] = path;
  if (key === undefined) return undefined;
  if (Array.isArray(value)) return value.map((item: Json) => without(item, path) ?? null);
  return isJsonObject(value) && key in value
    ? { ...value, [key]: without(value[key], rest) }
    : value;
}

/** The paths in `spec` that the hub filled in, and that would be wrong on any other cluster. */
function assignedFields(object: Unstructured): string[][] {
  switch (groupKindOf(object)) {
    case "/Service": {
      const isHeadless = fieldAt(object, ["spec", "clusterIP"]) === "None";
      const addresses = isHeadless ? [] : [["clusterIP"], ["clusterIPs"]];
      return [...addresses, ["healthCheckNodePort"], ["ports", "nodePort"]];
    }
    case "batch/Job":
      if (fieldAt(object, ["spec", "manualSelector"])) return [];
      return [
        ["template", "metadata", "creationTimestamp"],
        ...JOB_UID_LABELS.map((label) => ["selector", "matchLabels", label]),
        ...JOB_UID_LABELS.map((label) => ["template", "metadata", "labels", label]),
      ];
    case "/PersistentVolumeClaim":
      return object.metadata.annotations?.["pv.kubernetes.io/bound-by-controller"]
        ? [["volumeName"]]
        : [];
    default:
      return [];
  }
}

/** An object as a member should get it: without what is particular to the hub. */
export function strip(object: Unstructured): Unstructured {
  const { name, namespace, labels, annotations } = object.metadata;
  const finalizers = object.metadata.finalizers?.filter((key) => !isKeelsons(key));
  const stripped = {
    ...object,
    metadata: {
      name,
      namespace,
      labels: placedOf(labels),
      annotations: placedOf(annotations),
      finalizers: finalizers?.length ? finalizers : undefined,
    },
    spec: assignedFields(object).reduce(without, object.spec as Json | undefined),
    status: undefined,
  };
  // The round trip drops the fields that are undefined.
  return parseJson(stringifyJson(stripped)) as Unstructured;
}
