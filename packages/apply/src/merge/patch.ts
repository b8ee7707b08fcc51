import { isJsonObject, jsonEqual, ownField, type Json, type JsonObject } from "@keelson/types";
import { asObject, isList, namesIn, setField, type Fields } from "../values.ts";
import { ListElement, ObjectElement, type Element } from "./element.ts";
import { isReordered } from "./list-identity.ts";

/** What turns remote into the merged object. */
export interface Patch {
  /** A Kubernetes strategic merge patch, or a JSON merge patch (RFC 7386). */
  readonly type: "strategic" | "merge";
  readonly body: JsonObject;
  /** It holds foreign items, so it is safe only with remote's `resourceVersion` in it. */
  readonly carriesMergedLists: boolean;
}

const isEmpty = (object: JsonObject) => Object.keys(object).length === 0;

class PatchWriter {
  readonly #isStrategic: boolean;
  carriesMergedLists = false;

  constructor(isStrategic: boolean) {
    this.#isStrategic = isStrategic;
  }

  fields(element: ObjectElement, merged: JsonObject): JsonObject {
    const { remote = {} } = element.objects;
    const patch: Fields = {};
    for (const name of namesIn(merged, remote)) {
      const value = ownField(merged, name);
      if (value !== ownField(remote, name)) this.#field(patch, element.field(name), value);
    }
    return patch;
  }

  #field(patch: Fields, element: Element, merged: Json | undefined): void {
    const { name, remote, strategy } = element;
    if (merged === undefined) return setField(patch, name, null);
    const isReplacedByServer = this.#isStrategic && strategy === "replace";
    if (element instanceof ObjectElement && isJsonObject(merged) && !isReplacedByServer) {
      const body = this.fields(element, merged);
      if (!isEmpty(body) || !isJsonObject(remote)) setField(patch, name, body);
    } else if (!jsonEqual(merged, remote)) {
      if (element instanceof ListElement && isList(merged) && strategy !== "replace") {
        if (this.#isStrategic && this.#items(patch, element, merged)) return;
        this.carriesMergedLists = true;
      }
      setField(patch, name, merged);
    }
  }

  /** Writes a merged list's directives, unless the server could not pair its items. */
  #items(patch: Fields, element: ListElement, list: readonly Json[]): boolean {
    const { remote, isAmbiguous } = element.items;
    const key = element.schema?.mergeKey;
    const merged = element.nameItems(list);
    const lacksKey = (item: Json) => key !== undefined && !ownField(asObject(item), key);
    if (isAmbiguous || list.some(lacksKey) || remote.values().some(lacksKey)) return false;

    const keyOf = (item: Json) => (key ? { [key]: ownField(asObject(item), key) } : item);
    const entries: Json[] = [];
    for (const [name, item] of merged) {
      if (item === remote.get(name)) continue;
      const child = element.item(name);
      const isEdit = remote.has(name) && child instanceof ObjectElement && isJsonObject(item);
      entries.push(isEdit ? { ...asObject(keyOf(item)), ...this.fields(child, item) } : item);
    }
    const deleted = [...remote]
      .filter(([name]) => !merged.has(name))
      .map(([, item]) => keyOf(item));
    if (key) for (const item of deleted) entries.push({ ...asObject(item), $patch: "delete" });
    else if (deleted.length > 0) patch[`$deleteFromPrimitiveList/${element.name}`] = deleted;
    if (entries.length > 0) setField(patch, element.name, entries);

    const hasAdditions = merged.size > remote.size - deleted.length;
    if (element.remote != null && (hasAdditions || isReordered(remote, merged))) {
      patch[`$setElementOrder/${element.name}`] = list.map(keyOf);
    }
    return true;
  }
}

/** The smallest patch from the tree's remote to `merged`. */
export function createPatch(root: ObjectElement, merged: JsonObject, isStrategic = false): Patch {
  const writer = new PatchWriter(isStrategic);
  const body = writer.fields(root, merged);
  const { carriesMergedLists } = writer;
  // In a strategic patch the server would merge a whole list again, by the key that fails it.
  if (isStrategic && carriesMergedLists) return createPatch(root, merged);
  return { type: isStrategic ? "strategic" : "merge", body, carriesMergedLists };
}
