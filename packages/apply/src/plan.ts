import { jsonEqual, ownField, type JsonObject, type KubeObject } from "@keelson/types";
import { createPatch } from "./merge/patch.ts";
import { threeWayMerge, type Merge, type MergeOptions } from "./merge/three-way.ts";
import {
  annotationsOf,
  LAST_APPLIED_ANNOTATION,
  metadataOf,
  parseRecord,
  recordable,
  withAnnotation,
  writeRecord,
} from "./record.ts";
import { unknownKindSchema, type KindSchema } from "./schema/schema.ts";
import { foldStringData, isSecret } from "./secrets.ts";
import { omit, withoutNulls } from "./values.ts";

/** Where the previous manifest comes from. */
export interface RecordOptions {
  /** The annotation that records the manifest; kubectl's by default. */
  readonly annotation?: string | undefined;
  /** What counts as recorded while the object lacks the annotation, as when you adopt it. */
  readonly recorded?: object | undefined;
  /** Changes what counts as recorded. Leave a field out to give it up without deleting it. */
  readonly lastApplied?:
    | ((recorded: JsonObject | undefined, live: KubeObject) => JsonObject | undefined)
    | undefined;
}

/** What applying a manifest would do. Only `changes` and `conflicts` mask Secret values. */
export interface Plan extends Merge {
  /** Whether the annotation needs a write, which it can when no field changes. */
  readonly updatesRecord: boolean;
  readonly warnings: readonly string[];
}

const SERVER_METADATA = [
  "creationTimestamp",
  "deletionGracePeriodSeconds",
  "deletionTimestamp",
  "generation",
  "managedFields",
  "selfLink",
];
// In a manifest these are preconditions. Dropping one deletes nothing.
const PRECONDITIONS = ["resourceVersion", "uid"];

/** The manifest less what a write cannot set, and in the form that the server stores. */
function writable(manifest: JsonObject, schema: KindSchema): JsonObject {
  const stored = isSecret(manifest) ? foldStringData(manifest) : manifest;
  const fields = schema.hasStatus ? omit(stored, ["status"]) : stored;
  return { ...fields, metadata: omit(metadataOf(fields), SERVER_METADATA) };
}

function asRecorded(record: JsonObject, local: JsonObject, schema: KindSchema): JsonObject {
  const { apiVersion, kind } = local;
  const { name, namespace } = metadataOf(local);
  const metadata = { ...omit(metadataOf(record), PRECONDITIONS), name, namespace };
  return writable({ ...record, apiVersion, kind, metadata }, schema);
}

/** The object to create for a manifest. That takes no schema. */
export function planCreate(manifest: JsonObject, annotation = LAST_APPLIED_ANNOTATION) {
  const local = recordable(manifest, annotation);
  const { text, warning } = writeRecord(local, annotation, annotationsOf(local));
  const fields = withoutNulls(isSecret(local) ? foldStringData(local) : local) as JsonObject;
  return { object: withAnnotation(fields, annotation, text), warnings: warning ? [warning] : [] };
}

/**
 * Works out, with no cluster, what applying `manifest` would do to `live`, which is `null` for an
 * object that does not exist. The manifest needs its `apiVersion`, `kind` and namespace.
 */
export function planApply(
  manifest: KubeObject,
  live: KubeObject | null,
  options: MergeOptions & RecordOptions = {},
): Plan {
  const { annotation = LAST_APPLIED_ANNOTATION, schema = unknownKindSchema } = options;
  const remote = (live ?? undefined) as JsonObject | undefined;
  const wanted = recordable(manifest as JsonObject, annotation);
  const warnings: string[] = [];

  const stored = ownField(live?.metadata.annotations, annotation) || undefined;
  const previous = stored ? parseRecord(stored, annotation) : undefined;
  // Parsing the old record costs less than writing the new one, which is seldom needed.
  const { text, warning } = jsonEqual(previous, wanted)
    ? { text: stored, warning: undefined }
    : writeRecord(wanted, annotation, { ...annotationsOf(remote), ...annotationsOf(wanted) });
  const updatesRecord = text !== stored;
  if (warning && (updatesRecord || !text)) warnings.push(warning);
  if (live && text && !stored && !options.recorded) {
    warnings.push(`the annotation ${annotation} is missing, so this apply deletes no field`);
  }

  const local = writable(wanted, schema);
  const found = previous ?? (options.recorded as JsonObject | undefined);
  const record = live && options.lastApplied ? options.lastApplied(found, live) : found;
  const isRepeated = previous && record === previous && !updatesRecord;
  const recorded = isRepeated
    ? local
    : record && asRecorded(recordable(record, annotation), local, schema);
  const {
    element,
    changes,
    conflicts,
    isNoop,
    merged: fields,
  } = threeWayMerge(
    { recorded, local, remote },
    { schema, strategy: options.strategy, visitor: options.visitor },
  );
  const merged = updatesRecord ? withAnnotation(fields, annotation, text) : fields;
  return {
    element,
    merged,
    get patch() {
      return createPatch(element, merged, schema.isStrategic);
    },
    changes,
    conflicts,
    isNoop: isNoop && !updatesRecord,
    updatesRecord,
    warnings,
  };
}
