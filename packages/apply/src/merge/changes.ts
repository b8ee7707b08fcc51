import { isJsonObject, jsonEqual, ownField, type Json } from "@keelson/types";
import { isSecret, maskInSecret, maskSecrets } from "../secrets.ts";
import { isList, namesIn } from "../values.ts";
import { ListElement, ObjectElement, type Element } from "./element.ts";
import { compare } from "./equivalence.ts";
import { isReordered } from "./list-identity.ts";

/** One difference between the live object and what applying leaves. Secret values are masked. */
export interface Change {
  /** For people: `spec.containers[name=web].image`. */
  readonly path: string;
  /** A JSON Pointer into the live object; for an added item, into the merged one. */
  readonly pointer: string;
  readonly operation: "add" | "remove" | "replace" | "reorder";
  /** `edit`: the manifest changed here. `drift`: it did not, but the live object did. */
  readonly origin: "edit" | "drift";
  /** The live value, if any. For `reorder`, the names of the items. */
  readonly before?: Json | undefined;
  readonly after?: Json | undefined;
  /** The live value is not the recorded one, so applying overwrites someone's change. */
  readonly isConflict: boolean;
  /** The server may turn `after` back into `before`, by a default or by leaving out a zero. */
  readonly isUncertain: boolean;
}

function masked(element: Element, value: Json | undefined): Json | undefined {
  if (value === undefined) return undefined;
  const path: string[] = [];
  for (let at: Element | undefined = element; at; at = at.parent) {
    if (isSecret(at.local) || isSecret(at.remote)) return maskInSecret(value, path);
    path.unshift(at.name);
  }
  return maskSecrets(value);
}

/** Whether remote still holds all that was recorded. What it has besides may be defaults. */
function holdsRecorded(element: Element): boolean {
  const { recorded, remote, schema } = element;
  if (element instanceof ObjectElement && isJsonObject(recorded) && isJsonObject(remote)) {
    return Object.keys(recorded).every((name) => holdsRecorded(element.field(name)));
  }
  if (element instanceof ListElement && isList(recorded) && isList(remote)) {
    if (element.strategy === "replace" && recorded.length !== remote.length) return false;
    return element.items.recorded.keys().every((name) => holdsRecorded(element.item(name)));
  }
  return compare(recorded, remote, schema) === "same";
}

function* valueChange(element: Element, after: Json | undefined, pointer: string) {
  const { recorded, local, remote: before, schema } = element;
  const verdict = compare(after, before, schema);
  if (verdict === "same" || schema?.isAlias) return;
  const isEdit = !jsonEqual(recorded, local);
  yield {
    path: element.path,
    pointer,
    operation: before == null ? "add" : after === undefined ? "remove" : "replace",
    origin: isEdit ? "edit" : "drift",
    before: masked(element, before),
    after: masked(element, after),
    isConflict: !holdsRecorded(element),
    isUncertain: verdict === "unsure" && !(isEdit && recorded != null),
  } satisfies Change;
}

function* itemChanges(element: ListElement, list: readonly Json[], pointer: string) {
  const { recorded, local, remote } = element.items;
  const merged = element.nameItems(list);
  let index = 0;
  for (const [name, before] of remote) {
    const after = merged.get(name);
    if (after !== before) yield* changesAt(element.item(name), after, `${pointer}/${index}`);
    index++;
  }
  index = 0;
  for (const [name, after] of merged) {
    if (!remote.has(name)) yield* changesAt(element.item(name), after, `${pointer}/${index}`);
    index++;
  }
  if (!isReordered(remote, merged)) return;
  const isConflict = isReordered(recorded, remote);
  yield {
    path: element.path,
    pointer,
    operation: "reorder",
    origin: isConflict && !isReordered(recorded, local) ? "drift" : "edit",
    before: [...remote.keys()],
    after: [...merged.keys()],
    isConflict,
    isUncertain: false,
  } satisfies Change;
}

function* changesAt(element: Element, after: Json | undefined, pointer: string): Generator<Change> {
  const { remote } = element;
  if (element instanceof ObjectElement && isJsonObject(after) && isJsonObject(remote)) {
    for (const name of namesIn(after, remote)) {
      const value = ownField(after, name);
      if (value === ownField(remote, name)) continue;
      const token = name.replaceAll("~", "~0").replaceAll("/", "~1");
      yield* changesAt(element.field(name), value, `${pointer}/${token}`);
    }
  } else if (
    element instanceof ListElement &&
    isList(after) &&
    isList(remote) &&
    // Positions say little once a replaced list has grown or shrunk.
    (element.strategy !== "replace" || after.length === remote.length)
  ) {
    yield* itemChanges(element, after, pointer);
  } else yield* valueChange(element, after, pointer);
}

/** How `after` differs from the tree's remote, in ways that the server would keep. */
export function listChanges(root: Element, after: Json): Change[] {
  return after === root.remote ? [] : [...changesAt(root, after, "")];
}
