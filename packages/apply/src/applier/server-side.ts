import { fieldAt, type JsonObject, type KubeObject, type ManagedFieldsEntry } from "@keelson/types";
import { listChanges, type Change } from "../merge/changes.ts";
import { buildTree } from "../merge/three-way.ts";
import { LAST_APPLIED_ANNOTATION, withAnnotation } from "../record.ts";
import type { KindSchema } from "../schema/schema.ts";
import { asObject, setField } from "../values.ts";
import { contentOf } from "./answers.ts";

function union(first: JsonObject = {}, second: JsonObject = {}): JsonObject {
  const fields = { ...first };
  for (const name in second)
    setField(fields, name, union(asObject(first[name]), asObject(second[name])));
  return fields;
}

/**
 * After a server-side apply by `manager`: the `managedFields` in which it also owns what client-side
 * applies had set, so that it can delete those fields. `undefined` if there are none.
 */
export function inheritClientSideFields(
  object: KubeObject,
  manager: string | undefined,
  annotation = LAST_APPLIED_ANNOTATION,
): ManagedFieldsEntry[] | undefined {
  const entries = object.metadata.managedFields ?? [];
  const heir = entries.find(
    (entry) => entry.manager === manager && entry.operation === "Apply" && !entry.subresource,
  );
  const clientSide = entries.filter(
    ({ operation, apiVersion, fieldsV1 }) =>
      operation === "Update" &&
      apiVersion === heir?.apiVersion &&
      fieldAt(fieldsV1, ["f:metadata", "f:annotations", `f:${annotation}`]),
  );
  if (!heir || clientSide.length === 0) return undefined;
  const fieldsV1 = [heir, ...clientSide].map((entry) => asObject(entry.fieldsV1)).reduce(union);
  return entries
    .filter((entry) => !clientSide.includes(entry))
    .map((entry) => (entry === heir ? { ...entry, fieldsV1 } : entry));
}

/** How the result of a server-side dry run differs from `live`. With no record, all are edits. */
export function changesByServer(
  live: KubeObject,
  result: KubeObject,
  schema: KindSchema,
): Change[] {
  const [remote, local] = [live, result].map((object) => {
    const metadata = { ...contentOf(object).metadata, generation: undefined };
    const fields = { ...object, metadata, ...(schema.hasStatus && { status: undefined }) };
    return withAnnotation(fields as JsonObject, LAST_APPLIED_ANNOTATION);
  }) as [JsonObject, JsonObject];
  return listChanges(buildTree({ recorded: remote, local, remote }, { schema }), local);
}
