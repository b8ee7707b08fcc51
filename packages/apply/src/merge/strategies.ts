import { ownField, type Json } from "@keelson/types";
import type { StrategyName } from "../schema/schema.ts";
import { asList, setField, withoutNulls, type Fields } from "../values.ts";
import type { Dispatch, Element, ListElement, ObjectElement, Result, Strategy } from "./element.ts";
import { compare } from "./equivalence.ts";
import { mergedOrder } from "./list-order.ts";

const DROP: Result = { operation: "drop" };

/** The result that sets a value, or drops the field if there is none. */
export const resultOf = (value: Json | undefined): Result =>
  value === undefined ? DROP : { operation: "set", value };

export const valueOf = (result: Result): Json | undefined =>
  result.operation === "set" ? result.value : undefined;

// Remote's own value stands wherever it is as good, so that later steps can skip it by identity.
function settle({ remote, schema }: Element, wanted: Json): Result {
  return resultOf(compare(wanted, remote, schema) === "same" ? remote : withoutNulls(wanted));
}

function replace(element: Element): Result {
  const { recorded, local, remote } = element;
  if (local != null) return settle(element, local);
  return local === undefined && recorded === undefined ? resultOf(remote) : DROP;
}

function mergeFields(element: ObjectElement, dispatch: Dispatch, displaced?: readonly string[]) {
  const { recorded, local, remote } = element.objects;
  if (!local) return replace(element);
  let merged: Fields | undefined;
  const put = (name: string, value: Json | undefined) => {
    if (value !== ownField(remote, name)) setField((merged ??= { ...remote }), name, value);
  };
  for (const name in local) put(name, valueOf(dispatch(element.field(name))));
  if (recorded !== local) {
    for (const name in recorded) {
      if (!Object.hasOwn(local, name)) put(name, valueOf(dispatch(element.field(name))));
    }
  }
  for (const name of displaced ?? element.schema?.displaces?.(element.objects) ?? []) {
    if (ownField(local, name) == null) put(name, undefined);
  }
  return remote ? resultOf(merged ?? remote) : settle(element, merged ?? {});
}

function retainFields(element: ObjectElement, dispatch: Dispatch): Result {
  const { local = {}, remote = {} } = element.objects;
  // As in kubectl, `strategy: {}` names no member of the union, and so displaces none.
  const namesAny = Object.values(local).some((value) => value != null);
  return mergeFields(element, dispatch, namesAny ? Object.keys(remote) : []);
}

function mergeItems(element: ListElement, dispatch: Dispatch): Result {
  if (element.local == null || element.strategy === "replace") return replace(element);
  const merged = mergedOrder(element)
    .map((name) => valueOf(dispatch(element.item(name))))
    .filter((item) => item !== undefined);
  const remote = asList(element.remote);
  if (!remote) return settle(element, merged);
  const isSame = merged.length === remote.length && merged.every((item, at) => item === remote[at]);
  return resultOf(isSame ? remote : merged);
}

/** Takes local whole. The default for primitives and lists. */
export const replaceStrategy: Strategy = {
  mergePrimitive: replace,
  mergeList: replace,
  mergeMap: replace,
  mergeType: replace,
  mergeEmpty: replace,
};

/** Merges child by child and keeps foreign ones. The default for maps and types. */
export const mergeStrategy: Strategy = {
  ...replaceStrategy,
  mergeList: mergeItems,
  mergeMap: mergeFields,
  mergeType: mergeFields,
};

/** Merges, but keeps only the fields that local names. */
export const retainKeysStrategy: Strategy = {
  ...mergeStrategy,
  mergeMap: retainFields,
  mergeType: retainFields,
};

const strategies: Record<StrategyName, Strategy> = {
  merge: mergeStrategy,
  replace: replaceStrategy,
  retainKeys: retainKeysStrategy,
};

/** Picks a strategy for an Element, or leaves the choice to its schema. */
export type StrategyPicker = (element: Element) => Strategy | undefined;

export function dispatcher(pick?: StrategyPicker): Dispatch {
  const dispatch: Dispatch = (element) =>
    element.merge(pick?.(element) ?? strategies[element.strategy], dispatch);
  return dispatch;
}
